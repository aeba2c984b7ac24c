//! A game's clock.

use crate::engine::LONGEST_CLOCK;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
pub enum Stopwatch {
    /// Stopped until the next move.
    Waiting(Duration),
    Running {
        before: Duration,
        since: Instant,
    },
    /// Stopped until the player is back.
    Paused(Duration),
}

impl Stopwatch {
    pub fn read(self, now: Instant) -> Duration {
        match self {
            Self::Waiting(time) | Self::Paused(time) => time,
            Self::Running { before, since } => (before + now.saturating_duration_since(since)).min(LONGEST_CLOCK),
        }
    }

    pub fn is_running(self) -> bool {
        matches!(self, Self::Running { .. })
    }

    pub fn is_paused(self) -> bool {
        matches!(self, Self::Paused(_))
    }

    pub fn start(&mut self, now: Instant) {
        *self = Self::Running { before: self.read(now), since: now };
    }

    pub fn stop(&mut self, now: Instant) {
        *self = Self::Waiting(self.read(now));
    }

    pub fn pause(&mut self, now: Instant) {
        if self.is_running() {
            *self = Self::Paused(self.read(now));
        }
    }

    pub fn unpause(&mut self, now: Instant) {
        if self.is_paused() {
            self.start(now);
        }
    }
}
