//! A better move than the one that was made, and the difference between the two.

use crate::engine::{Pos, Tile};
use crate::games::Move;
use crate::games::lessons::Idea;

/// One of the two moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Variation {
    /// The move, and then those that show what it leads to.
    pub moves: Vec<Move>,
    /// The cells that the reason is about, in the position before the move.
    pub cells: Vec<Pos>,
}

impl Variation {
    pub fn new(moves: &[impl Into<Move> + Copy], cells: Vec<Pos>) -> Self {
        Self { moves: moves.iter().map(|&choice| choice.into()).collect(), cells }
    }

    /// One move, with no cells marked.
    pub fn of(choice: impl Into<Move>) -> Self {
        Self { moves: vec![choice.into()], cells: Vec::new() }
    }
}

/// What the player's move does, and what the better one does instead. Both are clauses without a subject.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    pub fault: String,
    pub merit: String,
    pub idea: Option<Idea>,
}

impl Reason {
    pub fn new(fault: impl Into<String>, merit: impl Into<String>, idea: Option<Idea>) -> Self {
        Self { fault: fault.into(), merit: merit.into(), idea }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Correction {
    pub own: Variation,
    pub better: Variation,
    /// Absent where there is no simple one.
    pub reason: Option<Reason>,
    /// Tiles that are not on show, with which the last moves of a side are made.
    pub supposed: Vec<Tile>,
}

impl Correction {
    pub fn new(own: impl Into<Move>, better: impl Into<Move>, reason: Option<Reason>) -> Self {
        Self { own: Variation::of(own), better: Variation::of(better), reason, supposed: Vec::new() }
    }

    pub fn choice(&self) -> Move {
        self.better.moves[0]
    }
}
