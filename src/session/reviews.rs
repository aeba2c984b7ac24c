//! Reviews in progress, and what is kept of them: the accuracy and the costliest mistakes.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, Weak, mpsc};
use std::time::Duration;

use crate::coach::{Coach, Grade, JobHandle, PartialReview};
use crate::games::record::Playthrough;
use crate::games::variant_of;
use crate::store::{KeptReview, Store, lock};

const MISTAKES_KEPT: usize = 3;
/// How soon someone who waits for a review notices that their own job was cancelled.
const WAIT_STEP: Duration = Duration::from_millis(50);

/// Starts reviews, and sees to it that a game has only one at a time, whoever asks.
#[derive(Clone)]
pub struct Reviewer {
    coach: Coach,
    store: Store,
    jobs: Arc<Mutex<Vec<Weak<ReviewJob>>>>,
}

/// The review of one game, on a thread of its own. It is cancelled when nobody holds it any more.
pub struct ReviewJob {
    pub played: Arc<Playthrough>,
    pub review: Arc<PartialReview>,
    pub handle: Arc<JobHandle>,
    /// Nothing is ever sent. The thread drops the sender when it is done.
    finished: Mutex<mpsc::Receiver<()>>,
}

impl Reviewer {
    pub fn new(coach: &Coach, store: &Store) -> Self {
        Self { coach: coach.colleague(), store: store.clone(), jobs: Arc::default() }
    }

    /// Returns the job that reviews this game, and starts it unless someone holds it already.
    pub fn review(&self, played: &Playthrough) -> Arc<ReviewJob> {
        let mut jobs = lock(&self.jobs);
        jobs.retain(|job| job.strong_count() > 0);
        if let Some(job) = jobs.iter().filter_map(Weak::upgrade).find(|job| job.is_about(played)) {
            return job;
        }
        let job = Arc::new(ReviewJob::start(played.clone(), self.coach.clone()));
        jobs.push(Arc::downgrade(&job));
        job
    }

    /// Waits for a review, and stores its accuracy and its costliest mistakes if it is of a finished game of chance.
    pub fn keep(&self, job: &ReviewJob, waiter: &JobHandle) {
        job.wait(waiter);
        let review = job.review.lock();
        if let Some(accuracy) = review.accuracy
            && job.played.closed
            && variant_of(&review.setup).has_luck()
        {
            // Practice shows one board, and a move in a match cannot be judged without the other.
            let kept = if review.setup.is_match() { 0 } else { MISTAKES_KEPT };
            let costliest = review.costliest(Grade::Mistake).into_iter().take(kept);
            let mistakes = costliest.map(|index| review.moves()[index].index).collect();
            self.store.note(KeptReview { started: job.played.header.started, accuracy, mistakes });
        }
    }

    /// Reviews those of the last `count` finished games that have no accuracy yet.
    pub fn catch_up(&self, count: usize, waiter: &JobHandle) {
        let known: HashSet<_> = self.store.entries().into_iter().map(|kept: KeptReview| kept.started).collect();
        for record in self.store.latest_records().take(count) {
            let is_wanted = !known.contains(&record.header.started) && variant_of(&record.header.setup).has_luck();
            if is_wanted
                && !waiter.is_cancelled()
                && let Ok(played) = record.play()
            {
                self.keep(&self.review(&played), waiter);
            }
        }
    }
}

impl ReviewJob {
    fn start(played: Playthrough, coach: Coach) -> Self {
        let (done, finished) = mpsc::channel();
        let job = Self {
            review: Arc::new(PartialReview::new(played.setup().clone())),
            played: Arc::new(played),
            handle: Arc::default(),
            finished: Mutex::new(finished),
        };
        let played = Arc::clone(&job.played);
        let review = Arc::clone(&job.review);
        let handle = Arc::clone(&job.handle);
        std::thread::spawn(move || {
            coach.review(&played.round, &handle, &review);
            drop(done);
        });
        job
    }

    fn is_about(&self, played: &Playthrough) -> bool {
        self.played.header.started == played.header.started && self.played.round.steps() == played.round.steps()
    }

    /// Blocks until the review is complete, or `waiter` is cancelled.
    pub fn wait(&self, waiter: &JobHandle) {
        while !waiter.is_cancelled()
            && lock(&self.finished).recv_timeout(WAIT_STEP) == Err(mpsc::RecvTimeoutError::Timeout)
        {}
    }
}

impl Drop for ReviewJob {
    fn drop(&mut self) {
        self.handle.cancel();
    }
}
