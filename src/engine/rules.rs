//! The trait that undo, saving, scores and screens are written against.

use std::fmt::{Debug, Display};

use super::{Board, Events, Invalid, Points, Pos, Setup, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Playing,
    Won,
    /// Lost, or at the end of a mode that has no win.
    Over,
}

/// Why a move was turned down, as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

/// A move's events in brief: small enough to keep for every move of a long game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub points: Points,
    /// The number of steps in the move's cascade.
    pub chain: u32,
    /// The tile that moved, and where it went.
    pub tile: Option<Tile>,
    pub at: Pos,
}

/// The state of one game, and its rules. The state holds its own randomness, so undo cannot reroll a tile.
///
/// In a match, the board, the score, the turns and the status are the first player's.
pub trait Rules: Clone + Debug + PartialEq + Send + Sync + 'static {
    /// A move, which displays in the notation of records.
    type Move: Copy + Debug + Eq + Display + Send + Sync + 'static;

    /// Starts the game that `setup` describes, or says what is wrong with the setup.
    fn deal(setup: &Setup, events: &mut Events) -> Result<Self, Invalid>;

    /// Makes a move in a game that is still going. A refused move changes nothing, but may have events: a bounce.
    fn play(&mut self, choice: Self::Move, events: &mut Events) -> Result<Report, Refusal>;

    /// Returns the legal moves, except those that only give up or waste a turn.
    fn moves(&self) -> Vec<Self::Move>;

    fn board(&self) -> &Board;

    fn score(&self) -> Points;

    fn turns(&self) -> u32;

    fn status(&self) -> Status;

    /// Returns the sentence that announces the end of the game.
    fn verdict(&self) -> String;

    /// Names a move as a player would say it in this position.
    fn describe(&self, choice: Self::Move) -> String;

    /// Returns the position after a move, unless the move is refused.
    fn after(&self, choice: Self::Move) -> Option<(Self, Report)> {
        let mut next = self.clone();
        let report = next.play(choice, &mut Events::ignored()).ok()?;
        Some((next, report))
    }
}
