//! Bests and averages among games that can be compared.

use std::collections::BTreeMap;
use std::time::Duration;

use super::averages::Average;
use crate::engine::Setup;
use crate::store::Summary;

/// The games of one game, mode and board, the oldest first.
#[derive(Clone, Debug, Default)]
pub struct ScoreGroup {
    pub games: Vec<Summary>,
}

impl ScoreGroup {
    pub fn of(history: Vec<Summary>, setup: &Setup) -> Self {
        Self { games: history.into_iter().filter(|game| game.setup().score_group() == setup.score_group()).collect() }
    }

    /// Every contest in a history, the latest played first.
    pub fn all(history: Vec<Summary>) -> Vec<Self> {
        let mut score_groups: BTreeMap<_, Self> = BTreeMap::new();
        for game in history {
            score_groups.entry(game.setup().score_group()).or_default().games.push(game);
        }
        let mut score_groups: Vec<Self> = score_groups.into_values().collect();
        score_groups
            .sort_by_key(|score_group| std::cmp::Reverse(score_group.games.last().map(|game| game.header.started)));
        score_groups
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
