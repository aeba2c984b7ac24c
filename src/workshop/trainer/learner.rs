//! Gradient descent for the coach's network.

use crate::coach::Objective;
use crate::coach::learnt::network::{HiddenLayer, gain};
use crate::coach::learnt::{Features, Network};
use crate::engine::Rng;

/// Larger first weights drown the small differences between one move and the next.
const FIRST_WEIGHT: f32 = 0.001;

/// The size of a step. A board has hundreds of patterns and few other facts, so those can take larger ones.
#[derive(Clone, Copy, Debug)]
pub struct Rates {
    pub patterns: f32,
    pub others: f32,
}

/// A position, and what the network should have said of it.
pub struct Example {
    pub features: Features,
    pub target: f32,
}

/// Adagrad, with one step size for each feature, since some are met a million times more often than others.
pub struct Learner {
    pub network: Network,
    squared_errors: Vec<f32>,
}

impl Learner {
    pub fn new(features: usize, rng: &mut Rng) -> Self {
        let mut weight = |_| FIRST_WEIGHT * (rng.below(2001) as f32 / 1000.0 - 1.0);
        let rows = (0..features).map(|_| std::array::from_fn(&mut weight)).collect();
        Self { network: Network { rows }, squared_errors: vec![0.1; features] }
    }

    pub fn learn(&mut self, Example { features, target }: &Example, objective: Objective, rates: Rates) {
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
