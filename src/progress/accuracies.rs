//! The accuracy of the games that have been reviewed.

use super::ScoreGroup;
use crate::coach::Accuracy;
use crate::store::{KeptReview, Store, Summary};
use jiff::Timestamp;
use std::collections::HashMap;

/// The mean is over this many games, and is compared with that of as many before them.
const RECENT: usize = 10;

pub struct Accuracies(HashMap<Timestamp, Accuracy>);

fn mean(percents: &[u64]) -> u64 {
    (percents.iter().sum::<u64>() as f64 / percents.len() as f64).round() as u64
}

impl Accuracies {
    pub fn read(store: &Store) -> Self {
        Self(store.entries().into_iter().map(|kept: KeptReview| (kept.started, kept.accuracy)).collect())
    }

    pub fn of(&self, game: &Summary) -> Option<Accuracy> {
        self.0.get(&game.header.started).copied()
    }

    /// In percent, for the last `count` unassisted games that have one, the oldest first.
    pub fn trend(&self, score_group: &ScoreGroup, count: usize) -> Vec<u64> {
        let unassisted = score_group.games.iter().rev().filter(|game| !game.assisted);
        let mut trend: Vec<u64> =
            unassisted.filter_map(|game| self.of(game)).take(count).map(Accuracy::percent).collect();
        trend.reverse();
        trend
    }

    /// A headline figure, with its name.
    pub fn figure(&self, score_group: &ScoreGroup) -> Option<(&'static str, String)> {
        let trend = self.trend(score_group, 2 * RECENT);
        let (earlier, recent) = trend.split_at(trend.len().saturating_sub(RECENT));
        let before = if earlier.is_empty() { String::new() } else { format!(", {}% before", mean(earlier)) };
        let words = match recent {
            [] => return None,
            [only] => format!("{only}%"),
            _ => format!("{}% over the last {}{before}", mean(recent), recent.len()),
        };
        Some(("Accuracy", words))
    }
}
