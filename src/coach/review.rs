//! What the coach finds when it looks back over a game. Moves and reasons are already in words here, and
//! `wording.rs` makes sentences of them and of the figures.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::stages::Stages;
use super::versus::Attack;
use super::{Correction, Course, Evidence, Grade, GradedMove, HabitTally, Objective, habit};
use crate::engine::{Opponent, Points, Rules, Setup, Status};

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub setup: Setup,
    /// The unit of every loss and forecast.
    pub objective: Objective,
    pub findings: Findings,
    /// `None` if single moves are not judged.
    pub grades: Option<Grades>,
    /// `None` until the review is nearly done.
    pub accuracy: Option<Accuracy>,
    pub caveat: Option<Caveat>,
    /// How the game went for each habit that its mode has.
    pub habits: Vec<HabitTally>,
    /// The index in [`Review::moves`] of the move that shows the habit, and whose reason is about it.
    pub habit_example: Option<usize>,
    /// `None` if the game is unfinished, or nothing can be said of where it turned.
    pub course: Option<Course>,
    /// What a level's goals still lacked, such as `3 frost`. Empty if nothing.
    pub goals_left: String,
}

/// What a review says of the game as a whole. Each kind of game has its own.
#[derive(Clone, Debug, PartialEq)]
pub enum Findings {
    /// The review has not begun, or has only a caveat to give.
    None,
    /// A game of chance for one player. Its luck is measured last.
    Solo {
        result: Standing,
        luck: Option<Luck>,
    },
    Match {
        opponent: Opponent,
        result: Standing,
        winning_attack: Option<Attack>,
    },
    /// A puzzle of Drop or Swap.
    Puzzle {
        moves: usize,
        is_cleared: bool,
        fewest: Option<usize>,
    },
    /// One board of Slide.
    Slide {
        moves: u32,
        is_solved: bool,
        best: Option<BestSolution>,
        stages: Stages,
    },
    /// Relay or Series. The fewest moves are known once every board is solved.
    SlideRun {
        moves: u32,
        fewest: Option<u32>,
        stages: Stages,
    },
}

/// The score, length and status that a game has reached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    pub score: Points,
    pub turns: u32,
    pub status: Status,
}

impl Standing {
    pub fn of(game: &impl Rules) -> Self {
        Self { score: game.score(), turns: game.turns(), status: game.status() }
    }
}

/// The shortest solution that the solver found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BestSolution {
    pub moves: usize,
    pub is_proven: bool,
}

/// Why some moves have not been judged, or not well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caveat {
    /// No network knows the board, so a forecast is only good for comparing moves.
    Rough,
    TooLong,
    RoughAndTooLong,
    TooManyPositions,
    BoardTooLarge,
    BlindInPlay,
}

impl Caveat {
    pub(super) fn of_grading(is_rough: bool, is_too_long: bool) -> Option<Self> {
        match (is_rough, is_too_long) {
            (true, true) => Some(Self::RoughAndTooLong),
            (true, false) => Some(Self::Rough),
            (false, true) => Some(Self::TooLong),
            (false, false) => None,
        }
    }
}

/// The moves that have been judged so far, in the order of play.
#[derive(Clone, Debug, PartialEq)]
pub struct Grades {
    /// The forecast before the first move.
    pub opening: f32,
    pub moves: Vec<GradedMove>,
    /// How many moves there will be in the end.
    pub total: usize,
}

impl Grades {
    pub(super) fn new(opening: f32, total: usize) -> Self {
        Self { opening, moves: Vec::new(), total }
    }
}

impl Review {
    pub fn moves(&self) -> &[GradedMove] {
        self.grades.as_ref().map_or(&[], |grades| &grades.moves)
    }

    /// Returns the index in [`Review::moves`] of the move that was made after `made` others.
    pub fn place_of(&self, made: usize) -> Option<usize> {
        self.moves().binary_search_by_key(&made, |graded| graded.index).ok()
    }

    /// Gives a move the correction that the game as a whole calls for, in place of its own. `better` is in words.
    pub(super) fn overrule(&mut self, place: usize, better: String, correction: Correction) {
        if let Some(graded) = self.grades.as_mut().and_then(|grades| grades.moves.get_mut(place)) {
            graded.grade = graded.grade.max(Grade::Inaccuracy);
            graded.better = better;
            graded.correction = Some(correction);
        }
    }

    pub(super) fn is_rough(&self) -> bool {
        matches!(self.caveat, Some(Caveat::Rough | Caveat::RoughAndTooLong))
    }

    pub fn stages(&self) -> Option<&Stages> {
        match &self.findings {
            Findings::Slide { stages, .. } | Findings::SlideRun { stages, .. } => Some(stages),
            _ => None,
        }
    }

    pub fn luck(&self) -> Option<Luck> {
        if let Findings::Solo { luck, .. } = self.findings { luck } else { None }
    }

    /// Returns the forecast at the start and after each judged move.
    pub fn forecasts(&self) -> Vec<f32> {
        let Some(grades) = &self.grades else { return Vec::new() };
        std::iter::once(grades.opening).chain(grades.moves.iter().map(|graded| graded.forecast)).collect()
    }

    /// Returns the indices in [`Review::moves`] of the moves that are `grade` or worse, the costliest first.
    pub fn costliest(&self, grade: Grade) -> Vec<usize> {
        let moves = self.moves();
        let mut indices: Vec<usize> = (0..moves.len()).filter(|&index| moves[index].grade >= grade).collect();
        // Many wasted moves of Slide cost the same, and then the moments come first.
        let moments = self.moments();
        indices.sort_by_key(|index| !moments.contains(index));
        indices.sort_by(|&a, &b| moves[b].cost.total_cmp(&moves[a].cost));
        indices
    }

    /// Returns the habit that this player would gain most by dropping.
    pub fn habit(&self) -> Option<&HabitTally> {
        habit::costliest(&self.habits)
    }

    /// Returns the indices in [`Review::moves`] of the habit's lapses that have a reason: its example, and then the
    /// most useful.
    pub fn habit_moments(&self) -> Vec<usize> {
        let Some(habit) = self.habit() else { return Vec::new() };
        let mut places = self.by_usefulness();
        places.retain(|&place| habit.lapses.contains(&self.moves()[place].index));
        places.sort_by_key(|&place| Some(place) != self.habit_example);
        places
    }

    fn by_usefulness(&self) -> Vec<usize> {
        let moves = self.moves().iter().enumerate().filter(|(_, graded)| self.objective.rounded(graded.cost) > 0.0);
        let mut useful: Vec<(usize, f32)> =
            moves.filter_map(|(place, graded)| Some((place, usefulness(graded)?))).collect();
        // Of equals, the one nearest to the goal is the easiest to follow.
        let forecast = |place: usize| self.moves()[place].forecast;
        useful.sort_by(|a, b| b.1.total_cmp(&a.1).then(forecast(a.0).total_cmp(&forecast(b.0))));
        useful.into_iter().map(|(place, _)| place).collect()
    }

    /// Returns the indices in [`Review::moves`] of the moves that are worth studying, the most useful first. The
    /// turning point leads them.
    pub fn moments(&self) -> Vec<usize> {
        let mut moments = Vec::from_iter(self.turning_point());
        let mut useful = self.by_usefulness();
        // In Slide most slips cost the same, and those of the stage that wasted most come first.
        if let Some(worst) = self.stages().and_then(Stages::indices_of_costliest) {
            useful.sort_by_key(|&place| !worst.contains(&self.moves()[place].index));
        }
        for place in useful {
            // A chance that is missed on several moves running is one moment.
            let is_new = moments.iter().all(|chosen| chosen.abs_diff(place) >= MOVES_APART);
            if is_new && moments.len() < MOST_MOMENTS {
                moments.push(place);
            }
        }
        moments
    }

    /// Returns the moments as they are shown: in the order of play.
    pub fn moments_in_order(&self) -> Vec<usize> {
        let mut moments = self.moments();
        moments.sort_unstable();
        moments
    }
}

const MOST_MOMENTS: usize = 3;
const MOVES_APART: usize = 3;

/// Weighs a move's cost by how easily its reason is seen. A move without a reason has nothing to teach.
fn usefulness(graded: &GradedMove) -> Option<f32> {
    let correction = graded.correction.as_ref().filter(|correction| correction.reason.is_some())?;
    let ease = match correction.evidence {
        Evidence::AtOnce => 1.0,
        Evidence::NextMoves => 0.7,
        Evidence::OneMoreTile | Evidence::Shape => 0.4,
        Evidence::PlayOut => 0.2,
    };
    Some(ease * graded.cost)
}

/// A review that can be read while another thread writes it.
pub struct PartialReview(Mutex<Review>);

impl PartialReview {
    pub fn new(setup: Setup) -> Self {
        let review = Review {
            setup,
            objective: Objective::Moves,
            findings: Findings::None,
            grades: None,
            accuracy: None,
            caveat: None,
            habits: Vec::new(),
            habit_example: None,
            course: None,
            goals_left: String::new(),
        };
        Self(Mutex::new(review))
    }

    /// Locks the review. Hold the lock only briefly: the screen waits for it.
    pub fn lock(&self) -> MutexGuard<'_, Review> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn add_move(&self, graded: GradedMove) {
        if let Some(grades) = &mut self.lock().grades {
            grades.moves.push(graded);
        }
    }
}

/// How well a game was played: from 0, for moves no better than chance, to 100, for the coach's own.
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
    /// The luck in the unit of the objective. More is better, even where the unit is turns.
    pub amount: f32,
    /// The luck in standard deviations.
    pub deviations: f32,
}
