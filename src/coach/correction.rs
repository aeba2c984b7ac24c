//! The better move that a review offers, and the choice of its reason.

use strum::IntoEnumIterator;

use super::{Evaluate, play_out};
use crate::engine::text::capitalised;
use crate::engine::{Pos, Tile};
use crate::games::Move;
use crate::games::lessons::Idea;

/// What a player has to see to follow a reason, in the order in which reasons are preferred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum Evidence {
    /// What the move itself clears, makes or blocks.
    AtOnce,
    /// What the next moves can do, with the tiles in sight.
    NextMoves,
    /// What one tile that is not yet on show would set off.
    OneMoreTile,
    /// Where the tiles end up, or a slight gain. It is easy to see, but has little pay-off to play out.
    Shape,
    /// What follows on the real deal. The variations use tiles that were hidden, and in a match have both sides' moves.
    PlayOut,
}

/// A move and what follows it, for the review to play out.
#[derive(Clone, Debug, PartialEq)]
pub struct Variation {
    /// The move itself, and then any that lead up to the pay-off of the reason.
    pub moves: Vec<Move>,
    /// The cells that the reason is about, in the position before the move.
    pub cells: Vec<Pos>,
}

impl Variation {
    pub fn new(moves: &[impl Into<Move> + Copy], cells: Vec<Pos>) -> Self {
        Self { moves: moves.iter().map(|&choice| choice.into()).collect(), cells }
    }

    /// Makes a variation of one move, with no cells marked.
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
    /// How far the two moves were followed, where the clauses need that. It opens the sentence.
    pub premise: Option<String>,
}

impl Reason {
    pub fn new(fault: impl Into<String>, merit: impl Into<String>, idea: Option<Idea>) -> Self {
        Self { fault: fault.into(), merit: merit.into(), idea, premise: None }
    }

    /// Says what is wrong with the move that `subject` names, as in `Your move blocks a pair`.
    pub fn fault_of(&self, subject: &str) -> String {
        match &self.premise {
            Some(premise) => format!("{premise}, {subject} {}", self.fault),
            None => format!("{} {}", capitalised(subject), self.fault),
        }
    }
}

/// A better move than the player's, and the difference between the two.
#[derive(Clone, Debug, PartialEq)]
pub struct Correction {
    pub own: Variation,
    pub better: Variation,
    /// `None` if there is no simple reason.
    pub reason: Option<Reason>,
    pub evidence: Evidence,
    /// The tiles, not yet on show, with which the last moves of a variation are made.
    pub supposed: Vec<Tile>,
}

impl Correction {
    pub fn new(own: impl Into<Move>, better: impl Into<Move>, reason: Option<Reason>) -> Self {
        Self::showing(Variation::of(own), Variation::of(better), reason)
    }

    pub fn showing(own: Variation, better: Variation, reason: Option<Reason>) -> Self {
        Self { own, better, reason, evidence: Evidence::AtOnce, supposed: Vec::new() }
    }

    /// Returns the better move.
    pub fn choice(&self) -> Move {
        self.better.moves[0]
    }
}

/// Returns the plainest reason why `better` is better than `own`.
pub fn plainest_reason<G: Evaluate>(game: &G, own: G::Move, better: G::Move) -> Option<Reason> {
    Evidence::iter().find_map(|evidence| game.contrast(own, better, evidence)?.reason)
}

/// Corrects the player's `own` move with one of the `good` ones, which come best first. It takes the plainest
/// evidence that tells at least half of them from the player's, or else any of them, and offers the best move with it.
/// Without any evidence it plays the moves out, and failing that offers the best one with no reason.
pub fn simplest<G: Evaluate>(game: &G, own: G::Move, good: &[G::Move]) -> Option<(G::Move, Correction)> {
    let mut fallback = None;
    for evidence in Evidence::iter() {
        let contrast = |&better| Some((better, Correction { evidence, ..game.contrast(own, better, evidence)? }));
        let found: Vec<(G::Move, Correction)> = good.iter().filter_map(contrast).collect();
        if 2 * found.len() >= good.len() {
            return found.into_iter().next();
        }
        fallback = fallback.or(found.into_iter().next());
    }
    let &best = good.first()?;
    fallback.or_else(|| play_out::correction(game, own, good)).or(Some((best, Correction::new(own, best, None))))
}
