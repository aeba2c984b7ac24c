//! Hints and reviews for several boards on one clock.

use super::classic::{REVIEW_TIME, solve_for_review};
use crate::coach::coached::{Coach, Coached};
use crate::coach::effort::JobHandle;
use crate::coach::hint::{Advice, Hint};
use crate::coach::review::{Accuracy, PartialReview};
use crate::coach::stages::Stages;
use crate::engine::text::counted;
use crate::engine::{Round, Rules, Status};
use crate::games::slide::{Push, Run};

/// However many boards there are, they share the time of this many.
const BOARDS_OF_TIME: u32 = 4;

impl Coached for Run {
    const HAS_METHOD: bool = true;

    fn hint(&self, coach: &Coach, job: &JobHandle) -> Advice<Push> {
        self.game().hint(coach, job)
    }

    fn method_hint(&self) -> Option<Hint<Push>> {
        self.game().method_hint()
    }

    fn review(round: &Round<Self>, coach: &Coach, job: &JobHandle, draft: &PartialReview<Push>) {
        let (boards, made) = (round.state().boards(), round.state().turns());
        draft.lock().comparison.push(format!("You: {}", counted(made, "move")));
        let time = REVIEW_TIME.min(REVIEW_TIME * BOARDS_OF_TIME / boards.len() as u32);
        let stages = Stages::of(round, |index, _| {
            job.report(index, boards.len());

            (!job.is_cancelled()).then(|| solve_for_review(&boards[index], time, coach, job).moves.len())
        });
        let (least, moves) =
            stages.all.iter().fold((0, 0), |(least, moves), stage| (least + stage.fewest, moves + stage.moves));
        let mut review = draft.lock();
        if round.state().status() == Status::Won {
            review.comparison.push(format!("Best found: {}", counted(least, "move")));
        }
        review.accuracy = Some(Accuracy::of(least as f32, moves.max(1) as f32));
        review.stages = stages;
    }
}
