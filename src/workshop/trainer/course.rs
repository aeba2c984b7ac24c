//! The games that a network is trained on.

use super::learner::{Learner, Rates};
use super::self_play;
use crate::coach::bots::Bot;
use crate::coach::learnt::{Model, Network};
use crate::coach::{Evaluate, FURTHEST_TARGET, Objective, SearchDepth};
use crate::engine::{Events, Rng, Seed, Setup, Size, Status};
use crate::games::swap::journey::levels;
use crate::games::{Difficulty, Dimension, standard, variants};
use crate::workshop::tuner;
use std::ops::RangeInclusive;

/// Measurements use seeds below this, and training those above.
const FIRST_SEED: u64 = 1 << 40;
/// The examples of this many games are shuffled together.
const BATCH: usize = 16;

/// A stretch of training, over which the rate falls to almost nothing.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    pub games: usize,
    pub depth: SearchDepth,
    pub rates: Rates,
    pub lambda: f32,
}

/// Any board that the model is meant for.
pub fn custom_board(model: &Model, rng: &mut Rng) -> Setup {
    if variants::find(model.game, model.mode).has_levels() {
        return tuner::unlimited_level(1 + rng.below(levels::COUNT.into()) as u16, 0);
    }
    let mut within = |range: &RangeInclusive<u8>| range.start() + rng.below(range.len()) as u8;
    let size = Size::new(within(&model.rows), within(&model.cols));
    Setup { size, types: within(&model.types), ..standard(model.game, model.mode) }
}

/// A deal on `board`, in some games after moves by a weak player, so that the coach knows a player's positions too.
pub fn opening<G: Evaluate>(mut board: Setup, rng: &mut Rng) -> G {
    loop {
        board.seed = Seed(FIRST_SEED + rng.below(1 << 30) as u64);
        if variants::variant_of(&board).has(Dimension::Target) {
            board.target = Some(FURTHEST_TARGET - rng.below(FURTHEST_TARGET as usize - 5) as u64);
        }
        let Ok(dealt) = G::deal(&board, &mut Events::ignored()) else { continue };
        let cells = board.size.cells();
        let (bot, most_turns) = match dealt.objective() {
            Objective::Life => (Bot::Random, cells),
            Objective::Points if rng.below(3) == 0 => (Bot::Greedy, 2 * cells),
            _ => return dealt,
        };
        if let Ok(game) = bot.play::<G>(&board, rng.below(most_turns) as u32)
            && game.status() == Status::Playing
        {
            return game;
        }
    }
}

/// Two in three are presets, and half of those Normal.
fn board(model: &Model, rng: &mut Rng) -> Setup {
    let level = [
        Some(Difficulty::Easy),
        Some(Difficulty::Normal),
        Some(Difficulty::Normal),
        Some(Difficulty::Hard),
        None,
        None,
    ];
    let preset = rng.pick(&level).flatten().and_then(|level| variants::find(model.game, model.mode).preset(level));
    preset.unwrap_or_else(|| custom_board(model, rng))
}

/// Trains a network from nothing. `report` is told the mean score and turns after each tenth of a course.
pub fn train<G: Evaluate>(model: &Model, courses: &[Course], mut report: impl FnMut(f32, f32)) -> Network {
    let mut rng = Rng::new(Seed(1));
    let mut learner = Learner::new(feature_count::<G>(model), &mut rng);
    for course in courses {
        let (mut examples, mut score, mut turns) = (Vec::new(), 0.0, 0.0);
        for nth in 1..=course.games {
            let mut game: G = opening(board(model, &mut rng), &mut rng);
            examples.extend(self_play::play(&mut game, &learner.network, course.depth, course.lambda));
            if nth % BATCH == 0 {
                rng.shuffle(&mut examples);
                let share = 1.05 - nth as f32 / course.games as f32;
                let rates = Rates { patterns: share * course.rates.patterns, others: share * course.rates.others };
                for example in examples.drain(..) {
                    learner.learn(&example, game.objective(), rates);
                }
            }
            let tenth = (course.games / 10).max(1);
            score += game.score() as f32 / tenth as f32;
            turns += game.turns() as f32 / tenth as f32;
            if nth % tenth == 0 {
                report(std::mem::take(&mut score), std::mem::take(&mut turns));
            }
        }
    }
    Network::from_bytes(&learner.network.to_bytes())
}

fn feature_count<G: Evaluate>(model: &Model) -> usize {
    let blank = Network { rows: vec![Default::default(); u16::MAX.into()] };
    let mut rng = Rng::new(Seed(0));
    loop {
        let game: G = opening(custom_board(model, &mut rng), &mut rng);
        if let Some(features) = game.moves().first().and_then(|&first| game.leaf(&blank, SearchDepth::OneMove, first)) {
            return features.total();
        }
    }
}
