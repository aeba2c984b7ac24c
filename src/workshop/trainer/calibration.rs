//! Fits the curves from what the full search expects to what really follows.

use strum::VariantArray;

use super::training::{custom_board, opening};
use crate::coach::learnt::{Calibration, Curve, Model, Network};
use crate::coach::{DISCOUNT, Evaluate, Objective, Rated, SearchDepth, best};
use crate::engine::{Events, Rng, Seed, Status};
use crate::games::{Difficulty, variants};
use crate::workshop::for_each_number;

/// In a game that can go on for ever, this many moves are sampled, and the game goes on for as many again.
const SAMPLED_DROPS: usize = 150;
const MOST_TURNS: usize = 600;
const PIECES: usize = 5;

/// A rating, and what really followed.
#[derive(Clone, Copy)]
pub struct Sample {
    pub expected: f32,
    pub followed: f32,
    /// What the game had earned at the time.
    pub banked: f32,
}

/// Lets the coach play `game` on by the ratings of `rate`, and returns a sample for each move.
pub fn follow<G: Evaluate>(mut game: G, rate: impl Fn(&G) -> Vec<Rated<G::Move>>) -> Vec<Sample> {
    let objective = game.objective();
    let is_endless = objective == Objective::Life;
    let most_turns = if is_endless { 2 * SAMPLED_DROPS } else { MOST_TURNS };
    let discount = if is_endless { DISCOUNT } else { 1.0 };
    let mut samples = Vec::new();
    while game.status() == Status::Playing && samples.len() < most_turns {
        let Some(chosen) = best(&rate(&game)) else { break };
        let banked = objective.banked(&game);
        if game.play(chosen.choice, &mut Events::ignored()).is_err() {
            break;
        }
        samples.push(Sample { expected: chosen.value, followed: objective.banked(&game) - banked, banked });
    }
    let last_rating = samples.last().map_or(0.0, |last| last.expected);
    let mut to_come = if game.status() == Status::Playing { last_rating } else { objective.at_the_end() };
    for sample in samples.iter_mut().rev() {
        to_come = sample.followed + discount * to_come;
        sample.followed = to_come;
    }
    samples.truncate(if is_endless { SAMPLED_DROPS } else { MOST_TURNS });
    samples
}

/// Returns the mean of what was expected, and the mean of what followed.
pub fn means(samples: &[Sample]) -> (f32, f32) {
    let mean = |of: fn(&Sample) -> f32| {
        (samples.iter().map(|sample| f64::from(of(sample))).sum::<f64>() / samples.len() as f64) as f32
    };
    (mean(|sample| sample.expected), mean(|sample| sample.followed))
}

/// Fits a curve through the means of equal stretches of the ratings, and through the end of a game.
fn fit(mut samples: Vec<Sample>, objective: Objective) -> Curve {
    const FEWEST_SAMPLES: usize = 60;
    const FLATTEST: f32 = 0.3;
    // The curve runs from the end of a game outwards, so the ratings of turns are turned round while it is made.
    let sign = if objective == Objective::Turns { -1.0 } else { 1.0 };
    samples.sort_by(|a, b| (sign * a.expected).total_cmp(&(sign * b.expected)));
    let end = if objective == Objective::Turns { -1.0 } else { objective.at_the_end() };
    let span = samples.get(samples.len() * 99 / 100).map_or(1.0, |far| far.expected - end);
    let piece = |sample: &Sample| (((sample.expected - end) / span * PIECES as f32) as usize).min(PIECES - 1);
    let mut points = vec![(end, end)];
    for stretch in samples.chunk_by(|a, b| piece(a) == piece(b)).filter(|stretch| stretch.len() >= FEWEST_SAMPLES) {
        let (expected, followed) = means(stretch);
        let (last_expected, last_followed) = points[points.len() - 1];
        // A curve that fell or lay flat would change which move is best.
        let slope = ((followed - last_followed) / (expected - last_expected)).max(FLATTEST);
        if sign * (expected - last_expected) > 0.0 {
            points.push((expected, last_followed + slope * (expected - last_expected)));
        }
    }
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    Curve(points)
}

/// Fits a curve for each preset and one for all other boards, each to `games` games.
pub fn calibrate<G: Evaluate>(model: &Model, network: &Network, games: u64) -> Calibration {
    let presets = Difficulty::VARIANTS.iter().map(|&level| variants::find(model.game, model.mode).preset(level));
    let fit_for = |preset: Option<_>| {
        let deal = |nth| {
            let mut rng = Rng::new(Seed(nth));
            opening::<G>(preset.clone().unwrap_or_else(|| custom_board(model, &mut rng)), &mut rng)
        };
        let samples =
            for_each_number(games, |nth| follow(deal(nth), |game| game.search(Some(network), SearchDepth::Full, None)));
        (preset.is_some().then(|| deal(0).board_kind()), fit(samples.concat(), deal(0).objective()))
    };
    presets.filter(Option::is_some).chain([None]).map(fit_for).collect()
}
