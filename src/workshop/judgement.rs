//! Tests the coach's forecasts, on seeds that it has not been trained on.

use super::bots::with_evaluated;
use super::for_each_number;
use super::trainer::{Sample, follow, means};
use crate::coach::bots::Bot;
use crate::coach::{Evaluate, Objective, SearchDepth};
use crate::engine::{Events, Invalid, Seed, Setup};

const BANDS: usize = 5;

/// Returns the mean forecast and the mean of what followed, for each band of forecasts from the lowest to the highest.
pub fn forecasts(setup: &Setup, games: u64) -> Result<Vec<(f32, f32)>, Invalid> {
    with_evaluated!(setup, G => forecasts_in::<G>(setup, games))
}

fn forecasts_in<G: Evaluate>(setup: &Setup, games: u64) -> Result<Vec<(f32, f32)>, Invalid> {
    let dealt = G::deal(setup, &mut Events::ignored())?;
    let samples = for_each_number(games, |seed| {
        // The coach alone would seldom get into trouble in a game of survival.
        let careless_moves = if dealt.objective() == Objective::Life { seed % setup.size.cells() as u64 } else { 0 };
        let game = Bot::Random.play::<G>(&setup.clone().with_seed(Seed(seed)), careless_moves as u32);
        game.map_or(Vec::new(), |game| follow(game, |game| game.rate(SearchDepth::Full, None)))
    });
    let in_all = |sample: Sample| {
        let total = |rating| dealt.objective().forecast(&dealt, sample.banked + rating);
        Sample { expected: total(sample.expected), followed: total(sample.followed), ..sample }
    };
    let mut samples: Vec<Sample> = samples.concat().into_iter().map(in_all).collect();
    samples.sort_by(|a, b| a.expected.total_cmp(&b.expected));
    Ok(samples.chunks(samples.len().div_ceil(BANDS).max(1)).map(means).collect())
}
