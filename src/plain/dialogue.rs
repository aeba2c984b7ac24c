//! What each game adds to line mode.

use super::Console;
use crate::coach::Coached;
use crate::engine::{Board, Event, Invalid, Pos, Step};
use crate::stop::Stop;

/// What a game says and asks in line mode.
pub trait Dialogue: Coached {
    const PROMPT: &'static str;
    const OFFERS_REMATCH: bool = false;

    /// The position, as it is shown before each question.
    fn show(&self) -> String;

    /// The moves that an answer stands for.
    fn read(&self, answer: &str) -> Result<Vec<Self::Move>, Invalid>;

    /// The question that completes this answer, if it is only the first half of a move.
    fn follow_up(&self, _: &str) -> Option<&'static str> {
        None
    }

    /// Tells of one event, which has just made the board what it is.
    fn narrate(_: &Event, _: &Board, _: &mut Console) -> Result<(), Stop> {
        Ok(())
    }

    /// What is printed after a move, besides its events.
    fn acknowledge(_: Step<Self::Move>) -> Vec<String> {
        Vec::new()
    }

    /// Whether the player is asked for one more move although the game is over.
    fn lingers(&self) -> bool {
        false
    }

    /// The last words, given the move that was asked for after the end.
    fn farewell(&self, _: Option<Self::Move>) -> String {
        self.verdict()
    }
}

/// A board with each cell in brackets, right-aligned to one width.
pub fn bracketed(board: &Board, label: impl Fn(Pos) -> String) -> String {
    let labels: Vec<String> = board.size().positions().map(label).collect();
    let width = labels.iter().map(String::len).max().unwrap_or(0).max(1);
    let row = |labels: &[String]| labels.iter().map(|label| format!("[{label:>width$}]")).collect::<Vec<_>>().join(" ");
    labels.chunks(board.size().cols.into()).map(row).collect::<Vec<_>>().join("\n")
}
