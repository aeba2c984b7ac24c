//! The review of a blind solve, and the coach's own.

use super::classic::sum_up;
use crate::coach::coached::{Coach, Coached};
use crate::coach::effort::JobHandle;
use crate::coach::hint::Advice;
use crate::coach::review::PartialReview;
use crate::engine::{Events, Round, Rules, Status};
use crate::games::slide::{Blind, BlindMove};

const NO_HINTS: &str = "Blind has no hints: they would give the position away.";

impl Coached for Blind {
    const NO_HINTS: Option<&'static str> = Some(NO_HINTS);

    fn hint(&self, _: &Coach, _: &JobHandle) -> Advice<BlindMove> {
        Err(NO_HINTS.into())
    }

    fn own_move(&self, coach: &Coach, job: &JobHandle) -> Option<BlindMove> {
        Some(self.game().own_move(coach, job).map_or(BlindMove::Done, BlindMove::Push))
    }

    /// The stages are those of the same moves with the tiles in sight, up to the first time that they solve it.
    fn review(round: &Round<Self>, coach: &Coach, job: &JobHandle, draft: &PartialReview<BlindMove>) {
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
        sum_up(&sighted, round.state().game(), coach, job, draft);
    }
}
