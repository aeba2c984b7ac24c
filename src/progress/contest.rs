//! Bests and averages among games that can be compared.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use super::averages::{Average, trimmed_mean};
use super::ladder::Tally;
use crate::engine::Setup;
use crate::engine::text::{Precision, stopwatch};
use crate::store::Summary;

/// The games of one game, mode and board, the oldest first.
#[derive(Clone, Debug, Default)]
pub struct Contest {
    pub games: Vec<Summary>,
}

impl Contest {
    pub fn of(history: Vec<Summary>, setup: &Setup) -> Self {
        Self { games: history.into_iter().filter(|game| game.setup().contest() == setup.contest()).collect() }
    }

    /// Every contest in a history, the latest played first.
    pub fn all(history: Vec<Summary>) -> Vec<Self> {
        let mut contests: BTreeMap<_, Self> = BTreeMap::new();
        for game in history {
            contests.entry(game.setup().contest()).or_default().games.push(game);
        }
        let mut contests: Vec<Self> = contests.into_values().collect();
        contests.sort_by_key(|contest| std::cmp::Reverse(contest.games.last().map(|game| game.header.started)));
        contests
    }

    pub fn title(&self) -> String {
        self.games.first().map_or(String::new(), |game| game.setup().title())
    }

    fn counting(&self) -> impl DoubleEndedIterator<Item = &Summary> {
        self.games.iter().filter(|game| game.can_be_best())
    }

    fn timed(&self) -> impl DoubleEndedIterator<Item = &Summary> {
        self.counting().filter(|game| game.is_timed())
    }

    pub fn best(&self) -> Option<&Summary> {
        self.counting().reduce(|best, other| if other.beats(best) { other } else { best })
    }

    pub fn fastest(&self) -> Option<&Summary> {
        self.timed().min_by_key(|game| game.time())
    }

    pub fn least_time(&self) -> Option<Duration> {
        self.fastest().map(Summary::time)
    }

    pub fn averages(&self) -> [Average; 4] {
        Average::of_each_count(&Vec::from_iter(self.timed().map(Summary::time)))
    }

    /// The mean time and moves of the last `count` unassisted games, without the best and the worst.
    pub fn average(&self, count: usize) -> Option<(Duration, f64)> {
        let mean = |value: fn(&Summary) -> f64| {
            let values: Vec<f64> = self.timed().rev().take(count).map(value).collect();

            (values.len() == count).then(|| trimmed_mean(&values))
        };
        Some((Duration::from_secs_f64(mean(|game| game.time().as_secs_f64())?), mean(|game| game.turns.into())?))
    }

    /// The headline figures, each with its name.
    pub fn figures(&self, precision: Precision) -> Vec<(&'static str, String)> {
        if self.games.first().is_some_and(|game| game.setup().opponent.is_some()) {
            return self.match_figures();
        }
        let why_none =
            if self.games.iter().any(Summary::has_result) { "none: all were assisted" } else { "not solved yet" };
        let best = self.best().map_or(why_none.into(), |best| best.as_a_best(precision));
        let mut figures = vec![("Games", self.games.len().to_string()), ("Best", best)];
        let Some(least_time) = self.least_time() else { return figures };
        figures.push(("Least time", stopwatch(least_time, precision)));
        let (moves, seconds) = self.timed().fold((0.0, 0.0), |(moves, seconds), game| {
            (moves + f64::from(game.turns), seconds + game.time().as_secs_f64())
        });
        figures.push((
            "Moves per second",
            pace(moves, Duration::from_secs_f64(seconds))
                .map_or("too quick to time".into(), |pace| format!("{pace:.1}")),
        ));
        let names = ["Average of 5", "Average of 12", "Average of 50", "Average of 100"];
        for (name, Average { count, latest, best }) in names.into_iter().zip(self.averages()) {
            let words = match (self.average(count), latest.zip(best)) {
                (Some((_, moves)), Some((latest, best))) if precision == Precision::Millis => {
                    format!("{}, {moves:.1} moves; best {}", stopwatch(latest, precision), stopwatch(best, precision))
                }
                (Some((time, moves)), _) => format!("{}, {moves:.1} moves", stopwatch(time, precision)),
                (None, _) if count > 12 => continue,
                (None, _) => format!("needs {count} games"),
            };
            figures.push((name, words));
        }
        figures
    }

    fn match_figures(&self) -> Vec<(&'static str, String)> {
        let mut tally = Tally::default();
        for game in self.games.iter().filter(|game| !game.assisted) {
            tally.add(game);
        }
        let mut figures = vec![("Games", self.games.len().to_string()), ("Unassisted", tally.to_string())];
        figures.extend(self.best().map(|best| ("Best", best.outcome(Precision::Millis))));
        figures
    }

    /// The figures of the last `count` games that have a result, for a chart.
    pub fn trend(&self, count: usize) -> Vec<u64> {
        let mut trend: Vec<u64> =
            self.games.iter().rev().filter(|game| game.has_result()).take(count).map(Summary::figure).collect();
        trend.reverse();
        trend
    }

    pub fn bests(&self) -> Bests {
        Bests { best: self.best().cloned(), least_time: self.least_time() }
    }
}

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
        match (result.beats(best), self.least_time.filter(|&least| result.is_timed() && result.time() < least)) {
            (true, _) => Some(NewBest { headline: "New best!", was: best.figure().to_string() }),
            (false, Some(least)) => {
                Some(NewBest { headline: "New best time!", was: stopwatch(least, Precision::Millis) })
            }
            (false, None) => None,
        }
    }
}

/// Moves per second, unless no time has passed.
pub fn pace(moves: f64, time: Duration) -> Option<f64> {
    (!time.is_zero()).then(|| moves / time.as_secs_f64())
}
