//! What a position of Drop is worth, with the points that led to it.

use super::appraisal::appraise;
use super::features::features;
use super::position::Position;
use crate::coach::Objective;
use crate::coach::learnt::{Model, Network};
use crate::engine::Mode;

/// In Classic, staying alive is what scores. This much of a drop for each point only decides between safe moves.
const POINT_IN_DROPS: f32 = 0.002;
/// What a point is worth to the rule of thumb, in cells.
const CLASSIC_POINT: f32 = 0.02;
const MARATHON_POINT: f32 = 0.1;
/// The share of a chain that counts while it is only set up.
const THREAT: f32 = 0.9;
const LOST_CELLS: f32 = -2000.0;

#[derive(Clone, Copy)]
pub enum Judge<'a> {
    Learnt(&'a Network),
    RuleOfThumb,
    /// Counts only the points earned, and nothing for a game that is lost.
    Tally,
}

impl Judge<'_> {
    /// The one that the coach uses in a game with this model.
    pub fn of(model: Option<&'static Model>) -> Self {
        model.map_or(Self::RuleOfThumb, |model| Self::Learnt(&model.weights().network))
    }

    pub fn worth(self, position: &Position) -> f32 {
        let points = position.points as f32;
        match (self, position.mode) {
            (Self::Tally, _) if position.is_lost => -1.0,
            (Self::Tally, _) => points,
            (Self::Learnt(_), Mode::Marathon) if position.is_lost => points,
            (Self::Learnt(network), Mode::Marathon) => {
                points + Objective::Points.of_output(network.output(&features(position))).max(f32::EPSILON)
            }
            (Self::Learnt(_), _) if position.is_lost => Objective::Life.at_the_end(),
            (Self::Learnt(network), _) => {
                POINT_IN_DROPS * points + Objective::Life.of_output(network.output(&features(position)))
            }
            (Self::RuleOfThumb, Mode::Marathon) => points + health(position) / MARATHON_POINT,
            (Self::RuleOfThumb, _) => CLASSIC_POINT * points + health(position),
        }
    }
}

/// In free cells.
fn health(position: &Position) -> f32 {
    if position.is_lost {
        return LOST_CELLS;
    }
    let cells = position.board.size().cells() as f32 + appraise(&position.board, position.countdown());
    if position.mode != Mode::Marathon {
        return cells;
    }
    let threat = position.triggers().map(|trigger| trigger.chain.points).max().unwrap_or(0);
    cells + THREAT * MARATHON_POINT * threat as f32
}
