//! The headline figures of a contest, in words.

use std::time::Duration;

use super::averages::{Average, Mean};
use super::ladder::Tally;
use super::score_group::ScoreGroup;
use crate::engine::text::{Precision, stopwatch};
use crate::store::Summary;

impl ScoreGroup {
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
        let (moves, seconds) = self.timed().fold((0.0, 0.0), |(moves, seconds), game| {
            (moves + f64::from(game.turns), seconds + game.time().as_secs_f64())
        });
        figures.push((
            "Moves per second",
            pace(moves, Duration::from_secs_f64(seconds))
                .map_or("too quick to time".into(), |pace| format!("{pace:.1}")),
        ));
        for Average { name, count, latest, best } in self.averages() {
            let words = match latest.zip(best) {
                Some((Mean { time, moves }, best)) => {
                    let best = if precision == Precision::Millis {
                        format!("; best {}", stopwatch(best, precision))
                    } else {
                        String::new()
                    };
                    format!("{}, {moves:.1} moves{best}", stopwatch(time, precision))
                }
                None if count > 12 => continue,
                None => format!("needs {count} games"),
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
        figures.extend(self.best().map(|best| ("Best", best.in_words(Precision::Millis))));
        figures
    }
}

/// Moves per second, unless no time has passed.
pub fn pace(moves: f64, time: Duration) -> Option<f64> {
    (!time.is_zero()).then(|| moves / time.as_secs_f64())
}
