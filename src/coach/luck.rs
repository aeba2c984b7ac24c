//! Measures luck: after each move, the tiles that came against others that might have.

use super::review::Luck;
use super::{Evaluate, Objective, best};
use crate::engine::{Seed, Status};

const FUTURES: u64 = 6;

#[derive(Default)]
pub struct LuckMeter {
    total: f32,
    variance: f32,
}

/// What a game has come to and what is to come, at a glance.
fn worth<G: Evaluate>(game: &G) -> f32 {
    let objective = game.objective();
    let rated = if game.status() == Status::Playing { best(&game.rate(G::GLANCE, None)) } else { None };
    objective.banked(game) + rated.map_or(objective.at_the_end(), |rated| rated.value)
}

impl LuckMeter {
    pub fn add<G: Evaluate>(&mut self, before: &G, choice: G::Move, after: &G) {
        // Each move has futures of its own, or their errors would add up rather than cancel.
        let seeds = (0..FUTURES).map(|nth| Seed(FUTURES * u64::from(before.turns()) + nth));
        let others: Vec<f32> =
            seeds.filter_map(|seed| before.with_future(seed).after(choice)).map(|(other, _)| worth(&other)).collect();
        let mean = others.iter().sum::<f32>() / FUTURES as f32;
        self.total += worth(after) - mean;
        self.variance += others.iter().map(|other| (other - mean) * (other - mean)).sum::<f32>() / (FUTURES - 1) as f32;
    }

    /// `opening` is the first forecast.
    pub fn reading<G: Evaluate>(&self, opening: f32, end: &G) -> Luck {
        // The coach would have made more of the same luck, so the player's share goes by the result.
        let share = match end.objective() {
            Objective::Points => (end.score() as f32 / (opening + self.total).max(opening / 2.0).max(1.0)).min(1.0),
            _ => 1.0,
        };
        Luck { amount: share * self.total, deviations: self.total / self.variance.sqrt().max(f32::EPSILON) }
    }
}
