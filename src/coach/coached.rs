//! What the front ends ask of the coach.

use super::plan::Plan;
use super::solver::TableCache;
use super::weighed::{Rated, Weighed, best};
use super::{Advice, Hint, Progress, Review, puzzle, review};
use crate::engine::{Round, Rules};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

/// What the coach remembers from one hint to the next.
pub struct Coach {
    pub tables: Arc<TableCache>,
    pub(super) plan: Mutex<Option<Plan>>,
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
