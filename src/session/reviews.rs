//! Reviews in progress, and what is kept of them: the accuracy, the habits and the moves to practise.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use super::Services;
use crate::coach::{HabitTally, JobHandle, PartialReview, Review, Story, play_same_deal};
use crate::engine::{Game, Setup};
use crate::games::record::Playthrough;
use crate::games::variant_of;
use crate::jobs::{Jobs, Task, lock};
use crate::store::{Change, KeptHabits, KeptReview, LapseCount, Store};

const LAPSES_PRACTISED: usize = 2;
/// The most [`review_work`] that is done in one go without being asked for. It is a few seconds of one core.
const UNASKED_WORK: usize = 12_000;
/// Swap has many more moves to weigh for each cell than Drop.
const SWAP_WEIGHT: usize = 3;
/// How many of the latest games are looked at, in case they were left unreviewed.
const GAMES_CAUGHT_UP: usize = 10;

/// Starts reviews, and sees to it that a game has only one at a time, whoever asks.
#[derive(Clone)]
pub struct Reviewer {
    services: Services,
    jobs: Arc<Mutex<Vec<Weak<ReviewJob>>>>,
    held: Arc<Mutex<Option<Arc<ReviewJob>>>>,
}

/// The work of reviewing a game: its moves times its cells.
fn review_work(setup: &Setup, moves: usize) -> usize {
    moves * setup.size.cells() * if setup.game == Game::Swap { SWAP_WEIGHT } else { 1 }
}

/// The review of one game. It is cancelled when nobody holds it any more.
pub struct ReviewJob {
    pub played: Arc<Playthrough>,
    pub review: Arc<PartialReview>,
    /// Set once the review is complete and stored.
    done: Arc<OnceLock<()>>,
    task: Mutex<Task<()>>,
}

impl Reviewer {
    pub fn new(services: &Services) -> Self {
        let services = Services { coach: services.coach.colleague(), ..services.clone() };
        Self { services, jobs: Arc::default(), held: Arc::default() }
    }

    /// Returns the job that reviews this game, and starts it unless someone holds it already.
    pub fn review(&self, played: &Playthrough) -> Arc<ReviewJob> {
        let mut jobs = lock(&self.jobs);
        jobs.retain(|job| job.strong_count() > 0);
        if let Some(job) = jobs.iter().filter_map(Weak::upgrade).find(|job| job.is_about(played)) {
            return job;
        }
        let job = Arc::new(ReviewJob::start(played.clone(), &self.services));
        jobs.push(Arc::downgrade(&job));
        job
    }

    /// Holds one review in place of the last, which saves doing it again when the player comes to look at it.
    pub fn hold(&self, job: &Arc<ReviewJob>) {
        *lock(&self.held) = Some(Arc::clone(job));
    }

    /// Reviews a game that has just ended, if it is a game of chance and little work.
    pub fn review_unasked(&self, played: &Playthrough) {
        let is_small = review_work(played.setup(), played.round.steps().len()) <= UNASKED_WORK;
        if is_small && variant_of(played.setup()).has_luck() {
            self.hold(&self.review(played));
        }
    }

    /// Reviews the latest games that have no accuracy yet, as far as [`UNASKED_WORK`] goes. Returns how many it left.
    pub fn catch_up(&self, waiter: &JobHandle) -> usize {
        let store = &self.services.store;
        let mut known: HashSet<_> = store.refresh().entries().iter().map(|kept: &KeptReview| kept.started).collect();
        let mut allowance = UNASKED_WORK;
        let mut left = 0;
        for record in store.latest_records().take(GAMES_CAUGHT_UP) {
            if !variant_of(&record.header.setup).has_luck() || !known.insert(record.header.started) {
                continue;
            }
            let work = review_work(&record.header.setup, record.moves().count());
            if work > allowance || waiter.is_cancelled() {
                left += 1;
            } else if let Ok(played) = record.play() {
                allowance -= work;
                self.review(&played).done.wait();
            }
        }
        left
    }
}

impl ReviewJob {
    fn start(played: Playthrough, services: &Services) -> Self {
        let review = Arc::new(PartialReview::new(played.setup().clone()));
        let played = Arc::new(played);
        let done = Arc::new(OnceLock::new());
        let task = services.jobs.spawn({
            let Services { store, coach, .. } = services.clone();
            let played = Arc::clone(&played);
            let review = Arc::clone(&review);
            let done = Arc::clone(&done);
            move |job| {
                coach.review(&played.round, job, &review);
                if !job.is_cancelled() {
                    keep_review(&played, &review.lock(), &store);
                }
                let _ = done.set(());
            }
        });
        Self { played, review, done, task: Mutex::new(task) }
    }

    /// The times of the moves are left out: a game that has been through its record has them only to a millisecond.
    fn is_about(&self, played: &Playthrough) -> bool {
        let own_moves = self.played.round.steps().iter().map(|step| step.choice);
        self.played.header.started == played.header.started
            && self.played.setup() == played.setup()
            && self.played.closed == played.closed
            && own_moves.eq(played.round.steps().iter().map(|step| step.choice))
    }

    /// Starts the coach's game on the same deal, and tells the story once the review too is done.
    pub fn tell_story(&self, jobs: &Jobs) -> Task<Story> {
        let played = Arc::clone(&self.played);
        let review = Arc::clone(&self.review);
        let done = Arc::clone(&self.done);
        jobs.spawn(move |job| {
            let same_deal = play_same_deal(&played, job);
            done.wait();
            if job.is_cancelled() {
                return Story::default();
            }
            // The screen would wait for the lock meanwhile.
            let review = review.lock().clone();
            Story::tell(&played.round, &review, same_deal.as_ref())
        })
    }

    pub fn is_done(&self) -> bool {
        self.done.get().is_some()
    }

    pub fn percent(&self) -> u8 {
        lock(&self.task).handle.percent()
    }
}

/// Stores what is kept of a complete review, if it is of a finished game of chance.
pub fn keep_review(played: &Playthrough, review: &Review, store: &Store) {
    let Some(accuracy) = review.accuracy.filter(|_| played.closed && variant_of(&review.setup).has_luck()) else {
        return;
    };
    let started = played.header.started;
    // Practice shows one board, and a move in a match cannot be judged without the other.
    let for_practice = |places: Vec<usize>| -> Vec<usize> {
        places.into_iter().filter(|_| !review.setup.is_match()).map(|place| review.moves()[place].index).collect()
    };
    let mut practised = for_practice(review.habit_moments());
    practised.truncate(LAPSES_PRACTISED);
    let moments = for_practice(review.moments()).into_iter().filter(|made| !practised.contains(made));
    let mistakes = practised.iter().copied().chain(moments).collect();
    store.change(Change::entry(&KeptReview { started, accuracy, mistakes }));
    if !review.habits.is_empty() {
        let count = |tally: &HabitTally| LapseCount {
            habit: tally.habit,
            lapses: tally.lapses.len() as u32,
            occasions: tally.occasions,
        };
        let habit = review.habit().map(|tally| tally.habit);
        let counts = review.habits.iter().map(count).collect();
        store.change(Change::entry(&KeptHabits { started, game: review.setup.game, habit, practised, counts }));
    }
}
