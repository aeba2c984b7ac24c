//! The moves that a level will still take: the rule of thumb, put right by the network.

use super::features::features;
use super::work::{needs, work};
use crate::coach::Objective;
use crate::coach::learnt::Features;
use crate::coach::swap::judge::arsenal;
use crate::coach::swap::swapping::{Judge, Swapping};
use crate::engine::{Rules, Status};
use crate::games::swap::journey::JourneyGame;

/// Without a network: the moves that special tiles save, for each point that they would earn in Arcade, and the most
/// of the work that they can save.
const SAVING: f32 = 0.003;
const MOST_SAVED: f32 = 0.7;
const MOVES_TO_SPEND: f32 = 4.0;

pub fn seen_by_the_network(game: &JourneyGame) -> Features {
    let needs = needs(game);
    features(game, &needs, work(game, &needs))
}

impl Swapping for JourneyGame {
    fn gain(&self, _: &Self) -> f32 {
        -1.0
    }

    fn to_come(&self, judge: Judge) -> f32 {
        if self.status() == Status::Won {
            return 0.0;
        }
        let needs = needs(self);
        let work = work(self, &needs);
        let saved = match judge {
            Judge::Learnt(network) => Objective::Turns.of_output(network.output(&features(self, &needs, work))),
            Judge::RuleOfThumb => (SAVING * arsenal(self.board())).min(MOST_SAVED * work),
        };
        // What the board promises is worth less as the moves run out, or the coach would save it up to the end.
        let saved = saved * (self.moves_left() as f32 / MOVES_TO_SPEND).min(1.0);
        // However good the board, it is worth less than the finish.
        (saved - work - 1.0).min(-0.1 - 0.01 * work)
    }

    /// A level that is lost counts by how near it came.
    fn at_the_end(&self, judge: Judge) -> f32 {
        self.to_come(judge)
    }
}
