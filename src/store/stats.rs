//! Bests, averages, stars and streaks. All of it is worked out from the history, so nothing can disagree with it.

use super::Summary;
use crate::engine::text::{counted, stopwatch};
use crate::engine::{Game, Setup};
use crate::games::daily::Daily;
use crate::games::{Clock, Figure, Measure, Stars, code, puzzles, variant_of};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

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
        self.won || self.measure() == Measure::HighestScore
    }

    pub fn can_be_best(&self) -> bool {
        self.has_result() && !self.assisted
    }

    pub fn beats(&self, other: &Summary) -> bool {
        if self.measure() == Measure::HighestScore {
            self.figure() > other.figure()
        } else {
            self.figure() < other.figure()
        }
    }

    pub fn stars(&self) -> Option<Stars> {
        self.setup().puzzle.filter(|_| self.won).map(|puzzle| Stars::earned(puzzle.par, self.turns, self.hinted))
    }

    /// Such as `61 points in 90 drops` or `58 moves in 0:41.2`.
    pub fn outcome(&self) -> String {
        let variant = variant_of(self.setup());
        let spec = variant.spec;
        let turns = counted(self.turns, spec.turn);
        match self.stars() {
            Some(stars) => format!("{turns} {stars}"),
            None if !self.has_result() => format!("stuck after {turns}"),
            None if variant.figures.contains(&Figure::Score) => spec.standing(self.score, self.turns),
            None => format!("{turns} in {}", stopwatch(self.time())),
        }
    }

    /// The outcome, marked if the game was assisted.
    pub fn marked_outcome(&self) -> String {
        self.outcome() + if self.assisted { " (assisted)" } else { "" }
    }
}

pub fn local_time(time: Timestamp, zone: &TimeZone) -> String {
    zone.to_datetime(time).strftime("%Y-%m-%d %H:%M").to_string()
}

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

    pub fn best(&self) -> Option<&Summary> {
        self.counting().reduce(|best, other| if other.beats(best) { other } else { best })
    }

    pub fn least_time(&self) -> Option<Duration> {
        self.counting().filter(|game| variant_of(game.setup()).clock == Clock::Raced).map(Summary::time).min()
    }

    /// The mean time and moves of the last `count` unassisted games, without the best and the worst of each.
    pub fn average(&self, count: usize) -> Option<(Duration, f64)> {
        let trimmed_mean = |value: fn(&Summary) -> f64| {
            let mut values: Vec<f64> = self.counting().rev().take(count).map(value).collect();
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
        let why_none =
            if self.games.iter().any(Summary::has_result) { "none: all were assisted" } else { "not solved yet" };
        let best = self.best().map_or(why_none.into(), Summary::outcome);
        let mut figures = vec![("Games", self.games.len().to_string()), ("Best", best)];
        let Some(least_time) = self.least_time() else { return figures };
        figures.push(("Least time", stopwatch(least_time)));
        let (moves, seconds) = self.counting().fold((0.0, 0.0), |(moves, seconds), game| {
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

    /// The figures of the last `count` games that have a result, for a chart.
    pub fn trend(&self, count: usize) -> Vec<u64> {
        let mut trend: Vec<u64> =
            self.games.iter().rev().filter(|game| game.has_result()).take(count).map(Summary::figure).collect();
        trend.reverse();
        trend
    }

    pub fn records(&self) -> Records {
        Records { best: self.best().cloned(), least_time: self.least_time() }
    }
}

/// The results to beat.
#[derive(Clone, Debug, Default)]
pub struct Records {
    pub best: Option<Summary>,
    pub least_time: Option<Duration>,
}

impl Records {
    /// What a new result has bettered, if anything.
    pub fn news(&self, result: &Summary) -> Option<String> {
        let best = self.best.as_ref().filter(|_| result.can_be_best())?;
        match (result.beats(best), self.least_time.filter(|&least| result.time() < least)) {
            (true, _) => Some(format!("New best! It was {}.", best.figure())),
            (false, Some(least)) => Some(format!("New best time! It was {}.", stopwatch(least))),
            (false, None) => None,
        }
    }
}

/// Moves per second, unless no time has passed.
pub fn pace(moves: f64, time: Duration) -> Option<String> {
    (!time.is_zero()).then(|| format!("{:.1}", moves / time.as_secs_f64()))
}

/// The most stars earned in each of a game's puzzles.
pub fn puzzle_stars(history: &[Summary], game: Game) -> Vec<Stars> {
    let mut stars = vec![Stars::default(); puzzles::all(game).len()];
    for result in history.iter().filter(|result| result.setup().game == game) {
        let index = result.setup().puzzle.and_then(|puzzle| usize::from(puzzle.number).checked_sub(1));
        if let (Some(most), Some(earned)) = (index.and_then(|index| stars.get_mut(index)), result.stars()) {
            *most = earned.max(*most);
        }
    }
    stars
}

/// The number of the first puzzle without a star, or of the first of all.
pub fn next_puzzle(stars: &[Stars]) -> u16 {
    stars.iter().position(|&stars| stars == Stars::default()).unwrap_or(0) as u16 + 1
}

/// The daily games that count: the first attempt at each game on each date.
#[derive(Clone, Debug, Default)]
pub struct Dailies {
    results: BTreeMap<(Date, Game), Summary>,
    /// The dates with a game that was begun on the day itself. Only those make a streak.
    on_time: BTreeSet<Date>,
}

impl Dailies {
    pub fn of(history: &[Summary], zone: &TimeZone) -> Self {
        let mut dailies = Self::default();
        for result in history.iter().filter(|result| !result.header.retry) {
            let Some(date) = result.header.daily else { continue };
            dailies.results.entry((date, result.setup().game)).or_insert_with(|| result.clone());
            if zone.to_datetime(result.header.started).date() == date {
                dailies.on_time.insert(date);
            }
        }
        dailies
    }

    pub fn result(&self, date: Date, game: Game) -> Option<&Summary> {
        self.results.get(&(date, game))
    }

    /// The days in a row up to `today`. A streak is not broken until a whole day has passed.
    pub fn streak(&self, today: Date) -> usize {
        let days = std::iter::successors(Some(today), |day| day.yesterday().ok());
        days.skip(usize::from(!self.on_time.contains(&today))).take_while(|day| self.on_time.contains(day)).count()
    }

    /// The line to paste to friends, once the game is played.
    pub fn share_line(&self, date: Date, game: Game) -> Option<String> {
        let result = self.result(date, game)?;
        let streak =
            if self.on_time.contains(&date) { format!(", streak {}", self.streak(date)) } else { String::new() };
        let code = code::write(result.setup())?;
        Some(format!(
            "Tilefall daily {date}, {}: {}{streak}. Code {code}",
            Daily::of(game)?.name(),
            result.marked_outcome()
        ))
    }
}
