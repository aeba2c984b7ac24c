//! A better move than the one that was made, and the difference between the two.

use crate::engine::{Pos, Tile};
use crate::games::lessons::Idea;

/// One of the two moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Variation<M> {
    /// The move, and then those that show what it leads to.
    pub moves: Vec<M>,
    /// The cells that the reason is about, in the position before the move.
    pub cells: Vec<Pos>,
}

impl<M> Variation<M> {
    pub fn of(choice: M) -> Self {
        Self { moves: vec![choice], cells: Vec::new() }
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
pub struct Correction<M> {
    pub own: Variation<M>,
    pub better: Variation<M>,
    /// Absent where there is no simple one.
    pub reason: Option<Reason>,
    /// Tiles that are not on show, with which the last moves of a side are made.
    pub supposed: Vec<Tile>,
}

impl<M: Copy> Correction<M> {
    pub fn new(own: M, better: M, reason: Option<Reason>) -> Self {
        Self { own: Variation::of(own), better: Variation::of(better), reason, supposed: Vec::new() }
    }

    pub fn choice(&self) -> M {
        self.better.moves[0]
    }
}
