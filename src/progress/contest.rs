//! Bests and averages among games that can be compared.

use super::ladder::Tally;
use crate::engine::Setup;
use crate::engine::text::stopwatch;
use crate::store::Summary;
use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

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

    pub fn least_time(&self) -> Option<Duration> {
        self.timed().map(Summary::time).min()
    }

    /// The mean time and moves of the last `count` unassisted games, without the best and the worst of each.
    pub fn average(&self, count: usize) -> Option<(Duration, f64)> {
        let trimmed_mean = |value: fn(&Summary) -> f64| {
            let mut values: Vec<f64> = self.timed().rev().take(count).map(value).collect();
            values.sort_by(f64::total_cmp);
            (values.len() == count).then(|| values[1..count - 1].iter().sum::<f64>() / (count - 2) as f64)
        };
        Some((
            Duration::from_secs_f64(trimmed_mean(|game| game.time().as_secs_f64())?),
            trimmed_mean(|game| game.turns.into())?,
        ))
    }

    /// The headline figures, each with its name.
    pub fn figures(&self) -> Vec<(&'static str, String)> {
        if self.games.first().is_some_and(|game| game.setup().opponent.is_some()) {
            return self.match_figures();
        }
        let why_none =
            if self.games.iter().any(Summary::has_result) { "none: all were assisted" } else { "not solved yet" };
        let best = self.best().map_or(why_none.into(), Summary::as_a_best);
        let mut figures = vec![("Games", self.games.len().to_string()), ("Best", best)];
        let Some(least_time) = self.least_time() else { return figures };
        figures.push(("Least time", stopwatch(least_time)));
        let (moves, seconds) = self.timed().fold((0.0, 0.0), |(moves, seconds), game| {
            (moves + f64::from(game.turns), seconds + game.time().as_secs_f64())
        });
        figures.push((
            "Moves per second",
            pace(moves, Duration::from_secs_f64(seconds)).unwrap_or("too quick to time".into()),
        ));
        for (name, count) in [("Average of 5", 5), ("Average of 12", 12)] {
            let average = self.average(count).map(|(time, moves)| format!("{}, {moves:.1} moves", stopwatch(time)));
            figures.push((name, average.unwrap_or_else(|| format!("needs {count} games"))));
        }
        figures
    }

    fn match_figures(&self) -> Vec<(&'static str, String)> {
        let mut tally = Tally::default();
        for game in self.games.iter().filter(|game| !game.assisted) {
            tally.add(game);
        }
        let mut figures = vec![("Games", self.games.len().to_string()), ("Unassisted", tally.to_string())];
        figures.extend(self.best().map(|best| ("Best", best.outcome())));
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
            (false, Some(least)) => Some(NewBest { headline: "New best time!", was: stopwatch(least) }),
            (false, None) => None,
        }
    }
}

/// Moves per second, unless no time has passed.
pub fn pace(moves: f64, time: Duration) -> Option<String> {
    (!time.is_zero()).then(|| format!("{:.1}", moves / time.as_secs_f64()))
}
