//! Keeps the accuracy and the costliest mistakes of finished games.

use crate::coach::{Coach, Coached, Grade, JobHandle, PartialReview, Review};
use crate::engine::record::Playthrough;
use crate::games::with_rules;
use crate::store::{KeptReview, Store};
use std::collections::HashSet;

const MISTAKES_KEPT: usize = 3;

/// A review that is incomplete, or of a game that is, is not kept.
pub fn keep_review<G: Coached>(played: &Playthrough<G>, review: &Review<G::Move>, store: &Store) {
    if played.closed
        && played.round.state().has_luck()
        && let Some(accuracy) = review.accuracy
    {
        // Practice shows one board, and a move in a match cannot be judged without the other.
        let kept = if played.round.state().opposite().is_some() { 0 } else { MISTAKES_KEPT };
        let costliest = review.costliest(Grade::Mistake).into_iter().take(kept);
        let mistakes = costliest.map(|place| review.moves[place].index).collect();
        store.note(KeptReview { started: played.header.started, accuracy, mistakes });
    }
}

/// Reviews those of the last `count` finished games that have not been.
pub fn catch_up(count: usize, store: &Store, coach: &Coach, job: &JobHandle) {
    let known: HashSet<_> = store.entries().into_iter().map(|kept: KeptReview| kept.started).collect();
    for record in store.latest_records().take(count).filter(|record| !known.contains(&record.header.started)) {
        with_rules!(record.header.setup, G => {
            if let Ok(played) = record.play::<G>() && played.round.state().has_luck() && !job.is_cancelled() {
                let draft = PartialReview::new();
                G::review(&played.round, coach, job, &draft);
                keep_review(&played, &draft.finish(), store);
            }
        });
    }
}
