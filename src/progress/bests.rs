//! The results to beat, and the news when one is beaten.

use std::fmt;
use std::time::Duration;

use super::score_group::ScoreGroup;
use crate::engine::text::{Precision, counted, stopwatch};
use crate::store::Summary;

/// The results to beat.
#[derive(Clone, Debug, Default)]
pub struct Bests {
    pub best: Option<Summary>,
    pub least_time: Option<Duration>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct NewBest {
    pub headline: &'static str,
    pub was: String,
}

impl fmt::Display for NewBest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} It was {}.", self.headline, self.was)
    }
}

impl Bests {
    /// What a new result has bettered, if anything.
    pub fn news(&self, result: &Summary) -> Option<NewBest> {
        let best = self.best.as_ref().filter(|_| result.can_be_best())?;
        match self.least_time.filter(|&least| result.is_timed() && result.time() < least) {
            Some(least) => Some(NewBest { headline: "New best time!", was: stopwatch(least, Precision::Millis) }),
            None if !result.beats(best) => None,
            None if result.is_timed() => {
                Some(NewBest { headline: "Fewest moves yet!", was: counted(best.figure(), best.unit()) })
            }
            None => Some(NewBest { headline: "New best!", was: best.figure().to_string() }),
        }
    }
}

impl ScoreGroup {
    pub fn bests(&self) -> Bests {
        Bests { best: self.best().cloned(), least_time: self.least_time() }
    }
}
