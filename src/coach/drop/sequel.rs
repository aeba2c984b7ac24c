//! What follows a drop, as far as the tiles on show go.

use super::judge::Judge;
use super::plan::Planner;
use super::position::{Position, Trigger, landings};
use crate::coach::Variation;
use crate::coach::evaluate::SearchDepth;
use crate::coach::trace::cleared_by;
use crate::engine::cascade::Chain;
use crate::engine::{Pos, Rules, Tile};
use crate::games::drop::{Column, DropGame};

/// Bounds the work on a large board.
const MOST_PLACINGS: usize = 100;

/// A chain that is two tiles away.
pub struct Prospect {
    pub tiles: [Tile; 2],
    pub columns: [Column; 2],
    pub chain: Chain,
}

pub struct Sequel {
    /// Where the first tile lands, and the cascade that it starts.
    pub at: Pos,
    pub now: Chain,
    /// The drops. They stop at a rise, since nobody knows the row.
    pub columns: Vec<Column>,
    /// The cascade among them that earns most.
    pub greatest: Chain,
    /// The positions after the first and after the last.
    pub first: Position,
    pub last: Position,
    /// The next tile is the first that is not on show, and no row has risen.
    is_open: bool,
}

impl Sequel {
    /// The way that `judge` likes best to go on from a drop into `column`, unless that is full.
    pub fn new(game: &DropGame, judge: Judge, column: Column) -> Option<Self> {
        let (start, at, tile) = (Position::of(game), game.board().landing(column.0)?, *game.upcoming().first()?);
        let planned = Planner::new(game, judge, SearchDepth::Full).branch(at)?.columns;
        let (now, first) = (start.chain(at, tile), start.after(at, tile));
        let mut sequel = Self { at, now, columns: Vec::new(), greatest: now, first, last: start, is_open: true };
        for (column, &tile) in planned.into_iter().zip(game.upcoming()) {
            let at = sequel.last.board.landing(column.0)?;
            sequel.greatest = std::cmp::max_by_key(sequel.last.chain(at, tile), sequel.greatest, |chain| chain.points);
            sequel.is_open = sequel.last.countdown() != Some(1);
            sequel.last = sequel.last.after(at, tile);
            sequel.columns.push(column);
            if !sequel.is_open {
                break;
            }
        }
        Some(sequel)
    }

    /// Where the other tiles on show go, such as `5 and 3`.
    pub fn later_columns(&self) -> Option<String> {
        let later: Vec<String> = self.columns[1..].iter().map(Column::to_string).collect();
        (!later.is_empty()).then(|| later.join(" and "))
    }

    /// The best that one more tile could then set off.
    pub fn waiting(&self) -> Option<Trigger> {
        self.last.best_trigger(None).filter(|_| self.is_open)
    }

    /// The drops, and then that of a trigger, with the cells that they clear.
    pub fn side(&self, game: &DropGame, then: Option<&Trigger>) -> Variation {
        let then = then.filter(|_| self.is_open);
        let moves: Vec<Column> =
            self.columns.iter().copied().chain(then.map(|trigger| Column(trigger.at.col))).collect();
        let supposed = Vec::from_iter(then.map(|trigger| trigger.tile));
        Variation::new(&moves, cleared_by(&game.supposing(&supposed), &moves))
    }

    /// The same, with the two drops of a prospect.
    pub fn side_with(&self, game: &DropGame, prospect: &Prospect) -> Variation {
        let moves = [&self.columns[..], &prospect.columns].concat();
        Variation::new(&moves, cleared_by(&game.supposing(&prospect.tiles), &moves))
    }

    /// The longest chain that two more tiles could start, before any rise.
    pub fn prospect(&self) -> Option<Prospect> {
        let from = Some(&self.last).filter(|last| self.is_open && !last.is_lost && last.countdown() != Some(1))?;
        let tiles = (1..=from.types().into()).map(Tile::new);
        let placings = landings(&from.board).flat_map(|at| tiles.clone().map(move |tile| (at, tile)));
        let quiet = placings.filter(|&(at, tile)| from.chain(at, tile).steps == 0).take(MOST_PLACINGS);
        let prospects = quiet.filter_map(|(at, tile)| {
            let trigger = from.after(at, tile).best_trigger(None)?;
            Some(Prospect {
                tiles: [tile, trigger.tile],
                columns: [Column(at.col), Column(trigger.at.col)],
                chain: trigger.chain,
            })
        });
        prospects.max_by_key(|prospect| prospect.chain.points)
    }

    /// The letters that could then make a line.
    pub fn ready_letters(&self) -> Option<Vec<Tile>> {
        let letters = (1..=self.last.types().into()).map(Tile::new);
        self.is_open.then(|| letters.filter(|&tile| self.last.best_trigger(Some(tile)).is_some()).collect())
    }
}
