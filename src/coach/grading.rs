//! Grading: the verdict on a move, the better move that corrects it, and the review of a game of chance, which compares
//! each move with the coach's own and measures the player's luck.

use serde::Serialize;

use super::review::{HardestBlow, Luck};
use super::{
    Accuracy, Caveat, Evaluate, Findings, Grades, JobHandle, Objective, PartialReview, Rated, SearchDepth, Standing,
    best,
};
use crate::engine::{Game, Pos, Report, Round, Rules, Seed, Status, Tile};
use crate::games::drop::versus::Match;
use crate::games::lessons::{Idea, NumberedLesson};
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

    /// Grades a loss that is given in multiples of [`Evaluate::error_threshold`].
    fn of_loss(thresholds: f32) -> Self {
        match thresholds {
            4.0.. => Self::Blunder,
            2.0.. => Self::Mistake,
            1.0.. => Self::Inaccuracy,
            _ => Self::Good,
        }
    }
}

/// The coach's verdict on one move.
#[derive(Clone, Debug, PartialEq)]
pub struct GradedMove {
    /// The number of moves made before this one.
    pub index: usize,
    /// The move's number as the player counts.
    pub turn: u32,
    pub choice: Move,
    /// The move in words.
    pub played: String,
    pub grade: Grade,
    /// What the move is expected to have cost, in the unit of the [`Objective`].
    pub loss: f32,
    /// The forecast after the move, in the same unit.
    pub forecast: f32,
    /// The better move, if this one is worse than good.
    pub correction: Option<Correction>,
    /// The better move in words.
    pub better: String,
}

impl GradedMove {
    /// Returns the verdict on a faultless move, made in `before` after `index` others.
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

    /// Returns the lesson that teaches what the move missed.
    pub fn lesson(&self, game: Game) -> Option<NumberedLesson> {
        lessons::teaching(game, self.correction.as_ref()?.reason.as_ref()?.idea?)
    }
}

/// A move and what follows it, for the review to play out.
#[derive(Clone, Debug, PartialEq)]
pub struct Variation {
    /// The move itself, and then the moves that show what it leads to.
    pub moves: Vec<Move>,
    /// The cells that the reason is about, in the position before the move.
    pub cells: Vec<Pos>,
}

impl Variation {
    pub fn new(moves: &[impl Into<Move> + Copy], cells: Vec<Pos>) -> Self {
        Self { moves: moves.iter().map(|&choice| choice.into()).collect(), cells }
    }

    /// Makes a variation of one move, with no cells marked.
    pub fn of(choice: impl Into<Move>) -> Self {
        Self { moves: vec![choice.into()], cells: Vec::new() }
    }
}

/// What the player's move does, and what the better one does instead. Both are clauses without a subject.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    pub fault: String,
    pub merit: String,
    pub idea: Option<Idea>,
}

impl Reason {
    pub fn new(fault: impl Into<String>, merit: impl Into<String>, idea: Option<Idea>) -> Self {
        Self { fault: fault.into(), merit: merit.into(), idea }
    }
}

/// A better move than the player's, and the difference between the two.
#[derive(Clone, Debug, PartialEq)]
pub struct Correction {
    pub own: Variation,
    pub better: Variation,
    /// `None` if there is no simple reason.
    pub reason: Option<Reason>,
    /// The tiles, not yet on show, with which the last moves of a variation are made.
    pub supposed: Vec<Tile>,
}

impl Correction {
    pub fn new(own: impl Into<Move>, better: impl Into<Move>, reason: Option<Reason>) -> Self {
        Self { own: Variation::of(own), better: Variation::of(better), reason, supposed: Vec::new() }
    }

    /// Returns the better move.
    pub fn choice(&self) -> Move {
        self.better.moves[0]
    }
}

/// Only this many moves are graded, the last of the game. The coach's own game stops here too.
const MOST_TURNS: usize = 2000;

/// With fewer error thresholds than this left to lose, a game is lost whatever the move.
const LOST: f32 = 4.0;

/// Judges the moves of one game.
pub struct Grader {
    objective: Objective,
    error_threshold: f32,
}

impl Grader {
    /// Makes a grader for the game that was dealt as `start`.
    pub fn new<G: Evaluate>(start: &G) -> Self {
        Self { objective: start.objective(), error_threshold: start.error_threshold() }
    }

    pub fn grade<G: Evaluate>(&self, game: &G, index: usize, choice: G::Move) -> Option<GradedMove> {
        let rated = game.rate(SearchDepth::Full, Some(choice));
        let top = best(&rated)?;
        let own = rated.iter().find(|rated| rated.choice == choice)?;
        let mut graded = GradedMove::best(game, index, choice, self.objective.forecast(game, own.value));
        graded.loss = top.value - own.value;
        if graded.loss > self.error_threshold / 100.0 {
            let noise = (top.noise * top.noise + own.noise * own.noise).sqrt();
            // Only what is beyond the error of the sampling counts towards the grade.
            graded.grade = Grade::of_loss((graded.loss - noise) / self.error_threshold);
        }
        if game.can_be_lost() && top.value - self.objective.at_the_end() < LOST * self.error_threshold {
            graded.grade = graded.grade.min(Grade::Inaccuracy);
        }
        if graded.grade > Grade::Good {
            graded.correct(game, top.choice, game.contrast(choice, top.choice));
        }
        Some(graded)
    }

    /// Returns what a move earns towards accuracy, and the most that it could earn. A move that loses as much as one
    /// picked at random earns nothing, and one with little at stake counts for little.
    fn credit<G: Evaluate>(&self, game: &G, loss: f32) -> (f32, f32) {
        let rated = game.rate(G::GLANCE, None);
        let top = best(&rated).map_or(0.0, |top| top.value);
        let losses = rated.iter().map(|Rated { value, .. }| (top - value).min(4.0 * self.error_threshold));
        let typical = losses.sum::<f32>() / rated.len().max(1) as f32 + self.error_threshold / 20.0;
        let weight = typical.max(loss).min(self.error_threshold);
        (weight * (1.0 - loss / typical).max(0.0), weight)
    }
}

/// Reviews a game of chance for one player.
pub fn review_solo<G: Evaluate>(round: &Round<G>, job: &JobHandle, review: &PartialReview) {
    let result = Standing::of(round.state());
    review.lock().findings = Findings::Solo { result, luck: None };
    let first = round.steps().len().saturating_sub(MOST_TURNS);
    let opening = start_grading(round, first, round.steps().len() - first, review);
    if round.start().model().is_none() {
        review.lock().caveat = Some(Caveat::Rough);
    }
    let mut luck = LuckMeter::default();
    let moves = first..round.steps().len();
    let measure_luck = |before: &G, choice, after: &G| luck.add(before, choice, after);
    let Some(accuracy) = grade_moves(round, moves, job, review, measure_luck) else { return };
    let mut review = review.lock();
    review.accuracy = Some(accuracy);
    review.findings = Findings::Solo { result, luck: Some(luck.reading(opening, round.state())) };
}

/// Reviews the first player's side of a match.
pub fn review_match(round: &Round<Match>, job: &JobHandle, review: &PartialReview) {
    let end = round.state();
    review.lock().findings =
        Findings::Match { opponent: end.opponent(), result: Standing::of(end), hardest_blow: hardest_blow(round) };
    let first = round.steps().len().saturating_sub(MOST_TURNS).next_multiple_of(2);
    let own_moves = (first..round.steps().len()).step_by(2);
    start_grading(round, first, own_moves.len(), review);
    let accuracy = grade_moves(round, own_moves, job, review, |_, _, _| {});
    review.lock().accuracy = accuracy;
}

fn hardest_blow(round: &Round<Match>) -> Option<HardestBlow> {
    let other_sides_steps = round.steps().iter().skip(1).step_by(2);
    let (after_turn, step) = (1..).zip(other_sides_steps).max_by_key(|(_, step)| step.report.points)?;
    let Report { chain, points, .. } = step.report;
    (chain > 1).then_some(HardestBlow { after_turn, chain, points })
}

/// Prepares a review for `total` grades from the move at index `first`, and returns the forecast before that move.
fn start_grading<G: Evaluate>(round: &Round<G>, first: usize, total: usize, review: &PartialReview) -> f32 {
    let objective = round.start().objective();
    let game = round.state_at(first);
    let opening = best(&game.rate(SearchDepth::Full, None)).map_or(0.0, |top| objective.forecast(&game, top.value));
    let mut review = review.lock();
    review.objective = objective;
    review.grades = Some(Grades::new(opening, total));
    review.caveat = (first > 0).then_some(Caveat::TooLong);
    opening
}

/// Adds the grades of the moves at `indices`, and shows each to `observe` with the positions before and after it.
/// Returns their accuracy, unless the job was cancelled.
fn grade_moves<G: Evaluate>(
    round: &Round<G>,
    indices: impl ExactSizeIterator<Item = usize>,
    job: &JobHandle,
    review: &PartialReview,
    mut observe: impl FnMut(&G, G::Move, &G),
) -> Option<Accuracy> {
    let grader = Grader::new(round.start());
    let total = indices.len();
    let mut earned = 0.0;
    let mut possible = 0.0;
    for (done, index) in indices.enumerate() {
        if job.is_cancelled() {
            return None;
        }
        let before = round.state_at(index);
        let choice = round.steps()[index].choice;
        let Some(mut graded) = grader.grade(&before, index, choice) else { break };
        let Some((after, _)) = before.after(choice) else { break };
        if after.status() != Status::Playing {
            graded.forecast = grader.objective.forecast(&after, grader.objective.at_the_end());
        }
        let (credit, most) = grader.credit(&before, graded.loss);
        earned += credit;
        possible += most;
        observe(&before, choice, &after);
        review.add_move(graded);
        job.report(done, total);
    }
    Some(Accuracy::of(earned, possible))
}

/// Lets the coach play a game to its end. Where it could go on for ever, it stops after `players_moves`.
pub fn play_own_game<G: Evaluate>(mut game: G, players_moves: usize, job: &JobHandle) -> Standing {
    let is_endless = matches!(game.objective(), Objective::Life | Objective::Room);
    let most_turns = if is_endless { MOST_TURNS.min(players_moves) } else { MOST_TURNS };
    while game.status() == Status::Playing && (game.turns() as usize) < most_turns && !job.is_cancelled() {
        let Some(top) = best(&game.rate(SearchDepth::Full, None)) else { break };
        let Some((next, _)) = game.after(top.choice) else { break };
        game = next;
    }
    Standing::of(&game)
}

/// How many other deals of the hidden tiles each move is tried with, to measure luck.
const FUTURES: u64 = 6;

/// Measures luck: after each move, it compares the tiles that came with others that might have.
#[derive(Default)]
struct LuckMeter {
    total: f32,
    variance: f32,
}

impl LuckMeter {
    fn add<G: Evaluate>(&mut self, before: &G, choice: G::Move, after: &G) {
        // Each move has futures of its own, or their errors would add up rather than cancel.
        let seeds = (0..FUTURES).map(|nth| Seed(FUTURES * u64::from(before.turns()) + nth));
        let others: Vec<f32> = seeds
            .filter_map(|seed| before.with_future(seed).after(choice))
            .map(|(other, _)| expected_total(&other))
            .collect();
        let mean = others.iter().sum::<f32>() / FUTURES as f32;
        self.total += expected_total(after) - mean;
        self.variance += others.iter().map(|other| (other - mean) * (other - mean)).sum::<f32>() / (FUTURES - 1) as f32;
    }

    /// Returns the luck of the whole game. `opening` is the first forecast.
    fn reading<G: Evaluate>(&self, opening: f32, end: &G) -> Luck {
        // The coach would have made more of the same luck, so the player's share goes by the result.
        let share = match end.objective() {
            Objective::Points => (end.score() as f32 / (opening + self.total).max(opening / 2.0).max(1.0)).min(1.0),
            _ => 1.0,
        };
        Luck { amount: share * self.total, deviations: self.total / self.variance.sqrt().max(f32::EPSILON) }
    }
}

/// Returns what a game has earned plus what a quick search expects of it.
fn expected_total<G: Evaluate>(game: &G) -> f32 {
    let objective = game.objective();
    let rated = if game.status() == Status::Playing { best(&game.rate(G::GLANCE, None)) } else { None };
    objective.banked(game) + rated.map_or(objective.at_the_end(), |rated| rated.value)
}
