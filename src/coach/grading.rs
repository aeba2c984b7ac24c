//! The review of a game of chance: each move against the coach's own.

use super::evaluate::Rated;
use super::luck::LuckMeter;
use super::{Accuracy, Evaluate, Grade, GradedMove, JobHandle, Objective, PartialReview, SearchDepth, best};
use crate::engine::{Mover, Report, Round, Status};

/// Only the last moves of a very long game are weighed, and the coach's own game stops here too.
const MOST_TURNS: usize = 2000;
/// A loss counts towards a grade only beyond this many standard errors of the sampling.
const DOUBT: f32 = 1.0;
/// With fewer slips than this left to lose, a game is lost whatever the move.
const LOST: f32 = 4.0;
const ROUGH: &str = "Here the coach goes by rules of thumb, so its figures are rough.";
const TOO_LONG: &str = "Only the last 2,000 moves are judged.";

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

    pub fn grade<G: Evaluate>(&self, game: &G, index: usize, choice: G::Move) -> Option<GradedMove<G::Move>> {
        let rated = game.rate(SearchDepth::Full, Some(choice));
        let (top, own) = (best(&rated)?, rated.iter().find(|rated| rated.choice == choice)?);
        let mut graded = GradedMove::best(game, index, choice, self.objective.forecast(game, own.value));
        graded.loss = top.value - own.value;
        if graded.loss > self.error_threshold / 100.0 {
            let noise = (top.noise * top.noise + own.noise * own.noise).sqrt();
            graded.grade = Grade::of_loss((graded.loss - DOUBT * noise) / self.error_threshold);
        }
        if game.can_be_lost() && top.value - self.objective.at_the_end() < LOST * self.error_threshold {
            graded.grade = graded.grade.min(Grade::Inaccuracy);
        }
        if graded.grade > Grade::Good {
            graded.correct(game, game.contrast(choice, top.choice));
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

/// The other side's best move in a match, which the grades of the player's own do not show.
fn hardest_blow<G: Evaluate>(round: &Round<G>) -> Option<String> {
    let other = round.state().opposite()?;
    let (turn, step) = (1..).zip(round.steps().iter().skip(1).step_by(2)).max_by_key(|(_, step)| step.report.points)?;
    let Report { chain, points, .. } = step.report;
    (chain > 1).then(|| format!("{} hit hardest after move {turn}: a chain of {chain} for +{points}", other.name()))
}

pub fn review<G: Evaluate>(round: &Round<G>, job: &JobHandle, draft: &PartialReview<G::Move>) {
    let steps = round.steps();
    let first = steps.len().saturating_sub(MOST_TURNS);
    let (grader, mut game) = (Grader::new(&round.state_at(0)), round.state_at(first));
    let opening =
        best(&game.rate(SearchDepth::Full, None)).map_or(0.0, |top| grader.objective.forecast(&game, top.value));
    let is_match = game.opposite().is_some();
    let is_between_friends = round.state_at(steps.len().min(1)).mover() == Mover::Friend;
    let mut review = draft.lock();
    review
        .comparison
        .insert(0, format!("{}{}", if is_between_friends { "" } else { "You: " }, round.state().standing()));
    review.comparison.extend(hardest_blow(round));
    review.objective = grader.objective;
    review.is_rough = game.model().is_none() && !is_match;
    review.caveat = review.is_rough.then_some(ROUGH).or((first > 0).then_some(TOO_LONG));
    review.to_judge = if is_match { round.state().turns() as usize } else { steps.len() - first };
    review.opening = opening;
    drop(review);

    let (mut earned, mut possible, mut luck) = (0.0, 0.0, LuckMeter::default());
    for (index, step) in steps.iter().enumerate().skip(first) {
        if job.is_cancelled() {
            return;
        }
        if game.mover() != Mover::Player {
            game = round.state_at(index + 1);
            continue;
        }
        let Some((mut graded, (next, _))) = grader.grade(&game, index, step.choice).zip(game.after(step.choice)) else {
            break;
        };
        if next.status() != Status::Playing {
            graded.forecast = grader.objective.forecast(&next, grader.objective.at_the_end());
        }
        let (credit, most) = grader.credit(&game, graded.loss);
        earned += credit;
        possible += most;
        if !is_match {
            luck.add(&game, step.choice, &next);
        }
        draft.lock().moves.push(graded);
        job.report(index - first, steps.len() - first);
        game = next;
    }
    let mut review = draft.lock();
    review.accuracy = Some(Accuracy::of(earned, possible));
    review.luck = (!is_match).then(|| luck.reading(opening, round.state()));
}

/// How the coach does on the same deal. Where it could go on for ever, it plays as long as the player did.
pub fn rival<G: Evaluate>(round: &Round<G>, job: &JobHandle) -> String {
    let mut game = round.state_at(0);
    let is_endless = matches!(game.objective(), Objective::Life | Objective::Room);
    let most_turns = if is_endless { MOST_TURNS.min(round.steps().len()) } else { MOST_TURNS };
    while game.status() == Status::Playing && (game.turns() as usize) < most_turns && !job.is_cancelled() {
        let Some((next, _)) = best(&game.rate(SearchDepth::Full, None)).and_then(|top| game.after(top.choice)) else {
            break;
        };
        game = next;
    }
    let unfinished = if game.status() == Status::Playing { ", and still going" } else { "" };
    format!("Coach on this seed: {}{unfinished}", game.standing())
}
