//! The course of a finished game: where it turned, and whether a move or luck did it.

use super::versus::Attack;
use super::{Evaluate, Findings, Grade, GradedMove, Objective, Review};
use crate::engine::{Points, Round, Status};

/// A game was lost by luck if the player's moves account for less than this share of its last fall.
const BY_PLAY: f32 = 1.0 / 3.0;
/// A Marathon is in hand while the coach expects this share of its first forecast to be still to come.
const IN_HAND: f32 = 1.0 / 6.0;
/// A game that was not lost turned on a blunder that has this share of all its costs.
const DECISIVE_SHARE: f32 = 1.0 / 3.0;
/// The cause of a lost match is sought among this many of the last drops.
const LAST_DROPS: usize = 20;
/// Luck of fewer standard deviations than this decides nothing.
const NOTABLE_LUCK: f32 = 1.0;

/// A `place` is an index in [`Review::moves`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Course {
    /// One move did it.
    Turned { place: usize },
    /// This move lost control of a Marathon. That explains its length, but seldom most of its missing points.
    LostControl { place: usize },
    /// This was the last drop that could have answered the attack that won a match.
    Unanswered { place: usize },
    /// The coach finds no answer to that attack.
    Overwhelmed,
    /// The game was lost through the tiles that came, or in a match through the other side's play. `since` is the
    /// number of the last move before which it was in hand, as the player counts.
    Overtaken { since: u32 },
    /// Over the whole game, luck was worth more than all the weak moves cost.
    Luck,
    /// No one move stands out.
    Even,
    /// The player won a match.
    Won,
}

impl Course {
    /// Finds the course of a finished game of chance whose moves are all graded. Rough forecasts cannot tell it.
    pub(super) fn of<G: Evaluate>(round: &Round<G>, review: &Review) -> Option<Self> {
        let end = round.state();
        if end.status() == Status::Playing || review.is_rough() || review.moves().is_empty() {
            return None;
        }
        let is_for_points = review.objective == Objective::Points;
        if end.status() == Status::Over && !is_for_points {
            return Some(Self::of_loss(round, review));
        }
        if review.objective == Objective::Chance {
            return Some(Self::Won);
        }
        let cost = review.cost_of_weak_moves();
        if review.luck().is_some_and(|luck| luck.deviations.abs() >= NOTABLE_LUCK && luck.amount.abs() > cost) {
            return Some(Self::Luck);
        }
        // Every Marathon ends in a loss, so the tiles that ended it explain nothing of its score.
        if end.can_be_lost()
            && let Self::Turned { place } = Self::of_loss(round, review)
        {
            return Some(Self::LostControl { place });
        }
        let costliest = review.costliest(Grade::Blunder).first().copied();
        let decisive = costliest.filter(|&place| review.moves()[place].cost >= DECISIVE_SHARE * cost);
        Some(decisive.map_or(Self::Even, |place| Self::Turned { place }))
    }

    /// Looks for the cause of a loss among the moves since the game was last in hand.
    fn of_loss<G: Evaluate>(round: &Round<G>, review: &Review) -> Self {
        let end = round.state();
        let moves = review.moves();
        // The chart, turned so that higher is better. Each move has the figure before it at its own place.
        let sign = if review.objective == Objective::Turns { -1.0 } else { 1.0 };
        let chart: Vec<f32> = review.forecasts().into_iter().map(|forecast| sign * forecast).collect();
        let points = |graded: &GradedMove| round.steps()[graded.index].report.points;
        let is_in_hand = |&place: &usize| match review.objective {
            Objective::Points => {
                let still_to_score: Points = moves[place..].iter().map(points).sum();
                chart[place] - end.score().saturating_sub(still_to_score) as f32 >= IN_HAND * chart[0]
            }
            Objective::Turns => -chart[place] <= end.turns() as f32,
            _ => chart[place] >= 50.0,
        };
        let last_in_hand = (0..moves.len()).rfind(is_in_hand).unwrap_or(0);
        // The weaker side of a match is behind from the start, and yet the first drops decide nothing.
        let earliest = if review.objective == Objective::Chance { moves.len().saturating_sub(LAST_DROPS) } else { 0 };
        let first = last_in_hand.max(earliest);
        let by_play: f32 = moves[first..].iter().map(|graded| graded.loss).sum();
        if by_play < BY_PLAY * (chart[first] - chart[moves.len()]) {
            return Self::Overtaken { since: moves[first].turn };
        }
        let faulty = (first..moves.len()).rev().filter(|&place| moves[place].grade > Grade::Good);
        // A move that can be explained is of more use than a costlier one that cannot.
        let has_reason =
            |place: usize| moves[place].correction.as_ref().is_some_and(|correction| correction.reason.is_some());
        match faulty.max_by(|&a, &b| has_reason(a).cmp(&has_reason(b)).then(moves[a].cost.total_cmp(&moves[b].cost))) {
            Some(place) => Self::Turned { place },
            None => Self::Even,
        }
    }

    /// Finds the move that spoilt a game in which moves are counted exactly. In a puzzle it is the dead end, or else
    /// the first wasted move. In Slide it is one that wasted most of what was wasted.
    pub(super) fn of_counted(review: &Review) -> Option<Self> {
        let moves = review.moves();
        let first = |grade| moves.iter().position(|graded| graded.grade == grade);
        let place = if review.setup.is_puzzle() {
            first(Grade::Blunder).or(first(Grade::Mistake))?
        } else {
            let wasted: f32 = moves.iter().map(|graded| graded.loss).sum();
            moves.iter().position(|graded| 2.0 * graded.cost > wasted)?
        };
        Some(Self::Turned { place })
    }
}

impl Review {
    /// Returns the index in [`Review::moves`] of the move at which the game turned.
    pub fn turning_point(&self) -> Option<usize> {
        match self.course? {
            Course::Turned { place } | Course::LostControl { place } | Course::Unanswered { place } => Some(place),
            Course::Overwhelmed | Course::Overtaken { .. } | Course::Luck | Course::Even | Course::Won => None,
        }
    }

    /// Returns the attack that won a match, for either side.
    pub fn winning_attack(&self) -> Option<Attack> {
        if let Findings::Match { winning_attack, .. } = self.findings { winning_attack } else { None }
    }

    fn cost_of_weak_moves(&self) -> f32 {
        self.moves().iter().filter(|graded| graded.grade > Grade::Good).map(|graded| graded.cost).sum()
    }
}
