//! Bests, averages and accuracy among games that can be compared.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::time::Duration;

use jiff::Timestamp;

use super::Tally;
use crate::coach::Accuracy;
use crate::engine::Setup;
use crate::engine::text::{Precision, counted, stopwatch};
use crate::store::{KeptReview, Summary, View};

/// The games of one game, mode and board, the oldest first.
#[derive(Clone, Debug, Default)]
pub struct ScoreGroup {
    pub games: Vec<Summary>,
}

impl ScoreGroup {
    pub fn of(history: &[Summary], setup: &Setup) -> Self {
        Self {
            games: history.iter().filter(|game| game.setup().score_group() == setup.score_group()).cloned().collect(),
        }
    }

    /// Splits a history into its groups, the latest played first.
    pub fn all(history: Vec<Summary>) -> Vec<Self> {
        let mut by_key: BTreeMap<_, Self> = BTreeMap::new();
        for game in history {
            by_key.entry(game.setup().score_group()).or_default().games.push(game);
        }
        let mut groups: Vec<Self> = by_key.into_values().collect();
        groups.sort_by_key(|group| Reverse(group.games.last().map(|game| game.header.started)));
        groups
    }

    pub fn title(&self) -> String {
        self.games.first().map_or(String::new(), |game| game.setup().title())
    }

    fn eligible(&self) -> impl DoubleEndedIterator<Item = &Summary> {
        self.games.iter().filter(|game| game.can_be_best())
    }

    fn timed(&self) -> impl DoubleEndedIterator<Item = &Summary> {
        self.eligible().filter(|game| game.is_timed())
    }

    pub fn best(&self) -> Option<&Summary> {
        self.eligible().reduce(|best, other| if other.beats(best) { other } else { best })
    }

    pub fn fastest(&self) -> Option<&Summary> {
        self.timed().min_by_key(|game| game.time())
    }

    pub fn least_time(&self) -> Option<Duration> {
        self.fastest().map(Summary::time)
    }

    /// The games that count for an average, failed ones included.
    fn tries(&self) -> impl DoubleEndedIterator<Item = &Summary> {
        self.games.iter().filter(|game| game.is_timed() && !game.assisted)
    }

    pub fn averages(&self) -> [Average; 4] {
        Average::of_each_count(&self.tries().collect::<Vec<_>>())
    }

    /// The times of the last `count` tries, the newest first. A failed one has none.
    pub fn recent_times(&self, count: usize) -> Vec<Option<Duration>> {
        self.tries().rev().take(count).map(|game| game.has_result().then(|| game.time())).collect()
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

    /// The headline figures, each with its name.
    pub fn figures(&self, precision: Precision) -> Vec<(&'static str, String)> {
        if self.games.first().is_some_and(|game| game.setup().is_match()) {
            return self.match_figures();
        }
        let why_none =
            if self.games.iter().any(Summary::has_result) { "none: all were assisted" } else { "not solved yet" };
        let best = self.best().map_or(why_none.into(), |best| best.in_words_as_best(precision));
        let mut figures = vec![("Games", self.games.len().to_string()), ("Best", best)];
        let Some(least_time) = self.least_time() else { return figures };
        figures.push(("Least time", stopwatch(least_time, precision)));
        figures.push(("Moves per second", self.pace_in_words()));
        for average in self.averages() {
            if let Some(words) = average.in_words(precision) {
                figures.push((average.name, words));
            }
        }
        figures
    }

    fn pace_in_words(&self) -> String {
        let mut moves = 0.0;
        let mut seconds = 0.0;
        for game in self.timed() {
            moves += f64::from(game.turns);
            seconds += game.time().as_secs_f64();
        }
        match pace(moves, Duration::from_secs_f64(seconds)) {
            Some(pace) => format!("{pace:.1}"),
            None => "too quick to time".into(),
        }
    }

    fn match_figures(&self) -> Vec<(&'static str, String)> {
        let mut tally = Tally::default();
        for game in self.games.iter().filter(|game| !game.assisted) {
            tally.add(game);
        }
        let mut figures = vec![("Games", self.games.len().to_string()), ("Unassisted", tally.to_string())];
        figures.extend(self.best().map(|best| ("Best", best.in_words(Precision::Millis))));
        figures
    }
}

/// Moves per second, unless no time has passed.
pub fn pace(moves: f64, time: Duration) -> Option<f64> {
    (!time.is_zero()).then(|| moves / time.as_secs_f64())
}

/// The results to beat.
#[derive(Clone, Debug, Default)]
pub struct Bests {
    pub best: Option<Summary>,
    pub least_time: Option<Duration>,
}

/// The announcement that a best has been beaten.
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
    /// Returns the best that `result` has beaten, if any.
    pub fn news(&self, result: &Summary) -> Option<NewBest> {
        let best = self.best.as_ref()?;
        if !result.can_be_best() {
            return None;
        }
        if let Some(least) = self.least_time
            && result.is_timed()
            && result.time() < least
        {
            Some(NewBest { headline: "New best time!", was: stopwatch(least, Precision::Millis) })
        } else if !result.beats(best) {
            None
        } else if result.is_timed() {
            Some(NewBest { headline: "Fewest moves yet!", was: counted(best.figure(), best.unit()) })
        } else {
            Some(NewBest { headline: "New best!", was: best.figure().to_string() })
        }
    }
}

const COUNTS: [(usize, &str); 4] =
    [(5, "Average of 5"), (12, "Average of 12"), (50, "Average of 50"), (100, "Average of 100")];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mean {
    Finished {
        time: Duration,
        moves: f64,
    },
    /// More of its solves failed than are left out at the slow end.
    DidNotFinish,
}

/// An average as speed-solvers count it: of the last `count` games, without the best twentieth and the worst.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Average {
    pub name: &'static str,
    pub count: usize,
    pub latest: Option<Mean>,
    /// The least time that this average has ever had.
    pub best: Option<Duration>,
}

fn trimmed_mean(values: &[f64]) -> f64 {
    let trim = values.len().div_ceil(20);
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let kept = &sorted[trim..values.len() - trim];
    kept.iter().sum::<f64>() / kept.len() as f64
}

impl Average {
    /// Works out every average of `games`, which has the oldest first.
    pub fn of_each_count(games: &[&Summary]) -> [Self; 4] {
        // A failed solve is worse than any other.
        let or_worst = |game: &Summary, figure: f64| if game.has_result() { figure } else { f64::INFINITY };
        let millis: Vec<f64> = games.iter().map(|game| or_worst(game, game.time().as_millis() as f64)).collect();
        let moves: Vec<f64> = games.iter().map(|game| or_worst(game, game.turns.into())).collect();
        COUNTS.map(|(count, name)| {
            let means = millis.windows(count).map(trimmed_mean);
            let times: Vec<Option<Duration>> =
                means.map(|mean| mean.is_finite().then(|| Duration::from_millis(mean as u64))).collect();
            let latest = times.last().map(|&time| match time {
                Some(time) => Mean::Finished { time, moves: trimmed_mean(&moves[moves.len() - count..]) },
                None => Mean::DidNotFinish,
            });
            Self { name, count, latest, best: times.into_iter().flatten().min() }
        })
    }

    /// The average in words. Returns `None` for a long average that lacks games, which is not worth a line.
    fn in_words(&self, precision: Precision) -> Option<String> {
        let mut words = match self.latest {
            None => return (self.count <= 12).then(|| format!("needs {} games", self.count)),
            Some(Mean::DidNotFinish) => "DNF".into(),
            Some(Mean::Finished { time, moves }) => format!("{}, {moves:.1} moves", stopwatch(time, precision)),
        };
        if precision == Precision::Millis
            && let Some(best) = self.best
        {
            words += &format!("; best {}", stopwatch(best, precision));
        }
        Some(words)
    }
}

/// The mean accuracy is over this many games, and is compared with that of as many before them.
const RECENT: usize = 10;

/// The accuracy of each reviewed game, by the moment it was started.
pub struct Accuracies(HashMap<Timestamp, Accuracy>);

fn mean_percent(percents: &[u64]) -> u64 {
    (percents.iter().sum::<u64>() as f64 / percents.len() as f64).round() as u64
}

impl Accuracies {
    pub fn read(view: &View) -> Self {
        Self(view.entries().into_iter().map(|kept: KeptReview| (kept.started, kept.accuracy)).collect())
    }

    pub fn of(&self, game: &Summary) -> Option<Accuracy> {
        self.0.get(&game.header.started).copied()
    }

    /// The accuracy in percent of the last `count` unassisted games that were reviewed, the oldest first.
    pub fn trend(&self, group: &ScoreGroup, count: usize) -> Vec<u64> {
        let unassisted = group.games.iter().rev().filter(|game| !game.assisted);
        let mut trend: Vec<u64> =
            unassisted.filter_map(|game| self.of(game)).take(count).map(Accuracy::percent).collect();
        trend.reverse();
        trend
    }

    /// The recent accuracy as a headline figure, with its name.
    pub fn figure(&self, group: &ScoreGroup) -> Option<(&'static str, String)> {
        let trend = self.trend(group, 2 * RECENT);
        let (earlier, recent) = trend.split_at(trend.len().saturating_sub(RECENT));
        let before = if earlier.is_empty() { String::new() } else { format!(", {}% before", mean_percent(earlier)) };
        let words = match recent {
            [] => return None,
            [only] => format!("{only}%"),
            _ => format!("{}% over the last {}{before}", mean_percent(recent), recent.len()),
        };
        Some(("Accuracy", words))
    }
}
