//! Background work: its progress, its cancellation and its deadline.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};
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
