//! The state of a match, what a drop does to it, and what the player is told of each opponent.

use super::well::{Blow, Well};
use crate::engine::text::counted;
use crate::engine::{
    Board, Events, Invalid, Opponent, Points, Refusal, Report, Rng, Rules, Seed, Setup, Status, Tile, TileSupply,
    invalid,
};
use crate::games::Variant;
use crate::games::drop::{Column, INFO, VERSUS};

const PREVIEW: usize = 3;

/// One player's half of a match.
#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    pub well: Well,
    /// The tiles that both players can see coming.
    pub upcoming: Vec<Tile>,
    /// Each side has tiles of its own, so that there is no use in copying the other's moves.
    supply: TileSupply,
    pub score: Points,
    pub last_drop: Option<Column>,
    /// What the last two drops did, the latest first. Stones wait two drops, so older ones have all fallen.
    pub recent_blows: [Blow; 2],
}

/// One of the two players of a match. The first is the one at this keyboard, who drops first unless a friend does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    First,
    Second,
}

impl Seat {
    pub const BOTH: [Seat; 2] = [Self::First, Self::Second];

    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    pub fn index(self) -> usize {
        self as usize
    }
}

/// Two boards that take turns.
#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    sides: [Side; 2],
    opponent: Opponent,
    types: u8,
    seat_to_move: Seat,
    /// The second side sits still, so that the first side's moves can be played out.
    is_solo: bool,
}

impl Match {
    pub fn side(&self, seat: Seat) -> &Side {
        &self.sides[seat.index()]
    }

    pub fn seat_to_move(&self) -> Seat {
        self.seat_to_move
    }

    /// The side whose turn it is.
    pub fn mover(&self) -> &Side {
        self.side(self.seat_to_move)
    }

    /// The side that drops after the mover.
    pub fn waiter(&self) -> &Side {
        self.side(self.seat_to_move.other())
    }

    pub fn opponent(&self) -> Opponent {
        self.opponent
    }

    pub fn types(&self) -> u8 {
        self.types
    }

    pub fn name(&self, seat: Seat) -> String {
        self.opponent.name_of(seat)
    }

    /// The drops of both sides.
    pub fn drops(&self) -> u32 {
        self.mover().well.drops + self.waiter().well.drops
    }

    pub fn loser(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.side(seat).well.has_overflowed)
    }

    /// Describes what ended the match, as in `Owl's chain ×3 sent 7 stones, and column 4 overflowed.`
    pub fn last_blow_in_words(&self) -> Option<String> {
        let loser = self.side(self.loser()?);
        let winner = self.loser()?.other();
        let mut columns: Vec<u8> = loser.well.spilled.iter().map(|column| column.0).collect();
        columns.sort_unstable();
        columns.dedup();
        let effect = match columns[..] {
            [] => "the board was full".into(),
            [col] => format!("column {} overflowed", Column(col)),
            _ => format!("{} columns overflowed", columns.len()),
        };
        // The stones of the winner's very last drop are still waiting.
        let [_, blow] = self.side(winner).recent_blows;
        let fell = loser.recent_blows[0].fell;
        let cause = if fell == 0 {
            "The last tile made no room".into()
        } else if blow.sent == 0 {
            format!("The pressure of a long match brought {}", counted(fell, "stone"))
        } else {
            let is_you = winner == Seat::First && self.opponent != Opponent::Human;
            let whose = if is_you { "Your".into() } else { format!("{}'s", self.name(winner)) };
            let what = if blow.chain.steps > 1 { format!("chain ×{}", blow.chain.steps) } else { "line".into() };
            format!("{whose} {what} sent {}", counted(blow.sent, "stone"))
        };
        Some(format!("{cause}, and {effect}."))
    }

    /// Returns this position with everything hidden dealt anew from `seed`.
    pub fn imagine(&self, seed: Seed) -> Self {
        let mut imagined = self.clone();
        let mut rng = Rng::new(seed);
        for side in &mut imagined.sides {
            side.supply = TileSupply::new(Vec::new(), rng.fork());
        }
        imagined
    }

    /// Returns this position with the mover in the first seat and the other side sitting still. The mover gets
    /// `tiles` after those on show.
    pub fn solo(&self, tiles: &[Tile]) -> Self {
        let mut solo = Self { is_solo: true, seat_to_move: Seat::First, ..self.imagine(Seed(0)) };
        solo.sides.swap(0, self.seat_to_move.index());
        solo.sides[0].supply = TileSupply::new(tiles.to_vec(), Rng::new(Seed(0)));
        solo
    }
}

impl Opponent {
    /// Returns the name of a side in a match against this opponent.
    pub fn name_of(self, seat: Seat) -> String {
        if self == Opponent::Human {
            format!("Player {}", seat.index() + 1)
        } else if seat == Seat::First {
            "You".into()
        } else {
            self.to_string()
        }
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
        let given = INFO.alphabet.read_tiles(setup)?;
        let mut rng = Rng::new(setup.seed);
        let mut deal_side = || {
            let mut supply = TileSupply::new(given.clone(), rng.fork());
            let upcoming = (0..PREVIEW).map(|_| supply.draw(setup.types)).collect();
            Side {
                well: Well::new(board.clone()),
                upcoming,
                supply,
                score: 0,
                last_drop: None,
                recent_blows: Default::default(),
            }
        };
        // The first tiles go to the side that drops first, so that two friends deal the same match from opposite seats.
        let opener = if opponent.drops_first() { Seat::Second } else { Seat::First };
        let mut sides = [deal_side(), deal_side()];
        sides.swap(0, opener.index());
        Ok(Self { sides, opponent, types: setup.types, seat_to_move: opener, is_solo: false })
    }

    fn play(&mut self, column: Column, events: &mut Events) -> Result<Report, Refusal> {
        let side = &mut self.sides[self.seat_to_move.index()];
        let at = column.landing(&side.well.board)?.ok_or_else(|| column.full_refusal())?;
        let tile = side.upcoming.remove(0);
        let blow = side.well.drop(at, tile, events);
        side.upcoming.push(side.supply.draw(self.types));
        side.score += blow.chain.points;
        side.last_drop = Some(column);
        side.recent_blows = [blow, side.recent_blows[0]];
        self.sides[self.seat_to_move.other().index()].well.receive(blow.sent);
        if !self.is_solo {
            self.seat_to_move = self.seat_to_move.other();
        }
        Ok(Report { points: blow.chain.points, chain: blow.chain.steps, tile: Some(tile), at })
    }

    fn moves(&self) -> Vec<Column> {
        Column::with_room(&self.mover().well.board)
    }

    fn board(&self) -> &Board {
        &self.side(Seat::First).well.board
    }

    fn score(&self) -> Points {
        self.side(Seat::First).score
    }

    fn turns(&self) -> u32 {
        self.side(Seat::First).well.drops
    }

    fn status(&self) -> Status {
        if self.side(Seat::First).well.has_overflowed {
            Status::Over
        } else if self.side(Seat::Second).well.has_overflowed {
            Status::Won
        } else {
            Status::Playing
        }
    }

    fn verdict(&self) -> String {
        let Some(loser) = self.loser() else { return String::new() };
        let drops = counted(self.turns(), "drop");
        match (self.opponent, loser) {
            (Opponent::Human, _) => format!("{} overflows. {} wins!", self.name(loser), self.name(loser.other())),
            (other, Seat::First) => format!("Your board overflows. {other} wins after {drops}."),
            (other, Seat::Second) => format!("{other} overflows. You win in {drops}!"),
        }
    }

    fn describe(&self, column: Column) -> String {
        format!("column {column}")
    }
}

pub fn style_in_words(opponent: Opponent) -> &'static str {
    match opponent {
        Opponent::Magpie => "Grabs every line at once, and never looks up at the stones.",
        Opponent::Tortoise => "Keeps a low, tidy board and plays safe. It seldom attacks.",
        Opponent::Beaver => "Builds chains, and is too busy to look at your board.",
        Opponent::Heron => "Watches your board, and strikes when you cannot answer.",
        Opponent::Owl => "The coach at full strength.",
        Opponent::Human | Opponent::Friend { .. } => "Take turns with a friend, here or at another computer.",
    }
}

pub fn advice_against(opponent: Opponent) -> &'static str {
    match opponent {
        Opponent::Magpie => "Stack like on like, keep every column low, and try a first chain.",
        Opponent::Tortoise => "Single lines will not hurt it. Set up chains of two and three.",
        Opponent::Beaver => "Keep a chain of your own ready to cancel its blow, or hit it while its board is high.",
        Opponent::Heron => "Do not spend your last chain, and look at its tiles before you fire.",
        Opponent::Owl => "Plan all three tiles on show. After a loss, the review shows where the match turned.",
        Opponent::Human | Opponent::Friend { .. } => {
            "At one keyboard, Player 1 has the left board and drops first. Invite plays over a network."
        }
    }
}

/// Describes how a match stands for the first player, as in `beat Heron in 54 drops`.
pub fn outcome(opponent: Opponent, status: Status, drops: u32) -> String {
    let drops = counted(drops, "drop");
    match (opponent, status) {
        (_, Status::Playing) => format!("unfinished after {drops}"),
        (Opponent::Human, Status::Won) => format!("Player 1 won in {drops}"),
        (Opponent::Human, Status::Over) => format!("Player 2 won in {drops}"),
        (other, Status::Won) => format!("beat {other} in {drops}"),
        (other, Status::Over) => format!("lost to {other} in {drops}"),
    }
}
