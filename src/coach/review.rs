//! What the coach has to say after a game.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::stages::Stages;
use super::{Grade, GradedMove, Objective};
use crate::engine::text::counted;

/// From 0, for moves no better than chance, to 100, for the coach's own.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Accuracy(f64);

impl Accuracy {
    pub(super) fn of(earned: f32, possible: f32) -> Self {
        let share = if possible > 0.0 { (earned / possible).clamp(0.0, 1.0) } else { 1.0 };
        Self((1000.0 * f64::from(share)).round() / 10.0)
    }

    pub fn percent(self) -> u64 {
        (self.0.round() as u64).min(100)
    }
}

impl fmt::Display for Accuracy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.percent())
    }
}

/// What the tiles that came were worth, beyond those that might have come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Luck {
    /// In the unit of the stake. More is better, also where that is turns.
    pub amount: f32,
    /// The same in standard deviations.
    pub deviations: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Review<M> {
    pub objective: Objective,
    /// The board is one that no network knows, so a forecast is only good for comparing moves.
    pub is_rough: bool,
    /// The player's result, then what it is measured against.
    pub comparison: Vec<String>,
    /// The moves that have been judged so far, one after the other, and how many are to be.
    pub moves: Vec<GradedMove<M>>,
    pub to_judge: usize,
    /// The forecast before the first of them.
    pub opening: f32,
    pub stages: Stages,
    /// These come last.
    pub accuracy: Option<Accuracy>,
    pub luck: Option<Luck>,
    /// Why some moves have not been judged, or not well.
    pub caveat: Option<&'static str>,
}

impl<M> Review<M> {
    pub fn chart_title(&self) -> &'static str {
        if self.is_rough { "The coach's rough estimate" } else { self.objective.title() }
    }

    pub fn forecasts(&self) -> impl Iterator<Item = f32> {
        std::iter::once(self.opening).chain(self.moves.iter().map(|graded| graded.forecast))
    }

    /// The places in `moves` of those that are `grade` or worse, the costliest first.
    pub fn costliest(&self, grade: Grade) -> Vec<usize> {
        let mut places: Vec<usize> = (0..self.moves.len()).filter(|&place| self.moves[place].grade >= grade).collect();
        places.sort_by(|&a, &b| self.moves[b].loss.total_cmp(&self.moves[a].loss));
        places
    }

    /// Such as `1 blunder, 3 inaccuracies`.
    pub fn faults(&self) -> Option<String> {
        let tally = |grade| match self.moves.iter().filter(|graded| graded.grade == grade).count() {
            0 => None,
            count if grade == Grade::Mistake && self.objective == Objective::Moves => {
                Some(format!("{} off the shortest way", counted(count, "move")))
            }
            count @ 2.. if grade == Grade::Inaccuracy => Some(format!("{count} inaccuracies")),
            count => Some(counted(count, grade.name())),
        };
        let tallies: Vec<String> =
            [Grade::Blunder, Grade::Mistake, Grade::Inaccuracy].into_iter().filter_map(tally).collect();
        if tallies.is_empty() {
            let is_longer = self.objective == Objective::Moves && self.moves.iter().any(|graded| graded.loss > 0.0);
            let words =
                if is_longer { "Every detour is one that the method makes too" } else { "The coach finds no fault" };
            return (!self.moves.is_empty() && self.moves.len() >= self.to_judge && self.accuracy.is_some())
                .then(|| words.into());
        }
        Some(tallies.join(", "))
    }

    /// Such as `Luck: good, worth about 120 points`.
    pub fn luck_in_words(&self) -> Option<String> {
        let Luck { amount, deviations } = self.luck?;
        let word = match deviations {
            1.5.. => "very good",
            0.5.. => "good",
            ..-1.5 => "very bad",
            ..-0.5 => "bad",
            _ => "average",
        };
        let effect = match (self.objective, amount > 0.0) {
            _ if self.is_rough || self.objective.rounded(amount) == 0.0 => return Some(format!("Luck: {word}")),
            (Objective::Turns, true) => "saved",
            (_, true) => "gave",
            (_, false) => "cost",
        };
        Some(format!("Luck: {word}, it {effect} you about {}", self.objective.amount(amount.abs())))
    }
}

/// A review that can be read while it is being written.
pub struct PartialReview<M>(Mutex<Review<M>>);

impl<M> PartialReview<M> {
    pub fn new() -> Self {
        Self(Mutex::new(Review {
            objective: Objective::Moves,
            is_rough: false,
            comparison: Vec::new(),
            moves: Vec::new(),
            to_judge: 0,
            opening: 0.0,
            stages: Stages::default(),
            accuracy: None,
            luck: None,
            caveat: None,
        }))
    }

    /// Hold it only briefly: the screen waits for it.
    pub fn lock(&self) -> MutexGuard<'_, Review<M>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn finish(self) -> Review<M> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
