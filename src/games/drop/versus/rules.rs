//! The state of a match, and what a drop does to it.

use super::well::Well;
use crate::engine::text::counted;
use crate::engine::{
    Board, Events, Invalid, Mover, Opponent, Points, Refusal, Report, Rng, Rules, Seed, Setup, Status, Tile,
    TileSupply, invalid,
};
use crate::games::Variant;
use crate::games::drop::{Column, INFO, VERSUS};
use crate::games::log::earnings;

const PREVIEW: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    pub well: Well,
    /// The tiles that both players can see coming.
    pub upcoming: Vec<Tile>,
    /// Each side has tiles of its own, so that there is no use in copying the other's moves.
    supply: TileSupply,
    pub score: Points,
    pub last_drop: Option<Column>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    /// The one who drops first, and the opponent.
    sides: [Side; 2],
    opponent: Opponent,
    types: u8,
    /// The side to move, and the side that the match is seen from.
    turn: usize,
    chair: usize,
    /// The other side sits still, so that one side's moves can be played out.
    is_solo: bool,
}

impl Match {
    pub fn own(&self) -> &Side {
        &self.sides[self.chair]
    }

    pub fn other(&self) -> &Side {
        &self.sides[1 - self.chair]
    }

    pub fn opponent(&self) -> Opponent {
        self.opponent
    }

    pub fn types(&self) -> u8 {
        self.types
    }

    pub fn other_name(&self) -> String {
        self.name_of(1 - self.chair)
    }

    fn name_of(&self, side: usize) -> String {
        match (self.opponent, side) {
            (Opponent::Human, _) => format!("Player {}", side + 1),
            (_, 0) => "You".into(),
            (bot, _) => bot.to_string(),
        }
    }

    /// This position with all that is hidden replaced by what `seed` gives.
    pub fn imagine(&self, seed: Seed) -> Self {
        let (mut imagined, mut rng) = (self.clone(), Rng::new(seed));
        for side in &mut imagined.sides {
            side.supply = TileSupply::new(Vec::new(), rng.fork());
        }
        imagined
    }

    /// This position with the other side sitting still, and `tiles` as the first after those on show.
    pub fn solo(&self, tiles: &[Tile]) -> Self {
        let mut solo = Self { is_solo: true, ..self.imagine(Seed(0)) };
        solo.sides[self.turn].supply = TileSupply::new(tiles.to_vec(), Rng::new(Seed(0)));
        solo
    }
}

impl Rules for Match {
    type Move = Column;

    fn deal(setup: &Setup, _: &mut Events) -> Result<Self, Invalid> {
        let board = Variant::check(setup, &[&VERSUS])?.unwrap_or_else(|| Board::empty(setup.size));
        if board.is_full() {
            return Err(invalid!("the board is full: leave a cell free, written as '.'"));
        }
        let opponent = setup.opponent().ok_or_else(|| invalid!("a match needs an opponent"))?;
        let (given, mut rng) = (INFO.alphabet.read_tiles(setup)?, Rng::new(setup.seed));
        let sides = [(); 2].map(|()| {
            let mut supply = TileSupply::new(given.clone(), rng.fork());
            let upcoming = (0..PREVIEW).map(|_| supply.draw(setup.types)).collect();
            Side { well: Well::new(board.clone()), upcoming, supply, score: 0, last_drop: None }
        });
        Ok(Self { sides, opponent, types: setup.types, turn: 0, chair: 0, is_solo: false })
    }

    fn play(&mut self, column: Column, events: &mut Events) -> Result<Report, Refusal> {
        let side = &mut self.sides[self.turn];
        let at = column.landing(&side.well.board)?.ok_or_else(|| column.turned_down())?;
        let tile = side.upcoming.remove(0);
        let blow = side.well.drop(at, tile, events);
        side.upcoming.push(side.supply.draw(self.types));
        side.score += blow.chain.points;
        side.last_drop = Some(column);
        self.sides[1 - self.turn].well.receive(blow.sent);
        if !self.is_solo {
            self.turn = 1 - self.turn;
        }
        Ok(Report { points: blow.chain.points, chain: blow.chain.steps, tile: Some(tile), at })
    }

    fn moves(&self) -> Vec<Column> {
        Column::with_room(&self.sides[self.turn].well.board)
    }

    fn board(&self) -> &Board {
        &self.own().well.board
    }

    fn score(&self) -> Points {
        self.own().score
    }

    fn turns(&self) -> u32 {
        self.own().well.drops
    }

    fn status(&self) -> Status {
        if self.own().well.has_overflowed {
            Status::Over
        } else if self.other().well.has_overflowed {
            Status::Won
        } else {
            Status::Playing
        }
    }

    fn verdict(&self) -> String {
        let Some(loser) = self.sides.iter().position(|side| side.well.has_overflowed) else { return String::new() };
        let drops = counted(self.sides[0].well.drops, "drop");
        match (self.opponent, loser) {
            (Opponent::Human, _) => format!("{} overflows. {} wins!", self.name_of(loser), self.name_of(1 - loser)),
            (bot, 0) => format!("Your board overflows. {bot} wins after {drops}."),
            (bot, _) => format!("{bot} overflows. You win in {drops}!"),
        }
    }

    fn describe(&self, column: Column) -> String {
        format!("column {column}")
    }

    /// Each line points to the board that it is about.
    fn log(number: usize, column: Column, report: Report) -> Vec<String> {
        let (arrow, tile) = (if number % 2 == 1 { '◀' } else { '▶' }, report.tile.map(|tile| INFO.alphabet.name(tile)));
        vec![format!("{arrow} {} → {column} {}", tile.unwrap_or_default(), earnings(report))]
    }

    fn mover(&self) -> Mover {
        match self.opponent {
            _ if self.turn == self.chair => Mover::Player,
            Opponent::Human => Mover::Friend,
            _ => Mover::Bot,
        }
    }

    fn opposite(&self) -> Option<Self> {
        Some(Self { chair: 1 - self.chair, ..self.clone() })
    }

    fn name(&self) -> String {
        self.name_of(self.chair)
    }
}
