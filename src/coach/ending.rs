//! How a game of chance ended: where it was won or lost, and whether a move or luck did it.

use std::ops::Range;

use super::{Evaluate, Grade, GradedMove, Objective, Review};
use crate::engine::{Points, Round, Status};

/// A game was lost by luck if the player's moves account for less than this share of its last fall.
const BY_PLAY: f32 = 1.0 / 3.0;
/// A Marathon is in hand while the coach expects this share of its first forecast to be still to come.
const IN_HAND: f32 = 1.0 / 6.0;
/// Where no one move decided the game, this many of its last moves are shown.
const LAST_MOVES: usize = 3;
const MOST_SHOWN: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    pub course: Course,
    /// The moves of the game that show it, by their indices.
    pub shown: Range<usize>,
    /// The number of the game's costliest move, if any is worse than good.
    pub costliest: Option<u32>,
    /// The number of the move before which the chart fell most, if that was not the player's doing.
    pub unlucky_fall: Option<u32>,
}

/// Moves are given by their numbers, as the player counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Course {
    /// The player was last safe before move `since`. Without a `culprit`, it was not their doing.
    Lost { since: u32, culprit: Option<u32> },
    /// The player led a match from move `since` on, and `blow` was their best cascade from then.
    Won { since: u32, blow: u32, points: Points },
    /// A game that nobody could lose. `cost` is that of all the moves together.
    Finished { richest: u32, points: Points, cost: f32 },
}

impl Ending {
    /// Finds the ending of a finished game whose moves are all graded. Rough forecasts cannot tell it.
    pub fn of<G: Evaluate>(round: &Round<G>, review: &Review) -> Option<Self> {
        let end = round.state();
        let moves = review.moves();
        if end.status() == Status::Playing || review.is_rough() || moves.is_empty() {
            return None;
        }
        // The chart, turned so that higher is better. Each move has the figure before it at its own place.
        let sign = if review.objective == Objective::Turns { -1.0 } else { 1.0 };
        let chart: Vec<f32> = review.forecasts().into_iter().map(|forecast| sign * forecast).collect();
        let points = |graded: &GradedMove| round.steps()[graded.index].report.points;
        let richest_of = |moves: &'_ [GradedMove]| moves.iter().max_by_key(|graded| points(graded)).cloned();
        let is_safe = |place: usize| match review.objective {
            Objective::Points => {
                let still_to_score: Points = moves[place..].iter().map(points).sum();
                chart[place] - end.score().saturating_sub(still_to_score) as f32 >= IN_HAND * chart[0]
            }
            Objective::Turns => -chart[place] <= end.turns() as f32,
            _ => chart[place] >= 50.0,
        };
        let is_lost = end.status() == Status::Over && (end.can_be_lost() || review.objective != Objective::Points);

        let (course, shown) = if is_lost {
            let since = (0..moves.len()).rfind(|&place| is_safe(place)).unwrap_or(0);
            let stretch = &moves[since..];
            let by_play: f32 = stretch.iter().map(|graded| graded.loss).sum();
            let is_by_play = by_play >= BY_PLAY * (chart[since] - chart[moves.len()]);
            let faulty = stretch.iter().filter(|graded| is_by_play && graded.correction.is_some());
            let culprit = faulty.rev().max_by(|a, b| a.cost.total_cmp(&b.cost));
            let shown = culprit.unwrap_or(&moves[moves.len().saturating_sub(LAST_MOVES)]);
            (Course::Lost { since: moves[since].turn, culprit: culprit.map(|graded| graded.turn) }, shown.clone())
        } else if review.objective == Objective::Chance {
            let since = (0..moves.len()).rfind(|&place| !is_safe(place)).unwrap_or(0);
            let blow = richest_of(&moves[since..])?;
            (Course::Won { since: moves[since].turn, blow: blow.turn, points: points(&blow) }, blow)
        } else {
            let richest = richest_of(moves)?;
            let cost = moves.iter().map(|graded| graded.cost).sum();
            (Course::Finished { richest: richest.turn, points: points(&richest), cost }, richest)
        };
        let costliest = review.costliest(Grade::Inaccuracy).first().map(|&place| moves[place].turn);
        let unlucky_fall = unlucky_fall(moves, &chart);
        let length = if is_lost || review.objective == Objective::Chance { MOST_SHOWN } else { 1 };
        Some(Self {
            course,
            shown: shown.index..round.steps().len().min(shown.index + length),
            costliest,
            unlucky_fall,
        })
    }
}

fn unlucky_fall(moves: &[GradedMove], chart: &[f32]) -> Option<u32> {
    let falls = moves.iter().zip(chart.array_windows().map(|[before, after]| before - after));
    let (graded, fall) = falls.max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    (fall > 2.0 * graded.loss && graded.turn > 1).then_some(graded.turn)
}
