//! The present. This file alone reads the calendar and the time zone: all other code is handed a [`Now`].

use std::ops::{Add, AddAssign};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ZonedDateTime};

/// `TILEFALL_NOW` sets the time at which the program starts, for tests and trials of the real binary.
static CALENDAR_SHIFT: LazyLock<SignedDuration> = LazyLock::new(|| {
    let start = std::env::var("TILEFALL_NOW").ok().and_then(|text| text.parse::<Timestamp>().ok());
    start.map_or(SignedDuration::ZERO, |start| start.duration_since(Timestamp::now()))
});

/// One moment, on both clocks.
#[derive(Clone, Copy, Debug)]
pub struct Now {
    /// For stopwatches and animation. It never jumps.
    pub instant: Instant,
    /// For dates and records.
    pub timestamp: Timestamp,
    /// Finding the system's zone takes a millisecond, so that waits until a date is needed.
    zone: fn() -> TimeZone,
}

impl Now {
    pub fn read() -> Self {
        let timestamp = Timestamp::now();
        let timestamp = timestamp.checked_add(*CALENDAR_SHIFT).unwrap_or(timestamp);
        Self { instant: Instant::now(), timestamp, zone: TimeZone::system }
    }

    /// Where every simulation starts: noon on 25 December 2026, in UTC.
    pub fn simulated() -> Self {
        Self { instant: Instant::now(), timestamp: Timestamp::constant(1_798_200_000, 0), zone: || TimeZone::UTC }
    }

    /// What the player's calendar and watch showed at `time`.
    pub fn local(self, time: Timestamp) -> DateTime {
        (self.zone)().to_datetime(time)
    }

    pub fn today(self) -> Date {
        self.local(self.timestamp).date()
    }

    /// When the day `date` ends, or now if it is not today.
    pub fn end_of_day(self, date: Date) -> Option<Instant> {
        if self.today() != date {
            return Some(self.instant);
        }
        let midnight = ZonedDateTime::new(self.timestamp, (self.zone)()).tomorrow().ok()?.start_of_day().ok()?;
        Some(self.instant + self.timestamp.duration_until(midnight.timestamp()).unsigned_abs())
    }
}

impl Add<Duration> for Now {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self { instant: self.instant + time, timestamp: self.timestamp + time, ..self }
    }
}

impl AddAssign<Duration> for Now {
    fn add_assign(&mut self, time: Duration) {
        *self = *self + time;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_day_ends_at_the_players_midnight() {
        let in_tokyo = Now { zone: || TimeZone::fixed(jiff::tz::offset(9)), ..Now::simulated() };
        let today = in_tokyo.today();
        let later = in_tokyo + Duration::from_hours(3);
        assert_eq!(in_tokyo.end_of_day(today), Some(later.instant));
        assert_eq!((later.today(), later.end_of_day(today)), (today.tomorrow().unwrap(), Some(later.instant)));
    }
}
