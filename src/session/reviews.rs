//! Reviews in progress, and what is kept of them: the accuracy, the habits and the moves to practise.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, Weak, mpsc};
use std::time::Duration;

use crate::coach::{Coach, HabitTally, JobHandle, PartialReview};
use crate::engine::{Game, Setup};
use crate::games::record::Playthrough;
use crate::games::variant_of;
use crate::store::{KeptHabits, KeptReview, LapseCount, Store, lock};

const LAPSES_PRACTISED: usize = 2;
/// The most [`review_work`] that is done in one go without being asked for. It is a few seconds of one core.
const UNASKED_WORK: usize = 12_000;
/// Swap has many more moves to weigh for each cell than Drop.
const SWAP_WEIGHT: usize = 3;
/// How many of the latest games are looked at, in case they were left unreviewed.
const GAMES_CAUGHT_UP: usize = 10;
/// How soon someone who waits for a review notices that their own job was cancelled.
const WAIT_STEP: Duration = Duration::from_millis(50);

/// Starts reviews, and sees to it that a game has only one at a time, whoever asks.
#[derive(Clone)]
pub struct Reviewer {
    coach: Coach,
    store: Store,
    jobs: Arc<Mutex<Vec<Weak<ReviewJob>>>>,
    /// The review that was completed last. Holding it saves doing it again when the player comes to look at it.
    latest: Arc<Mutex<Option<Arc<ReviewJob>>>>,
}

/// The work of reviewing a game: its moves times its cells.
fn review_work(setup: &Setup, moves: usize) -> usize {
    moves * setup.size.cells() * if setup.game == Game::Swap { SWAP_WEIGHT } else { 1 }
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
        Self { coach: coach.colleague(), store: store.clone(), jobs: Arc::default(), latest: Arc::default() }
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

    /// Starts the review of a game that has just ended, if it is a game of chance and little work.
    pub fn review_unasked(&self, played: &Playthrough) -> Option<Arc<ReviewJob>> {
        let is_small = review_work(played.setup(), played.round.steps().len()) <= UNASKED_WORK;
        (is_small && variant_of(played.setup()).has_luck()).then(|| self.review(played))
    }

    /// Waits for a review, and stores what is kept of it if it is of a finished game of chance.
    pub fn wait_and_store(&self, job: &Arc<ReviewJob>, waiter: &JobHandle) {
        job.wait(waiter);
        if waiter.is_cancelled() {
            return;
        }
        *lock(&self.latest) = Some(Arc::clone(job));
        let review = job.review.lock();
        if let Some(accuracy) = review.accuracy
            && job.played.closed
            && variant_of(&review.setup).has_luck()
        {
            let started = job.played.header.started;
            // Practice shows one board, and a move in a match cannot be judged without the other.
            let for_practice = |places: Vec<usize>| -> Vec<usize> {
                places
                    .into_iter()
                    .filter(|_| !review.setup.is_match())
                    .map(|place| review.moves()[place].index)
                    .collect()
            };
            let mut practised = for_practice(review.habit_moments());
            practised.truncate(LAPSES_PRACTISED);
            let moments = for_practice(review.moments()).into_iter().filter(|made| !practised.contains(made));
            let mistakes = practised.iter().copied().chain(moments).collect();
            self.store.add_to_ledger(KeptReview { started, accuracy, mistakes });
            if !review.habits.is_empty() {
                let count = |tally: &HabitTally| LapseCount {
                    habit: tally.habit,
                    lapses: tally.lapses.len() as u32,
                    occasions: tally.occasions,
                };
                let habit = review.habit().map(|tally| tally.habit);
                let counts = review.habits.iter().map(count).collect();
                self.store.add_to_ledger(KeptHabits { started, game: review.setup.game, habit, practised, counts });
            }
        }
    }

    /// Reviews the latest games that have no accuracy yet, as far as [`UNASKED_WORK`] goes. Returns how many it left.
    pub fn catch_up(&self, waiter: &JobHandle) -> usize {
        let mut known: HashSet<_> = self.store.entries().into_iter().map(|kept: KeptReview| kept.started).collect();
        let mut allowance = UNASKED_WORK;
        let mut left = 0;
        for record in self.store.latest_records().take(GAMES_CAUGHT_UP) {
            if !variant_of(&record.header.setup).has_luck() || !known.insert(record.header.started) {
                continue;
            }
            let work = review_work(&record.header.setup, record.count_moves());
            if work > allowance || waiter.is_cancelled() {
                left += 1;
            } else if let Ok(played) = record.play() {
                allowance -= work;
                self.wait_and_store(&self.review(&played), waiter);
            }
        }
        left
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

    /// The times of the moves are left out: a game that has been through its record has them only to a millisecond.
    fn is_about(&self, played: &Playthrough) -> bool {
        let own_moves = self.played.round.steps().iter().map(|step| step.choice);
        self.played.header.started == played.header.started
            && self.played.setup() == played.setup()
            && self.played.closed == played.closed
            && own_moves.eq(played.round.steps().iter().map(|step| step.choice))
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
