//! Tests of the coach's judgement, on seeds that it has not been trained on.

use std::time::Duration;

use super::bots::{bot_move, with_evaluated};
use super::for_each_number;
use super::trainer::{Sample, follow, means};
use crate::coach::bots::Bot;
use crate::coach::{Coach, DISCOUNT, Evaluate, Grade, JobHandle, Objective, PartialReview, SearchDepth, best};
use crate::engine::{Events, Invalid, Rng, Round, Rules, Seed, Setup, Status};
use crate::games::{GameState, Move};

const BANDS: usize = 5;
const LONGEST_GAME: u32 = 200;
/// A play-out looks at all that is on show for this many moves, and then at one move only.
const CAREFUL_MOVES: u32 = 4;
const FLAGS_PER_GAME: usize = 2;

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

/// A move that a review called an inaccuracy or worse.
pub struct Flag {
    pub is_mistake: bool,
    pub has_reason: bool,
    /// What the review said the move cost.
    pub loss: f32,
    /// What the move cost in the play-outs.
    pub measured: f32,
}

/// Reviews games of a greedy player who sometimes plays at random, and tests `count` flagged moves: each against the
/// better move, in `pairs` futures that the review has not seen.
pub fn flags(setup: &Setup, count: usize, pairs: u64) -> Vec<Flag> {
    let mut flags = Vec::new();
    for first in (0..).step_by(10) {
        let of_game = |nth| flags_of_game(&setup.clone().with_seed(Seed(first + nth)), pairs);
        flags.extend(for_each_number(10, of_game).into_iter().flatten().flatten());
        if flags.len() >= count {
            break;
        }
    }
    flags.truncate(count);
    flags
}

fn flags_of_game(setup: &Setup, pairs: u64) -> Option<Vec<Flag>> {
    let mut round = Round::new(GameState::deal(setup, &mut Events::ignored()).ok()?);
    let mut rng = Rng::new(setup.seed);
    while round.state().status() == Status::Playing && round.state().turns() < LONGEST_GAME {
        let bot = if rng.below(6) == 0 { Bot::Random } else { Bot::Greedy };
        let choice = bot_move(bot, round.state(), &mut rng)?;
        round.play(choice, Duration::ZERO, &mut Events::ignored()).ok()?;
    }
    let review = PartialReview::new(setup.clone());
    Coach::new(None).review(&round, &JobHandle::default(), &review);
    let mut moves = review.lock().moves().to_vec();
    rng.shuffle(&mut moves);
    let futures: Vec<Seed> = (0..pairs).map(|nth| Seed(u64::MAX - nth - pairs * setup.seed.0)).collect();
    let flags = moves.iter().filter_map(|graded| {
        let correction = graded.correction.as_ref()?;
        let better = correction.choice();
        let measured = match round.state_at(graded.index) {
            GameState::Drop(game) => measure_loss(&game, graded.choice, better, &futures),
            GameState::Swap(game) => measure_loss(&game, graded.choice, better, &futures),
            GameState::Journey(game) => measure_loss(&game, graded.choice, better, &futures),
            _ => panic!("{} is not a solo game of chance", setup.title()),
        }?;
        Some(Flag {
            is_mistake: graded.grade >= Grade::Mistake,
            has_reason: correction.reason.is_some(),
            loss: graded.loss,
            measured,
        })
    });
    Some(flags.take(FLAGS_PER_GAME).collect())
}

/// Returns how much more `better` earns than `own`, on average over `futures`.
fn measure_loss<G: Evaluate>(game: &G, own: Move, better: Move, futures: &[Seed]) -> Option<f32> {
    let own: G::Move = own.try_into().ok()?;
    let better: G::Move = better.try_into().ok()?;
    let loss = |&seed: &Seed| {
        let future = game.with_future(seed);
        play_out(&future, better) - play_out(&future, own)
    };
    Some(futures.iter().map(loss).sum::<f32>() / futures.len() as f32)
}

/// Plays a game on from the move `first`, and returns the result on the scale of ratings.
fn play_out<G: Evaluate>(start: &G, first: G::Move) -> f32 {
    let mut game = start.clone();
    let mut choice = first;
    let objective = start.objective();
    let most_turns = if objective == Objective::Life { 60 } else { 600 };
    for made in 1..most_turns {
        if game.play(choice, &mut Events::ignored()).is_err() || game.status() != Status::Playing {
            return objective.banked(&game) + DISCOUNT.powi(made as i32) * objective.at_the_end();
        }
        let depth = if made <= CAREFUL_MOVES { SearchDepth::InSight } else { SearchDepth::OneMove };
        choice = best(&game.rate(depth, None)).map_or(choice, |rated| rated.choice);
    }
    objective.banked(&game)
}
