//! Background work: its progress, its cancellation, its deadline, and its sharing among the cores.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};
use std::time::{Duration, Instant};

use rayon::prelude::*;

/// Shared between a piece of background work and whoever waits for it.
#[derive(Debug, Default)]
pub struct JobHandle {
    cancelled: AtomicBool,
    percent: AtomicU8,
}

impl JobHandle {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub fn report(&self, done: usize, total: usize) {
        self.percent.store((done * 100 / total.max(1)).min(100) as u8, Relaxed);
    }

    pub fn percent(&self) -> u8 {
        self.percent.load(Relaxed)
    }
}

/// Ends a search at a deadline or on cancellation.
#[derive(Clone, Copy, Debug)]
pub struct Limit<'a> {
    deadline: Instant,
    job: &'a JobHandle,
}

impl<'a> Limit<'a> {
    pub const LONGEST: Duration = Duration::from_secs(24 * 60 * 60);

    pub fn new(time: Duration, job: &'a JobHandle) -> Self {
        Self { deadline: Instant::now() + time.min(Self::LONGEST), job }
    }

    pub fn remaining(self) -> Duration {
        if self.job.is_cancelled() { Duration::ZERO } else { self.deadline.saturating_duration_since(Instant::now()) }
    }

    pub fn is_reached(self) -> bool {
        self.remaining().is_zero()
    }

    /// Returns a limit that ends after the fraction `part` of the time that is left.
    pub fn share(self, part: f64) -> Self {
        Self::new(self.remaining().mul_f64(part), self.job)
    }
}

/// Calls `work` with each number below `count`, on all cores, and returns the results in order.
pub fn for_each_number<T: Send>(count: u64, work: impl Fn(u64) -> T + Sync) -> Vec<T> {
    // One position or game can take many times as long as the next, so they are handed out singly.
    (0..count as usize).into_par_iter().with_max_len(1).map(|number| work(number as u64)).collect()
}

/// Runs `own` on this thread and `helper` on a new one. The helper has no result if its thread cannot be started.
///
/// This is for searches against a deadline, which in rayon's pool would spend their time waiting behind a review.
pub(super) fn with_helper<A, B: Send>(own: impl FnOnce() -> A, helper: impl FnOnce() -> B + Send) -> (A, Option<B>) {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().spawn_scoped(scope, helper);
        (own(), thread.ok().and_then(|thread| thread.join().ok()))
    })
}
