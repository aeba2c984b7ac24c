//! Background work: its progress, its cancellation, its deadline, and its sharing among the cores.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64};
use std::time::{Duration, Instant};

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
    let next = AtomicU64::new(0);
    let do_some = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&number| number < count);
        numbers.map(|number| (number, work(number))).collect::<Vec<_>>()
    };
    let mut results: Vec<(u64, T)> = std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(do_some)).collect();
        threads
            .into_iter()
            .flat_map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    results.sort_by_key(|&(number, _)| number);
    results.into_iter().map(|(_, result)| result).collect()
}
