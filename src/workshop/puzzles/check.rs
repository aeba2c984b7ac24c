//! Checks the ratings on a solver of another kind, which has no part in making them.
//!
//! The panel commits to one move at a time. This solver tries whole lines in its head, and gives up after a number of
//! them. It prefers a move that gains at once, and knows nothing of the panel's measure of a board.

use super::rating::onward;
use super::start_of;
use crate::coach::for_each_number;
use crate::engine::{Game, Rng, Rules, Seed, Status};
use crate::games::puzzles::{self, Puzzle};
use crate::games::{GameState, slide};

/// The solver sits down to each puzzle once with each of these numbers of lines to try.
const PATIENCE: [u32; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
const SITTINGS: usize = 6;
/// A move that gains is this many times as likely as one that does not.
const PREFERENCE: usize = 4;

/// Spearman's rank correlations with the solver's failures.
pub struct RatingCheck {
    pub rating: f64,
    pub par: f64,
}

/// Checks every `stride`th rated puzzle of a game.
pub fn check_ratings(game: Game, stride: usize) -> RatingCheck {
    let sample: Vec<_> = puzzles::rated(game).step_by(stride).collect();
    let failures = for_each_number(sample.len() as u64, |nth| failures(game, sample[nth as usize].1, Seed(nth)));
    let ratings: Vec<_> =
        sample.iter().map(|(_, puzzle)| puzzle.rating().map_or(0, |rating| rating.0.into())).collect();
    let pars: Vec<_> = sample.iter().map(|(_, puzzle)| puzzle.par).collect();
    RatingCheck { rating: rank_correlation(&ratings, &failures), par: rank_correlation(&pars, &failures) }
}

fn failures(game: Game, puzzle: &Puzzle, seed: Seed) -> u32 {
    let Some(start) = start_of(game, puzzle) else { return 0 };
    let mut rng = Rng::new(seed);
    let mut failures = 0;
    for patience in PATIENCE.repeat(SITTINGS) {
        failures += u32::from(!(0..patience).any(|_| tries_a_line(&start, puzzle.par, &mut rng)));
    }
    failures
}

fn tries_a_line(start: &GameState, par: u32, rng: &mut Rng) -> bool {
    let mut state = start.clone();
    let mut previous = None;
    while state.status() == Status::Playing && state.turns() < par {
        let mut options = onward(&state, previous);
        let mut lots = Vec::new();
        for (index, (_, next)) in options.iter().enumerate() {
            lots.extend(std::iter::repeat_n(index, if gains(&state, next) { PREFERENCE } else { 1 }));
        }
        let Some(index) = rng.pick(&lots) else { break };
        let (choice, next) = options.swap_remove(index);
        previous = Some(choice);
        state = next;
    }
    state.status() == Status::Won
}

/// Whether a move scored, or in Slide took its tile towards its place.
fn gains(before: &GameState, after: &GameState) -> bool {
    let (Some(old), Some(new)) = (before.as_slide(), after.as_slide()) else { return after.score() > before.score() };
    let home = after.board()[old.gap()].map(|tile| slide::home(after.board().size(), tile));
    home.is_some_and(|home| old.gap().distance(home) < new.gap().distance(home))
}

fn rank_correlation(a: &[u32], b: &[u32]) -> f64 {
    let a = centred_ranks(a);
    let b = centred_ranks(b);
    let product = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    product(&a, &b) / (product(&a, &a) * product(&b, &b)).sqrt()
}

/// Returns twice each value's rank less the mean rank. Equal values share theirs.
fn centred_ranks(values: &[u32]) -> Vec<f64> {
    values.iter().map(|value| values.iter().map(|other| f64::from(value.cmp(other) as i8)).sum()).collect()
}
