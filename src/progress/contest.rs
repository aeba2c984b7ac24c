//! Bests and averages among games that can be compared.

use std::collections::BTreeMap;
use std::time::Duration;

use super::averages::Average;
use crate::engine::Setup;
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

    pub(super) fn timed(&self) -> impl DoubleEndedIterator<Item = &Summary> {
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
        Average::of_each_count(&Vec::from_iter(self.timed()))
    }

    /// The figures of the last `count` games that have a result, for a chart.
    pub fn trend(&self, count: usize) -> Vec<u64> {
        let mut trend: Vec<u64> =
            self.games.iter().rev().filter(|game| game.has_result()).take(count).map(Summary::figure).collect();
        trend.reverse();
        trend
    }
}
