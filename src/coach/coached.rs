//! What the front ends ask of the coach.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::grading::{self, Grader};
use super::hint::{Hint, HintStyle};
use super::plan::Plan;
use super::solver::TableCache;
use super::{Advice, Evaluate, GradedMove, JobHandle, Objective, PartialReview, SearchDepth, best, puzzle};
use crate::engine::{Round, Rules, Seed, Tile};
use crate::games::lessons::Exercise;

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

    /// A second coach with the same tables, for another game at the same time.
    pub fn colleague(&self) -> Self {
        Self { tables: Arc::clone(&self.tables), plan: Mutex::default() }
    }
}

/// A game that the coach can advise on.
pub trait Coached: Rules {
    /// Whether there is a way to play that people learn, besides the best one.
    const HAS_METHOD: bool = false;
    /// Why there are no hints, in a mode that has none.
    const NO_HINTS: Option<&'static str> = None;

    fn hint(&self, coach: &Coach, job: &JobHandle) -> Advice<Self::Move>;

    fn method_hint(&self) -> Option<Hint<Self::Move>> {
        None
    }

    fn advise(&self, style: HintStyle, coach: &Coach, job: &JobHandle) -> Advice<Self::Move> {
        let by_method = if style == HintStyle::Method { self.method_hint() } else { None };
        by_method.map_or_else(|| self.hint(coach, job), Ok)
    }

    /// Looks back over a game, and writes into `draft` as it goes. A cancelled review is left incomplete.
    fn review(round: &Round<Self>, coach: &Coach, job: &JobHandle, draft: &PartialReview<Self::Move>);

    /// The move of a bot whose turn it is.
    fn reply(&self) -> Option<Self::Move> {
        None
    }

    /// The move that the coach makes in a game of its own.
    fn own_move(&self, coach: &Coach, job: &JobHandle) -> Option<Self::Move> {
        self.hint(coach, job).ok().map(|hint| hint.choice)
    }

    /// Whether chance has a part. Then accuracy is worth keeping beside the result, and mistakes worth practising.
    fn has_luck(&self) -> bool {
        false
    }

    /// How the coach does on the same deal, if that is what a result is measured against.
    fn rival(_: &Round<Self>, _: &JobHandle) -> Option<String> {
        None
    }

    /// Judges another move in place of the one after `made`.
    fn grade(_: &Round<Self>, _made: usize, _: Self::Move) -> Option<(GradedMove<Self::Move>, Objective)> {
        None
    }

    /// This position as a move is played out in it: with the tiles on show, and then `supposed`.
    fn for_play_out(&self, _supposed: &[Tile]) -> Self {
        self.clone()
    }

    /// The position of a lesson's exercise. The seed picks the case, where there are many.
    fn staged(_: &Exercise, _: Seed) -> Option<Self> {
        None
    }
}

/// The review, with the coach's own game played beside it.
pub fn review_in_full<G: Coached>(round: &Round<G>, coach: &Coach, job: &JobHandle, draft: &PartialReview<G::Move>) {
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let rival = G::rival(round, job);
            draft.lock().comparison.extend(rival);
        });
        G::review(round, coach, job, draft);
    });
}

impl<G: Evaluate> Coached for G {
    fn hint(&self, _: &Coach, _: &JobHandle) -> Advice<G::Move> {
        if self.is_puzzle() {
            return puzzle::hint(self);
        }
        let top = best(&self.rate(SearchDepth::Full, None)).ok_or("There is no move to suggest.")?;
        Ok(self.explain(top.choice))
    }

    fn review(round: &Round<G>, _: &Coach, job: &JobHandle, draft: &PartialReview<G::Move>) {
        if round.state().is_puzzle() { puzzle::review(round, draft) } else { grading::review(round, job, draft) }
    }

    fn reply(&self) -> Option<G::Move> {
        self.bot_move()
    }

    fn has_luck(&self) -> bool {
        !self.is_puzzle()
    }

    fn rival(round: &Round<G>, job: &JobHandle) -> Option<String> {
        let state = round.state();
        (state.has_luck() && state.opposite().is_none()).then(|| grading::rival(round, job))
    }

    fn grade(round: &Round<G>, made: usize, choice: G::Move) -> Option<(GradedMove<G::Move>, Objective)> {
        let game = round.state_at(made);
        Some((Grader::new(&round.state_at(0)).grade(&game, made, choice)?, game.objective()))
    }

    fn for_play_out(&self, supposed: &[Tile]) -> Self {
        if self.is_puzzle() { self.clone() } else { self.in_sight(supposed) }
    }

    fn staged(exercise: &Exercise, _: Seed) -> Option<Self> {
        G::stage(exercise)
    }
}
