//! Measures luck: after each move, it compares the tiles that came with others that might have.

use super::evaluate::{expected_total, total_at_a_glance};
use super::review::Luck;
use super::{Evaluate, Objective, Rated};
use crate::engine::Seed;

/// How many other deals of the hidden tiles each move is tried with, to measure luck.
const FUTURES: u64 = 6;

#[derive(Clone, Copy, Default)]
pub struct LuckMeter {
    total: f32,
    variance: f32,
}

impl LuckMeter {
    /// Measures the luck of the move that led to `after`, whose own moves `glance` rates.
    pub fn of_move<G: Evaluate>(before: &G, choice: G::Move, after: &G, glance: &[Rated<G::Move>]) -> Self {
        let real = total_at_a_glance(after, glance);
        // In Drop, most futures show the same next tile as another, and need no search of their own.
        let mut known = vec![(after.without_hidden_tiles(&[]), real)];
        let mut worth = |game: &G| {
            let visible = game.without_hidden_tiles(&[]);
            if let Some(&(_, total)) = known.iter().find(|(other, _)| *other == visible) {
                return total;
            }
            let total = expected_total(game);
            known.push((visible, total));
            total
        };
        // Each move has futures of its own, or their errors would add up rather than cancel.
        let seeds = (0..FUTURES).map(|nth| Seed(FUTURES * u64::from(before.turns()) + nth));
        let others: Vec<f32> =
            seeds.filter_map(|seed| before.with_future(seed).after(choice)).map(|(other, _)| worth(&other)).collect();
        let mean = others.iter().sum::<f32>() / FUTURES as f32;
        let variance = others.iter().map(|other| (other - mean) * (other - mean)).sum::<f32>() / (FUTURES - 1) as f32;
        Self { total: real - mean, variance }
    }

    pub fn add(&mut self, other: Self) {
        self.total += other.total;
        self.variance += other.variance;
    }

    /// Returns the luck of the whole game. `opening` is the first forecast.
    pub fn reading<G: Evaluate>(&self, opening: f32, end: &G) -> Luck {
        // The coach would have made more of the same luck, so the player's share goes by the result.
        let share = match end.objective() {
            Objective::Points => (end.score() as f32 / (opening + self.total).max(opening / 2.0).max(1.0)).min(1.0),
            _ => 1.0,
        };
        Luck { amount: share * self.total, deviations: self.total / self.variance.sqrt().max(f32::EPSILON) }
    }
}
