//! The trait that undo, saving, scores and screens are written against.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use super::{Board, Events, Invalid, Points, Pos, Setup, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Playing,
    Won,
    /// Lost, or at the end of a mode that has no win.
    Over,
}

/// Whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mover {
    Player,
    /// A second person at the same keyboard.
    Friend,
    Bot,
}

/// Why a move was turned down, as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

/// A move's events in brief: small enough to keep for every move of a long game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub points: Points,
    /// The number of steps in its cascade.
    pub chain: u32,
    /// The tile that moved, and where it went.
    pub tile: Option<Tile>,
    pub at: Pos,
}

/// The stones that hang over one column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StonesOverhead {
    /// They fall after the next drop, and after the one that follows.
    pub next: u32,
    pub later: u32,
}

impl StonesOverhead {
    pub fn total(self) -> u32 {
        self.next + self.later
    }
}

/// A part of a game that is timed by itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Split {
    pub name: String,
    pub end: Option<SplitEnd>,
}

/// The moves made by then, as a record counts them and as the player does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SplitEnd {
    pub steps: usize,
    pub turns: u32,
}

/// A start and the moves from it, in the notation that other programs take.
pub struct Transcript {
    pub scramble: String,
    pub solution: String,
}

/// The state of one game, and its rules. The state holds its own randomness, so undo cannot reroll a tile.
pub trait Rules: Clone + Debug + PartialEq + Send + Sync + 'static {
    /// `Display` and `FromStr` are the notation of records.
    type Move: Copy + Debug + Eq + Display + FromStr<Err = Invalid> + Send + Sync + 'static;

    fn deal(setup: &Setup, events: &mut Events) -> Result<Self, Invalid>;

    /// Makes a move in a game that is still going. A refused move changes nothing, but may have events: a bounce.
    fn play(&mut self, choice: Self::Move, events: &mut Events) -> Result<Report, Refusal>;

    /// The moves that make progress: every one that is allowed, less those that only give up or waste a turn.
    fn moves(&self) -> Vec<Self::Move>;

    fn board(&self) -> &Board;

    fn score(&self) -> Points;

    fn turns(&self) -> u32;

    fn status(&self) -> Status;

    /// The sentence that announces the end.
    fn verdict(&self) -> String;

    /// A move as a player would say it, in this position.
    fn describe(&self, choice: Self::Move) -> String;

    /// The log lines of the move with this number, counted from 1.
    fn log(number: usize, choice: Self::Move, report: Report) -> Vec<String>;

    /// How far the game has come, as a race counts it, unless that is a secret.
    fn race_progress(&self) -> Option<u64> {
        Some(self.score())
    }

    /// Those that are done, and then those to come.
    fn splits(&self) -> Vec<Split> {
        Vec::new()
    }

    /// There is none where the game has no such notation, or where it would give a secret away.
    fn transcribe(&self, _start: &Self, _moves: impl Iterator<Item = Self::Move>) -> Option<Transcript> {
        None
    }

    /// From now on, shows what the player had to do without. It is for looking back.
    fn reveal(&mut self) {}

    fn mover(&self) -> Mover {
        Mover::Player
    }

    /// In a match: this position from the other chair. The board, the score and the turns are always one's own.
    fn opposite(&self) -> Option<Self> {
        None
    }

    /// In a match: the name of the one in this chair.
    fn name(&self) -> String {
        String::new()
    }

    /// This position from the chair of the one to move. A move's events are about that board.
    fn for_mover(&self) -> Self {
        let turned = if self.mover() == Mover::Player { None } else { self.opposite() };
        turned.unwrap_or_else(|| self.clone())
    }

    /// The position after a move, unless it is refused.
    fn after(&self, choice: Self::Move) -> Option<(Self, Report)> {
        let mut next = self.clone();
        let report = next.play(choice, &mut Events::ignored()).ok()?;
        Some((next, report))
    }
}
