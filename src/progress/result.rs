//! How one result is judged and put into words.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::engine::Status;
use crate::engine::text::{Precision, counted, stopwatch};
use crate::games::drop::versus;
use crate::games::{Clock, Figure, Measure, Medal, Medals, Stars, puzzles, variant_of};
use crate::store::Summary;

impl Summary {
    pub fn measure(&self) -> Measure {
        variant_of(self.setup()).measure
    }

    /// The number that this game is judged by.
    pub fn figure(&self) -> u64 {
        if self.measure() == Measure::HighestScore { self.score } else { self.turns.into() }
    }

    /// Whether the game reached an end that can be compared.
    pub fn has_result(&self) -> bool {
        self.won || (self.measure() == Measure::HighestScore && self.setup().level().is_none())
    }

    pub fn can_be_best(&self) -> bool {
        self.has_result() && !self.assisted && !self.setup().has_two_players()
    }

    /// Whether its time can be compared with others.
    pub fn is_timed(&self) -> bool {
        variant_of(self.setup()).clock == Clock::Raced && !self.header.untimed
    }

    pub fn beats(&self, other: &Summary) -> bool {
        if self.measure() == Measure::HighestScore {
            self.figure() > other.figure()
        } else {
            self.figure() < other.figure()
        }
    }

    pub fn medals(&self) -> Option<Medals> {
        variant_of(self.setup()).medals(self.setup())
    }

    pub fn medal(&self) -> Option<Medal> {
        self.medals().filter(|_| self.can_be_best())?.earned(self.figure())
    }

    /// What the figure counts, such as `point`.
    pub fn unit(&self) -> &'static str {
        variant_of(self.setup()).unit()
    }

    pub fn stars(&self) -> Option<Stars> {
        if let Some(level) = self.setup().level() {
            return self.won.then(|| Stars::of_level(level, self.score, self.assisted));
        }
        let puzzle = puzzles::of(self.setup())?;
        self.won.then(|| Stars::earned(puzzle.par, self.turns, self.hinted))
    }

    /// Such as `61 points in 90 drops` or `58 moves in 0:41.2`.
    pub fn outcome(&self, precision: Precision) -> String {
        let variant = variant_of(self.setup());
        let info = variant.info;
        let turns = counted(self.turns, info.turn);
        match self.stars() {
            _ if let Some(opponent) = self.setup().opponent() => {
                versus::outcome(opponent, if self.won { Status::Won } else { Status::Over }, self.turns)
            }
            Some(stars) if variant.has_levels() => format!("{} {stars}", info.standing(self.score, self.turns)),
            Some(stars) => format!("{turns} {stars}"),
            None if variant.has_levels() => format!("not passed in {turns}"),
            None if !self.has_result() && variant.is_dealt() => format!("not solved in {turns}"),
            None if !self.has_result() => format!("stuck after {turns}"),
            None if variant.figures.contains(&Figure::Score) => info.standing(self.score, self.turns),
            None => format!("{turns} in {}", stopwatch(self.time(), precision)),
        }
    }

    /// The outcome, without a time that was not raced for.
    pub fn as_a_best(&self, precision: Precision) -> String {
        let is_raced = variant_of(self.setup()).clock == Clock::Raced;
        if is_raced && self.header.untimed && self.stars().is_none() {
            counted(self.figure(), self.unit())
        } else {
            self.outcome(precision)
        }
    }

    /// The outcome, marked if the game was assisted.
    pub fn marked_outcome(&self, precision: Precision) -> String {
        self.outcome(precision) + if self.assisted { " (assisted)" } else { "" }
    }
}

pub fn local_time(time: Timestamp, zone: &TimeZone) -> String {
    zone.to_datetime(time).strftime("%Y-%m-%d %H:%M").to_string()
}
