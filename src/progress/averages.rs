//! Averages as speed-solvers count them: of the last so many, without the best twentieth and the worst.

use std::time::Duration;

use crate::store::Summary;

const COUNTS: [(usize, &str); 4] =
    [(5, "Average of 5"), (12, "Average of 12"), (50, "Average of 50"), (100, "Average of 100")];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mean {
    pub time: Duration,
    pub moves: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Average {
    pub name: &'static str,
    pub count: usize,
    pub latest: Option<Mean>,
    /// The least time that it has ever had.
    pub best: Option<Duration>,
}

fn trimmed_mean(values: &[f64]) -> f64 {
    let (mut sorted, trim) = (values.to_vec(), values.len().div_ceil(20));
    sorted.sort_unstable_by(f64::total_cmp);
    let kept = &sorted[trim..values.len() - trim];
    kept.iter().sum::<f64>() / kept.len() as f64
}

impl Average {
    /// `games` has the oldest first.
    pub fn of_each_count(games: &[&Summary]) -> [Self; 4] {
        let millis: Vec<f64> = games.iter().map(|game| game.time().as_millis() as f64).collect();
        let moves: Vec<f64> = games.iter().map(|game| game.turns.into()).collect();
        COUNTS.map(|(count, name)| {
            let times =
                Vec::from_iter(millis.windows(count).map(|window| Duration::from_millis(trimmed_mean(window) as u64)));
            let latest = times.last().map(|&time| Mean { time, moves: trimmed_mean(&moves[moves.len() - count..]) });
            Self { name, count, latest, best: times.into_iter().min() }
        })
    }
}
