//! What the coach makes of one move.

use super::{Correction, Objective};
use crate::engine::{Game, Rules};
use crate::games::lessons::NumberedLesson;
use crate::games::syllabus;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The grade of a loss of so many slips. A slip is the least loss that the coach is sure of.
    pub(super) fn of_loss(slips: f32) -> Self {
        match slips {
            4.0.. => Self::Blunder,
            2.0.. => Self::Mistake,
            1.0.. => Self::Inaccuracy,
            _ => Self::Good,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct GradedMove<M> {
    /// The number of moves made before it.
    pub index: usize,
    /// Its number as the player counts.
    pub turn: u32,
    pub choice: M,
    /// The move in words.
    pub played: String,
    pub grade: Grade,
    /// What it is expected to have cost, and the forecast after it, in the unit of the stake.
    pub loss: f32,
    pub forecast: f32,
    /// Only a move that is worse than good has one.
    pub correction: Option<Correction<M>>,
    /// The better move in words.
    pub better: String,
}

impl<M: Copy> GradedMove<M> {
    /// A move without fault, made in `before` after `index` others.
    pub(super) fn best<G: Rules<Move = M>>(before: &G, index: usize, choice: M, forecast: f32) -> Self {
        Self {
            index,
            turn: before.turns() + 1,
            choice,
            played: before.describe(choice),
            grade: Grade::Best,
            loss: 0.0,
            forecast,
            correction: None,
            better: String::new(),
        }
    }

    pub(super) fn correct<G: Rules<Move = M>>(&mut self, before: &G, correction: Correction<M>) {
        self.better = before.describe(correction.choice());
        self.correction = Some(correction);
    }

    /// How the better move differs, in a sentence or two.
    pub fn why(&self, objective: Objective) -> Option<String> {
        Some(match &self.correction.as_ref()?.reason {
            Some(reason) => format!("Your move {}; {} {}.", reason.fault, self.better, reason.merit),
            None => {
                format!(
                    "There is no simple reason: the coach expects {} to {}.",
                    self.better,
                    objective.gaining(self.loss)
                )
            }
        })
    }

    /// The lesson that teaches what it missed.
    pub fn lesson(&self, game: Game) -> Option<NumberedLesson> {
        syllabus::teaching(game, self.correction.as_ref()?.reason.as_ref()?.idea?)
    }

    /// Such as `Move 7 (column 3): mistake, costs 120 points.`
    pub fn verdict(&self, objective: Objective) -> String {
        let cost = if objective.rounded(self.loss) > 0.0 {
            format!(", costs {}", objective.amount(self.loss))
        } else {
            String::new()
        };
        format!("Move {} ({}): {}{cost}.", self.turn, self.played, self.grade.name())
    }
}
