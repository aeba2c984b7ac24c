//! What the coach has to say before a move.

use crate::engine::text::capitalised;
use crate::engine::{Pos, Rules};

/// The best move, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint<M> {
    pub choice: M,
    pub why: String,
    /// The cells of the line or the chain that it has in mind.
    pub cells: Vec<Pos>,
}

impl<M> Hint<M> {
    pub fn new(choice: M, why: impl Into<String>) -> Self {
        Self { choice, why: why.into(), cells: Vec::new() }
    }

    /// Such as `column 4. Makes a line for +1.`
    pub fn words<G: Rules<Move = M>>(&self, game: &G) -> String
    where
        M: Copy,
    {
        format!("{}. {}.", game.describe(self.choice), capitalised(&self.why))
    }

    pub fn marking(self, cells: Vec<Pos>) -> Self {
        Self { cells, ..self }
    }
}

/// A hint, or the sentence that says why there is none.
pub type Advice<M> = Result<Hint<M>, String>;
