//! What the coach makes of one move.

use serde::Serialize;

use super::Correction;
use crate::engine::{Game, Rules};
use crate::games::lessons::NumberedLesson;
use crate::games::{Move, lessons};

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
pub struct GradedMove {
    /// The number of moves made before it.
    pub index: usize,
    /// Its number as the player counts.
    pub turn: u32,
    pub choice: Move,
    /// The move in words.
    pub played: String,
    pub grade: Grade,
    /// What it is expected to have cost, and the forecast after it, in the unit of the stake.
    pub loss: f32,
    pub forecast: f32,
    /// Only a move that is worse than good has one.
    pub correction: Option<Correction>,
    /// The better move in words.
    pub better: String,
}

impl GradedMove {
    /// A move without fault, made in `before` after `index` others.
    pub(super) fn best<G: Rules<Move: Into<Move>>>(before: &G, index: usize, choice: G::Move, forecast: f32) -> Self {
        Self {
            index,
            turn: before.turns() + 1,
            choice: choice.into(),
            played: before.describe(choice),
            grade: Grade::Best,
            loss: 0.0,
            forecast,
            correction: None,
            better: String::new(),
        }
    }

    pub(super) fn correct<G: Rules>(&mut self, before: &G, better: G::Move, correction: Correction) {
        self.better = before.describe(better);
        self.correction = Some(correction);
    }

    /// The lesson that teaches what it missed.
    pub fn lesson(&self, game: Game) -> Option<NumberedLesson> {
        lessons::teaching(game, self.correction.as_ref()?.reason.as_ref()?.idea?)
    }
}
