//! The review of a blind solve, and the coach's own.

use crate::coach::coached::{Coach, Coached};
use crate::coach::effort::Progress;
use crate::coach::hint::Advice;
use crate::coach::review::Draft;
use crate::engine::{Events, Round, Rules, Status};
use crate::games::slide::{Blind, BlindMove, SlideGame};

const NO_HINTS: &str = "Blind has no hints: they would give the position away.";

impl Coached for Blind {
    const NO_HINTS: Option<&'static str> = Some(NO_HINTS);

    fn hint(&self, _: &Coach, _: &Progress) -> Advice<BlindMove> {
        Err(NO_HINTS.into())
    }

    fn own_move(&self, coach: &Coach, progress: &Progress) -> Option<BlindMove> {
        Some(self.game().own_move(coach, progress).map_or(BlindMove::Done, BlindMove::Push))
    }

    /// It is that of the same moves with the tiles in sight.
    fn review(round: &Round<Self>, coach: &Coach, progress: &Progress, draft: &Draft<BlindMove>) {
        if round.state().status() == Status::Playing {
            draft.lock().caveat = Some("A blind solve is reviewed once it has been declared solved.");
            return;
        }
        let mut sighted = Round::new(round.state_at(0).game().clone());
        for step in round.steps() {
            if let BlindMove::Push(push) = step.choice {
                let _ = sighted.play(push, step.time(), &mut Events::ignored());
            }
        }
        let inner = Draft::new();
        SlideGame::review(&sighted, coach, progress, &inner);
        let (found, mut review) = (inner.finish(), draft.lock());
        review.comparison = found.comparison;
        review.stages = found.stages;
        review.accuracy = found.accuracy;
        if round.state().status() == Status::Over {
            review.comparison[0] = round.state().verdict();
        }
    }
}
