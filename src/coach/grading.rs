//! The review of a game of chance: each move against the coach's own.

use super::evaluate::Rated;
use super::luck::LuckMeter;
use super::review::HardestBlow;
use super::{
    Accuracy, Caveat, Evaluate, Findings, Grade, GradedMove, Grades, JobHandle, Objective, PartialReview, SearchDepth,
    Standing, best,
};
use crate::engine::{Report, Round, Status};
use crate::games::drop::versus::Match;

/// Only the last moves of a very long game are weighed, and the coach's own game stops here too.
const MOST_TURNS: usize = 2000;

/// With fewer slips than this left to lose, a game is lost whatever the move.
const LOST: f32 = 4.0;

/// Judges the moves of one game.
pub struct Grader {
    objective: Objective,
    error_threshold: f32,
}

impl Grader {
    /// `start` is the game as it was dealt.
    pub fn new<G: Evaluate>(start: &G) -> Self {
        Self { objective: start.objective(), error_threshold: start.error_threshold() }
    }

    pub fn grade<G: Evaluate>(&self, game: &G, index: usize, choice: G::Move) -> Option<GradedMove> {
        let rated = game.rate(SearchDepth::Full, Some(choice));
        let (top, own) = (best(&rated)?, rated.iter().find(|rated| rated.choice == choice)?);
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

    /// What a move earns towards accuracy, and the most that it could. A move that loses as much as one picked at
    /// random earns nothing, and one with little at stake counts for little.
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
    let Some(accuracy) =
        grade_moves(round, moves, job, review, |before, choice, after| luck.add(before, choice, after))
    else {
        return;
    };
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
        let (Some(mut graded), Some((after, _))) = (grader.grade(&before, index, choice), before.after(choice)) else {
            break;
        };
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
        let Some((next, _)) = best(&game.rate(SearchDepth::Full, None)).and_then(|top| game.after(top.choice)) else {
            break;
        };
        game = next;
    }
    Standing::of(&game)
}
