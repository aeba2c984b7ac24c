//! Trains a network on games that the coach plays against itself.

use std::ops::RangeInclusive;

use crate::coach::bots::Bot;
use crate::coach::learnt::network::{HiddenLayer, gain};
use crate::coach::learnt::{Features, Model, Network};
use crate::coach::{DISCOUNT, Evaluate, FURTHEST_TARGET, Objective, SearchDepth, best};
use crate::engine::{Events, Rng, Seed, Setup, Size, Status};
use crate::games::swap::journey::levels;
use crate::games::{Difficulty, Dimension, standard, variants};
use crate::workshop::tuner;

/// Training uses seeds from here on, and measurements use lower ones.
const FIRST_SEED: u64 = 1 << 40;
/// The examples of this many games are shuffled together.
const BATCH: usize = 16;

/// A stretch of training, over which the rate falls to almost nothing.
#[derive(Clone, Copy, Debug)]
pub struct TrainingPhase {
    pub games: usize,
    pub depth: SearchDepth,
    pub rates: LearningRates,
    pub lambda: f32,
}

/// Picks any board that the model is meant for.
pub fn custom_board(model: &Model, rng: &mut Rng) -> Setup {
    if variants::find(model.game, model.mode).has_levels() {
        return tuner::unlimited_level(1 + rng.below(levels::COUNT.into()) as u16, 0);
    }
    let mut within = |range: &RangeInclusive<u8>| range.start() + rng.below(range.len()) as u8;
    let size = Size::new(within(&model.rows), within(&model.cols));
    Setup { size, types: within(&model.types), ..standard(model.game, model.mode) }
}

/// Deals a game on `board`. In some games a weak bot makes the first moves, so that the coach knows a player's
/// positions too.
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

/// Picks a board to train on. Two in three are presets, and half of those are Normal.
fn board(model: &Model, rng: &mut Rng) -> Setup {
    let levels = [
        Some(Difficulty::Easy),
        Some(Difficulty::Normal),
        Some(Difficulty::Normal),
        Some(Difficulty::Hard),
        None,
        None,
    ];
    let preset = rng.pick(&levels).flatten().and_then(|level| variants::find(model.game, model.mode).preset(level));
    preset.unwrap_or_else(|| custom_board(model, rng))
}

/// Trains a network from nothing. `report` is told the mean score and turns after each tenth of a phase.
pub fn train<G: Evaluate>(model: &Model, phases: &[TrainingPhase], mut report: impl FnMut(f32, f32)) -> Network {
    let mut rng = Rng::new(Seed(1));
    let mut learner = NetworkLearner::new(feature_count::<G>(model), &mut rng);
    for phase in phases {
        let mut examples = Vec::new();
        let mut score = 0.0;
        let mut turns = 0.0;
        for nth in 1..=phase.games {
            let mut game: G = opening(board(model, &mut rng), &mut rng);
            examples.extend(self_play(&mut game, &learner.network, phase.depth, phase.lambda));
            if nth % BATCH == 0 {
                rng.shuffle(&mut examples);
                let share = 1.05 - nth as f32 / phase.games as f32;
                let rates =
                    LearningRates { patterns: share * phase.rates.patterns, others: share * phase.rates.others };
                for example in examples.drain(..) {
                    learner.learn(&example, game.objective(), rates);
                }
            }
            let tenth = (phase.games / 10).max(1);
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

/// Classic Drop can go on for ever, and the most is learnt from how it gets out of trouble.
const MOST_DROPS: usize = 60;
const MOST_TURNS: usize = 400;

/// Plays `game` on, and returns an example for each move: TD(λ), applied at the leaf of each search. `lambda` is the
/// share of a target that comes from later moves.
fn self_play<G: Evaluate>(game: &mut G, network: &Network, depth: SearchDepth, lambda: f32) -> Vec<Example> {
    let objective = game.objective();
    let is_endless = objective == Objective::Life;
    let most_turns = if is_endless { MOST_DROPS } else { MOST_TURNS };
    let discount = if is_endless { DISCOUNT } else { 1.0 };
    let mut turns = Vec::new();
    let mut to_come = objective.at_the_end();
    while game.status() == Status::Playing {
        let Some(chosen) = best(&game.search(Some(network), depth, None)) else { break };
        if turns.len() == most_turns {
            to_come = chosen.value;
            break;
        }
        let leaf = game.leaf(network, depth, chosen.choice);
        let before = objective.banked(game);
        if game.play(chosen.choice, &mut Events::ignored()).is_err() {
            break;
        }
        turns.push((leaf, chosen.value, objective.banked(game) - before));
    }
    let mut examples = Vec::new();
    for (leaf, expected, gained) in turns.into_iter().rev() {
        let followed = gained + discount * to_come;
        if let Some(features) = leaf {
            let target = objective.of_output(network.output(&features)) + followed - expected;
            examples.push(Example { features, target });
        }
        to_come = (1.0 - lambda) * expected + lambda * followed;
    }
    examples
}

/// The largest initial weight. Larger ones drown the small differences between one move and the next.
const FIRST_WEIGHT: f32 = 0.001;

/// The size of a step. A board has hundreds of patterns and few other facts, so those can take larger ones.
#[derive(Clone, Copy, Debug)]
pub struct LearningRates {
    pub patterns: f32,
    pub others: f32,
}

/// A position, and what the network should have said of it.
struct Example {
    features: Features,
    target: f32,
}

/// Gradient descent by Adagrad, with one step size for each feature, since some are met a million times more often
/// than others.
struct NetworkLearner {
    network: Network,
    squared_errors: Vec<f32>,
}

impl NetworkLearner {
    fn new(features: usize, rng: &mut Rng) -> Self {
        let mut weight = |_| FIRST_WEIGHT * (rng.below(2001) as f32 / 1000.0 - 1.0);
        let rows = (0..features).map(|_| std::array::from_fn(&mut weight)).collect();
        Self { network: Network { rows }, squared_errors: vec![0.1; features] }
    }

    fn learn(&mut self, Example { features, target }: &Example, objective: Objective, rates: LearningRates) {
        let sums = self.network.sums(features);
        let gains: HiddenLayer = std::array::from_fn(|unit| gain(unit, sums[unit]));
        let output = gains.iter().zip(sums).map(|(gain, sum)| gain * sum).sum();
        let error = (target - objective.of_output(output)) / objective.per_output();
        // Boards that score highly err by more, and must not crowd the others out.
        let error = if objective == Objective::Life { error } else { error / (1.0 + 0.2 * output.abs()) };
        for feature in features.active().iter().map(|&feature| usize::from(feature)) {
            self.squared_errors[feature] += error * error;
            let rate = if feature < features.patterns() { rates.patterns } else { rates.others };
            let step = rate * error / self.squared_errors[feature].sqrt();
            for (weight, gain) in self.network.rows[feature].iter_mut().zip(gains) {
                *weight += step * gain;
            }
        }
    }
}
