//! Hints, reviews, the Slide solver, the bots and the puzzle generator. Nothing here touches the terminal.

mod appraisal;
pub mod bots;
mod drop;
mod effort;
pub mod generator;
mod puzzle;
mod review;
mod slide;
pub mod solver;
mod swap;
#[cfg(test)]
mod tests;

pub use effort::{Limit, Progress};
pub use review::{Moment, Review};

use crate::engine::{Game, Round, Rules};
use solver::TableCache;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

/// The best move, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint<M> {
    pub choice: M,
    pub why: String,
}

/// A hint, or the sentence that says why there is none.
pub type Advice<M> = Result<Hint<M>, String>;

/// What the coach remembers from one hint to the next.
pub struct Coach {
    pub tables: Arc<TableCache>,
    plan: Mutex<Option<slide::Plan>>,
}

impl Coach {
    /// A coach that keeps its tables in `cache`, if it ever needs them.
    pub fn new(cache: Option<PathBuf>) -> Self {
        Self { tables: TableCache::new(cache), plan: Mutex::default() }
    }
}

/// A game that the coach can advise on.
pub trait Coached: Rules {
    fn hint(&self, coach: &Coach, progress: &Progress) -> Advice<Self::Move>;

    /// Looks back over a game. The result of a cancelled review is incomplete.
    fn review(round: &Round<Self>, coach: &Coach, progress: &Progress) -> Review<Self::Move>;
}

/// A move and how good it looks. Only differences within one position mean anything.
#[derive(Clone, Copy, Debug)]
pub struct Rated<M> {
    choice: M,
    value: f32,
}

/// A game of chance, in which moves are weighed rather than solved.
///
/// The effort is counted in positions, never in time, and hidden tiles are never read: a rating depends on
/// nothing but what the player sees.
pub trait Weighed: Rules {
    const GAME: Game;

    /// The promising moves, and `also`.
    fn rate(&self, also: Option<Self::Move>) -> Vec<Rated<Self::Move>>;

    /// What a player who looks no further than this move would make of each.
    fn rate_greedily(&self) -> Vec<Rated<Self::Move>>;

    /// What a move achieves, such as "sets up a chain of 2".
    fn explain(&self, choice: Self::Move) -> String;

    fn is_puzzle(&self) -> bool;
}

/// The first of the highest rated.
fn best<M: Copy>(rated: &[Rated<M>]) -> Option<Rated<M>> {
    rated.iter().copied().reduce(|best, other| if other.value > best.value { other } else { best })
}

impl<G: Weighed> Coached for G {
    fn hint(&self, _: &Coach, _: &Progress) -> Advice<G::Move> {
        if self.is_puzzle() {
            return puzzle::hint(self);
        }
        let Rated { choice, .. } = best(&self.rate(None)).ok_or("There is no move to suggest.")?;
        Ok(Hint { choice, why: self.explain(choice) })
    }

    fn review(round: &Round<G>, _: &Coach, progress: &Progress) -> Review<G::Move> {
        if round.state().is_puzzle() { puzzle::review(round) } else { review::against_coach(round, progress) }
    }
}
