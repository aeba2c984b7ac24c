//! Averages as speed-solvers count them: of the last so many, without the best twentieth and the worst.

use std::time::Duration;

pub const COUNTS: [usize; 4] = [5, 12, 50, 100];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Average {
    pub count: usize,
    pub latest: Option<Duration>,
    /// The least that it has ever been.
    pub best: Option<Duration>,
}

pub fn trimmed_mean(values: &[f64]) -> f64 {
    let (mut sorted, trim) = (values.to_vec(), values.len().div_ceil(20));
    sorted.sort_unstable_by(f64::total_cmp);
    let kept = &sorted[trim..values.len() - trim];
    kept.iter().sum::<f64>() / kept.len() as f64
}

impl Average {
    /// `times` has the oldest first.
    pub fn of_each_count(times: &[Duration]) -> [Self; 4] {
        let millis: Vec<f64> = times.iter().map(|time| time.as_millis() as f64).collect();
        COUNTS.map(|count| {
            let means = Vec::from_iter(
                millis.windows(count).map(|window| Duration::from_millis(trimmed_mean(window).round() as u64)),
            );
            Self { count, latest: means.last().copied(), best: means.iter().min().copied() }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_outliers_are_left_out_and_the_best_is_kept() {
        let mut millis = vec![9000, 1001, 1002, 1003, 10];
        millis.extend([5000; 43]);
        millis.extend([99_000; 2]);
        let [five, twelve, fifty, hundred] =
            Average::of_each_count(&Vec::from_iter(millis.into_iter().map(Duration::from_millis)));
        let figures = |average: Average| [average.latest, average.best].map(|time| time.map(|time| time.as_millis()));
        assert_eq!(figures(five), [Some(36_333), Some(1002)]);
        assert_eq!(figures(twelve)[0], Some(14_400));
        assert_eq!((figures(fifty), figures(hundred)), ([Some(4909); 2], [None; 2]));
    }
}
