//! What a drop achieves, and how the coach would go on from it.

use super::evaluate::{DropEvaluator, DropSearch};
use super::position::{DropPosition, Trigger, landings, like_neighbours};
use crate::coach::hint::{cascade, cleared_by, scores};
use crate::coach::{Hint, SearchDepth, Variation};
use crate::engine::cascade::Chain;
use crate::engine::{Pos, Rules, Tile};
use crate::games::Alphabet;
use crate::games::drop::{Column, DropGame};

/// Says the most important thing that a drop achieves.
pub fn explain(game: &DropGame, evaluator: DropEvaluator, column: Column) -> Hint {
    let Some(continuation) = Continuation::new(game, evaluator, column) else {
        return Hint::new(column, "ends the game");
    };
    // A continuation exists only if there is a tile to drop.
    let tile = game.upcoming()[0];
    let board = game.board();
    let now = continuation.now;
    let greatest = continuation.greatest;
    if now.steps > 0 && now == greatest {
        return Hint::new(column, scores(now.steps, now.points)).marking(cleared_by(&game.supposing(&[]), &[column]));
    }
    if greatest.steps > 0 {
        let why = format!("sets up {} for +{} with the tiles on show", cascade(greatest.steps), greatest.points);
        return Hint::new(column, why).marking(continuation.variation(game, None).cells);
    }
    let to_follow = continuation.later_columns().map_or(String::new(), |later| format!("with {later} to follow, "));
    let steps_before = |tile| DropPosition::of(game).best_trigger(Some(tile)).map_or(0, |trigger| trigger.chain.steps);
    let for_trigger = |trigger: &Trigger| {
        let what = cascade(trigger.chain.steps);
        let name = Alphabet::Letters.name(trigger.tile);
        let verb = if trigger.chain.steps <= steps_before(trigger.tile) { "keeps" } else { "sets up" };
        let why = format!("{to_follow}{verb} {what} for one more {name}");
        Hint::new(column, why).marking(continuation.variation(game, Some(trigger)).cells)
    };
    let next_trigger = continuation.next_trigger();
    if let Some(trigger) = &next_trigger
        && trigger.chain.steps > 1
    {
        return for_trigger(trigger);
    }
    if game.pace().is_some()
        && let Some(ahead) = continuation.two_tile_chain()
        && ahead.chain.steps > 1
    {
        let [first, second] = ahead.tiles.map(|tile| Alphabet::Letters.name(tile));
        let what = cascade(ahead.chain.steps);
        let why = format!("{to_follow}leaves {what} two more tiles away: {first}, then {second}");
        return Hint::new(column, why).marking(continuation.variation_with(game, &ahead).cells);
    }
    if next_trigger.is_some()
        && let Some(trigger) = continuation.last.best_trigger(Some(tile))
        && trigger.chain.steps > steps_before(tile)
    {
        return for_trigger(&trigger);
    }
    let like = like_neighbours(board, continuation.at, tile);
    if !like.is_empty() {
        return Hint::new(column, format!("keeps the {} tiles together", Alphabet::Letters.name(tile))).marking(like);
    }
    if let Some(trigger) = &next_trigger {
        return for_trigger(trigger);
    }
    if landings(board).all(|other| other.row <= continuation.at.row) {
        return Hint::new(column, "keeps the stacks low");
    }
    Hint::new(column, "leaves the best board for the tiles to come")
}

/// Bounds the work on a large board.
const MOST_PLACINGS: usize = 100;

/// A chain that is two tiles away.
pub struct TwoTileChain {
    pub tiles: [Tile; 2],
    pub columns: [Column; 2],
    pub chain: Chain,
}

/// What follows a drop, as far as the tiles on show go.
pub struct Continuation {
    /// Where the first tile lands.
    pub at: Pos,
    /// The cascade that the first tile starts.
    pub now: Chain,
    /// The drops. They stop at a rise, since nobody knows the new row.
    pub columns: Vec<Column>,
    /// The cascade that earns most among the drops.
    pub greatest: Chain,
    /// The index of the drop that starts it.
    pub greatest_at: usize,
    /// The position after the last drop.
    pub last: DropPosition,
    /// Whether no row has risen, so that the next tile is the first that is not on show.
    is_open: bool,
}

impl Continuation {
    /// Finds the best way to go on from a drop into `column`. Returns `None` if the column is full.
    pub fn new(game: &DropGame, evaluator: DropEvaluator, column: Column) -> Option<Self> {
        let start = DropPosition::of(game);
        let at = game.board().landing(column.0)?;
        let tile = *game.upcoming().first()?;
        let planned = DropSearch::new(game, evaluator, SearchDepth::Full).best_plan(at)?.columns;
        let now = start.chain(at, tile);

        let mut continuation =
            Self { at, now, columns: Vec::new(), greatest: now, greatest_at: 0, last: start, is_open: true };
        for (column, &tile) in planned.into_iter().zip(game.upcoming()) {
            let at = continuation.last.board.landing(column.0)?;
            let chain = continuation.last.chain(at, tile);
            if chain.points > continuation.greatest.points {
                continuation.greatest = chain;
                continuation.greatest_at = continuation.columns.len();
            }
            continuation.is_open = continuation.last.countdown() != Some(1);
            continuation.last = continuation.last.after(at, tile);
            continuation.columns.push(column);
            if !continuation.is_open {
                break;
            }
        }
        Some(continuation)
    }

    /// Says where the other tiles on show go, as in `5 and 3`.
    pub fn later_columns(&self) -> Option<String> {
        let later: Vec<String> = self.columns[1..].iter().map(Column::to_string).collect();
        (!later.is_empty()).then(|| later.join(" and "))
    }

    /// Returns the best trigger that is left after the drops.
    pub fn next_trigger(&self) -> Option<Trigger> {
        self.last.best_trigger(None).filter(|_| self.is_open)
    }

    /// Returns the drops, followed by the trigger `then`, with the cells that they clear.
    pub fn variation(&self, game: &DropGame, then: Option<&Trigger>) -> Variation {
        let then = then.filter(|_| self.is_open);
        let moves: Vec<Column> =
            self.columns.iter().copied().chain(then.map(|trigger| Column(trigger.at.col))).collect();
        let supposed = then.map(|trigger| trigger.tile);
        Variation::new(&moves, cleared_by(&game.supposing(supposed.as_slice()), &moves))
    }

    /// Returns the drops, followed by the two of `ahead`, with the cells that they clear.
    pub fn variation_with(&self, game: &DropGame, ahead: &TwoTileChain) -> Variation {
        let moves = [&self.columns[..], &ahead.columns].concat();
        Variation::new(&moves, cleared_by(&game.supposing(&ahead.tiles), &moves))
    }

    /// Returns the best chain that two more tiles could start, before any rise.
    pub fn two_tile_chain(&self) -> Option<TwoTileChain> {
        let from = &self.last;
        if !self.is_open || from.is_lost || from.countdown() == Some(1) {
            return None;
        }
        let tiles = (1..=from.types().into()).map(Tile::new);
        let placings = landings(&from.board).flat_map(|at| tiles.clone().map(move |tile| (at, tile)));
        let quiet = placings.filter(|&(at, tile)| from.chain(at, tile).steps == 0).take(MOST_PLACINGS);
        let chains = quiet.filter_map(|(at, tile)| {
            let trigger = from.after(at, tile).best_trigger(None)?;
            Some(TwoTileChain {
                tiles: [tile, trigger.tile],
                columns: [Column(at.col), Column(trigger.at.col)],
                chain: trigger.chain,
            })
        });
        chains.max_by_key(|ahead| ahead.chain.points)
    }
}
