//! Grading: the verdict on a move, and the review of a game of chance, which compares each move with the coach's own.

use std::collections::HashMap;

use serde::Serialize;

use super::correction::simplest;
use super::evaluate::{expected_total, glance};
use super::luck::LuckMeter;
use super::versus::{Attack, last_answer};
use super::{
    Accuracy, Caveat, Correction, Course, Evaluate, Evidence, Findings, Grades, JobHandle, Objective, PartialReview,
    Rated, SearchDepth, Standing, best, for_each_number, habit,
};
use crate::engine::{Game, Round, Rules, Status, TurnOrder};
use crate::games::drop::versus::Match;
use crate::games::lessons::{self, NumberedLesson};
use crate::games::{GameState, Move, Seat};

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
    /// What the move would have cost the coach, in the unit of the [`Objective`].
    pub loss: f32,
    /// What it cost a player of this one's strength, in the same unit.
    pub cost: f32,
    /// Whether it loses the game with the tiles on show, and the better move does not. No figure does that justice.
    pub is_fatal: bool,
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
            cost: 0.0,
            is_fatal: false,
            forecast,
            correction: None,
            better: String::new(),
        }
    }

    /// Sets a loss that is counted, and so is the same for every player.
    pub(super) fn loses_exactly(&mut self, moves: usize) {
        self.loss = moves as f32;
        self.cost = self.loss;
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

/// Only this many moves are graded, the last of the game. The coach's own game stops here too.
const MOST_TURNS: usize = 2000;

/// A move that costs these shares of what one picked at random usually does is an inaccuracy, and a mistake.
const INACCURACY: f32 = 0.35;
const MISTAKE: f32 = 0.8;
/// What a move picked at random usually loses, in error thresholds.
const RANDOM_LOSS: f32 = 1.5;
/// The same in a game of survival, which has many moves of which few matter.
const RANDOM_LOSS_OF_LIFE: f32 = 2.0;
/// A loss of this many error thresholds is a blunder.
const BLUNDER: f32 = 4.0;
/// The moves are graded this many at a time, on all cores, so that a review fills in order.
const BATCH: usize = 16;

/// Judges the moves of one game.
pub struct Grader {
    objective: Objective,
    error_threshold: f32,
    /// How much of what the coach would make of an advantage this player makes of it.
    strength: f32,
}

/// What a move earns towards accuracy, and the most that it could earn.
#[derive(Clone, Copy)]
struct Credit {
    earned: f32,
    possible: f32,
}

impl Grader {
    pub fn new<G: Evaluate>(round: &Round<G>) -> Self {
        let start = round.start();
        let objective = start.objective();
        let strength = round.state().strength(expected_total(start));
        Self { objective, error_threshold: start.error_threshold(), strength }
    }

    pub fn grade<G: Evaluate>(&self, game: &G, index: usize, choice: G::Move) -> Option<GradedMove> {
        let mut rated = game.rate(SearchDepth::Full, Some(choice));
        let own = *rated.iter().find(|rated| rated.choice == choice)?;
        rated.sort_by(|a, b| b.value.total_cmp(&a.value));
        let top = rated[0];
        let mut graded = GradedMove::best(game, index, choice, self.objective.forecast(game, own.value));
        graded.loss = top.value - own.value;
        graded.cost = self.strength * sure_loss(top, own);
        graded.grade = if self.is_negligible(graded.loss) { Grade::Best } else { self.grade_of(graded.cost) };
        let ends_needlessly = loses(game, &[choice.into()]) && !loses(game, &[top.choice.into()]);
        if graded.grade > Grade::Good || (graded.grade == Grade::Good && ends_needlessly) {
            let is_good = |other: &&Rated<G::Move>| {
                self.grade_of(self.strength * sure_loss(top, **other)) == Grade::Good
                    && 2.0 * (top.value - other.value) < graded.loss
            };
            let good: Vec<G::Move> = rated.iter().filter(is_good).map(|other| other.choice).collect();
            let (better, correction) = simplest(game, choice, &good)?;
            graded.cost = self.cost(game, choice, better, sure_loss(top, own));
            let is_in_sight = correction.evidence != Evidence::PlayOut;
            graded.is_fatal = ends_needlessly
                || (is_in_sight && loses(game, &correction.own.moves) && !loses(game, &correction.better.moves));
            graded.grade = self.grade_of(graded.cost).max(if graded.is_fatal { Grade::Mistake } else { Grade::Good });
            graded.correct(game, better, correction);
        }
        Some(graded)
    }

    /// Returns what a move earns towards accuracy. `glance` rates the moves that were on offer.
    fn credit<M: Copy>(&self, graded: &GradedMove, glance: &[Rated<M>]) -> Credit {
        let typical_loss = self.typical_loss(glance);
        // A move that loses as much as one picked at random earns nothing, and one with little at stake counts for
        // little.
        let possible = typical_loss.max(graded.loss).min(self.error_threshold);
        let earned = possible * (1.0 - graded.loss / typical_loss).max(0.0);
        Credit { earned, possible }
    }

    pub fn is_best<G: Evaluate>(&self, game: &G, choice: G::Move) -> bool {
        let rated = game.rate(SearchDepth::Full, Some(choice));
        let own = rated.iter().find(|rated| rated.choice == choice).copied();
        best(&rated).zip(own).is_some_and(|(top, own)| self.is_negligible(top.value - own.value))
    }

    fn is_negligible(&self, loss: f32) -> bool {
        loss <= self.error_threshold / 100.0
    }

    /// Grades a cost as it is printed, on one scale for the whole game.
    fn grade_of(&self, cost: f32) -> Grade {
        let thresholds = self.objective.rounded(cost) as f32 / (self.strength * self.error_threshold);
        let random_loss = if self.objective == Objective::Life { RANDOM_LOSS_OF_LIFE } else { RANDOM_LOSS };
        if thresholds >= BLUNDER {
            Grade::Blunder
        } else if thresholds >= MISTAKE * random_loss {
            Grade::Mistake
        } else if thresholds >= INACCURACY * random_loss {
            Grade::Inaccuracy
        } else {
            Grade::Good
        }
    }

    /// Returns what a move picked at random would lose.
    fn typical_loss<M: Copy>(&self, rated: &[Rated<M>]) -> f32 {
        let top = best(rated).map_or(0.0, |top| top.value);
        let losses = rated.iter().map(|Rated { value, .. }| (top - value).min(4.0 * self.error_threshold));
        losses.sum::<f32>() / rated.len().max(1) as f32 + self.error_threshold / 20.0
    }

    /// Converts the coach's loss to this player's. Points that the better move earns at once are anyone's.
    fn cost<G: Evaluate>(&self, game: &G, own: G::Move, better: G::Move, loss: f32) -> f32 {
        let points =
            |choice| game.without_hidden_tiles(&[]).after(choice).map_or(0.0, |(_, report)| report.points as f32);
        let at_once =
            if self.objective == Objective::Points { (points(better) - points(own)).min(loss).max(0.0) } else { 0.0 };
        at_once + self.strength * (loss - at_once)
    }
}

/// Whether these moves end the game before its time, with no more than the tiles on show.
fn loses<G: Evaluate>(game: &G, moves: &[Move]) -> bool {
    let play = |game: G, &choice: &Move| Some(game.after(choice.try_into().ok()?)?.0);
    (game.can_be_lost() || game.objective() == Objective::Chance)
        && moves.iter().try_fold(game.without_hidden_tiles(&[]), play).is_some_and(|end| end.status() == Status::Over)
}

/// Returns the part of a move's loss that is beyond the error of the sampling.
fn sure_loss<M>(top: Rated<M>, own: Rated<M>) -> f32 {
    (top.value - own.value - (top.noise * top.noise + own.noise * own.noise).sqrt()).max(0.0)
}

/// Reviews a game of chance for one player.
pub fn review_solo<G: Evaluate>(round: &Round<G>, job: &JobHandle, review: &PartialReview) {
    let result = Standing::of(round.state());
    review.lock().findings = Findings::Solo { result, luck: None };
    let Some(luck) = grade_moves(round, TurnOrder::SOLO, job, review) else { return };
    let mut review = review.lock();
    let opening = review.grades.as_ref().map_or(0.0, |grades| grades.opening);
    review.findings = Findings::Solo { result, luck: Some(luck.reading(opening, round.state())) };
    review.course = Course::of(round, &review);
    habit::set_example(round, &mut review);
}

/// Reviews the first player's side of a match.
pub fn review_match(round: &Round<Match>, job: &JobHandle, review: &PartialReview) {
    let end = round.state();
    let opponent = end.opponent();
    let winning_attack = Attack::winning(round);
    review.lock().findings = Findings::Match { opponent, result: Standing::of(end), winning_attack };
    if grade_moves(round, opponent.turn_order(), job, review).is_none() {
        return;
    }
    let lost_to = winning_attack.filter(|attack| attack.seat == Seat::Second);
    let answer = lost_to.and_then(|attack| last_answer(round, attack));
    let mut review = review.lock();
    review.course = if lost_to.is_some() { Some(Course::Overwhelmed) } else { Course::of(round, &review) };
    if let Some((index, better, correction)) = answer
        && let Some(place) = review.place_of(index)
    {
        review.overrule(place, end.describe(better), correction);
        review.course = Some(Course::Unanswered { place });
    }
    habit::set_example(round, &mut review);
}

/// Prepares a review for `total` grades from the move at index `first`.
fn start_grading<G: Evaluate>(round: &Round<G>, first: usize, total: usize, review: &PartialReview) {
    let objective = round.start().objective();
    let game = round.state_at(first);
    let opening = best(&game.rate(SearchDepth::Full, None)).map_or(0.0, |top| objective.forecast(&game, top.value));
    let is_rough = objective != Objective::Chance && game.model().is_none();
    let mut review = review.lock();
    review.objective = objective;
    review.grades = Some(Grades::new(opening, total));
    review.caveat = Caveat::of_grading(is_rough, first > 1);
}

/// Fills a review with the habits, grades and accuracy of the player's own moves. Returns the luck
/// of a game for one, unless the job was cancelled.
fn grade_moves<G: Evaluate>(
    round: &Round<G>,
    order: TurnOrder,
    job: &JobHandle,
    review: &PartialReview,
) -> Option<LuckMeter> {
    let first = order.next_own(round.steps().len().saturating_sub(MOST_TURNS)).min(round.steps().len());
    let total = (first..round.steps().len()).step_by(order.players).len();
    start_grading(round, first, total, review);
    let grader = Grader::new(round);
    let judge = |(index, before, choice): &(usize, G, G::Move)| {
        if job.is_cancelled() {
            return None;
        }
        let mut graded = grader.grade(before, *index, *choice)?;
        let (after, _) = before.after(*choice)?;
        if after.status() != Status::Playing {
            graded.forecast = grader.objective.forecast(&after, after.final_rating());
        }
        if order != TurnOrder::SOLO {
            return Some((graded, (*index, glance(before)), LuckMeter::default()));
        }
        // Luck needs a glance at the next position, which then serves the next move as well.
        let next = glance(&after);
        let luck = LuckMeter::of_move(before, *choice, &after, &next);
        Some((graded, (index + 1, next), luck))
    };
    let mut glances = HashMap::from([(first, glance(&round.state_at(first)))]);
    let mut earned = 0.0;
    let mut possible = 0.0;
    let mut luck = LuckMeter::default();
    let mut positions = round.positions(first).step_by(order.players);
    for done in (0..total).step_by(BATCH) {
        job.report(done, total);
        let batch: Vec<_> = positions.by_ref().take(BATCH).collect();
        for verdict in for_each_number(batch.len() as u64, |nth| judge(&batch[nth as usize])) {
            let (graded, (index, rated), luck_of_move) = verdict?;
            glances.insert(index, rated);
            let credit = grader.credit(&graded, glances.get(&graded.index)?);
            earned += credit.earned;
            possible += credit.possible;
            luck.add(luck_of_move);
            review.add_move(graded);
        }
    }
    let best_moves: Vec<usize> =
        review.lock().moves().iter().filter(|graded| graded.grade == Grade::Best).map(|graded| graded.index).collect();
    let known_glance = |index, _: &G| glances.get(&index).cloned().unwrap_or_default();
    let habits = habit::tally(round, order, &known_glance, &|index, _, _| best_moves.contains(&index));
    let mut review = review.lock();
    review.habits = habits;
    review.accuracy = Some(Accuracy::of(earned, possible));
    Some(luck)
}

/// Lets the coach play a game to its end, and returns its moves. It stops where the `player` did if it could go on for
/// ever, or if the player has not finished.
pub fn play_own_game<G: Evaluate>(mut game: G, player: &Round<GameState>, job: &JobHandle) -> Vec<Move> {
    let is_endless = matches!(game.objective(), Objective::Life | Objective::Room);
    let stops_early = is_endless || player.state().status() == Status::Playing;
    let most_turns = if stops_early { MOST_TURNS.min(player.steps().len()) } else { MOST_TURNS };
    let mut moves = Vec::new();
    while game.status() == Status::Playing && moves.len() < most_turns && !job.is_cancelled() {
        let Some(top) = best(&game.rate(SearchDepth::Full, None)) else { break };
        let Some((next, _)) = game.after(top.choice) else { break };
        moves.push(top.choice.into());
        game = next;
    }
    moves
}
