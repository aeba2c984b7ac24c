//! Reviews of Slide: the stages, the shortest solution and, on a small board, each move.

use std::time::Duration;

use super::method::{finish, next_step};
use crate::coach::review::BestSolution;
use crate::coach::solver::{self, Solution, TABLE_SIZE, fewest_for_line};
use crate::coach::stages::Stages;
use crate::coach::{
    Accuracy, Caveat, Coach, Correction, Evidence, Findings, Grade, GradedMove, Grades, JobHandle, Limit,
    PartialReview, Reason, Variation,
};
use crate::engine::text::counted;
use crate::engine::{Board, Direction, Round, Rules, Status};
use crate::games::slide::{BlindGame, Push, Region, SlideGame, SlideRun, is_home};

/// The solver's time for one board.
const REVIEW_TIME: Duration = Duration::from_secs(1);
/// However many boards a run has, together they get no more time than this many single boards.
const BOARDS_OF_TIME: u32 = 4;
/// A review grades this many moves, the last of the game.
const MOST_GRADED: usize = 1000;

pub fn review_classic(round: &Round<SlideGame>, coach: &Coach, job: &JobHandle, review: &PartialReview) {
    sum_up(round, round.state(), coach, job, review);
    let size = round.state().board().size();
    if size == TABLE_SIZE || size.cells() <= 9 {
        grade_moves(round, coach, job, review);
    } else {
        review.lock().caveat = Some(Caveat::BoardTooLarge);
    }
}

/// Reviews a blind solve as the same moves with the tiles in sight, up to the first time that they solve the board.
pub fn review_blind(round: &Round<BlindGame>, coach: &Coach, job: &JobHandle, review: &PartialReview) {
    if round.state().status() == Status::Playing {
        review.lock().caveat = Some(Caveat::BlindInPlay);
        return;
    }
    let sighted = round.replayed_from(round.start().game().clone());
    sum_up(&sighted, round.state().game(), coach, job, review);
}

/// Reviews Relay or Series, with each board as a stage.
pub fn review_run(round: &Round<SlideRun>, coach: &Coach, job: &JobHandle, review: &PartialReview) {
    let run = round.state();
    let boards = run.boards();
    review.lock().findings = Findings::SlideRun { moves: run.turns(), fewest: None, stages: Stages::default() };
    let time = REVIEW_TIME.min(REVIEW_TIME * BOARDS_OF_TIME / boards.len() as u32);
    let stages = Stages::of(round, run.splits(), |index, _| {
        job.report(index, boards.len());
        (!job.is_cancelled()).then(|| solve(&boards[index], time, coach, job).moves.len())
    });
    let fewest: u32 = stages.all.iter().map(|stage| stage.fewest).sum();
    let spent: u32 = stages.all.iter().map(|stage| stage.moves).sum();
    let mut review = review.lock();
    review.accuracy = Some(Accuracy::of(fewest as f32, spent.max(1) as f32));
    review.findings =
        Findings::SlideRun { moves: run.turns(), fewest: (run.status() == Status::Won).then_some(fewest), stages };
}

fn solve(board: &Board, time: Duration, coach: &Coach, job: &JobHandle) -> Solution {
    let tables = if board.size() == TABLE_SIZE { coach.tables.wait() } else { None };
    solver::solve(board, tables, Limit::new(time, job))
}

/// Finds the stages of `round`, and compares the game that ended in `end` with the shortest solution.
fn sum_up(round: &Round<SlideGame>, end: &SlideGame, coach: &Coach, job: &JobHandle, review: &PartialReview) {
    let moves = end.turns();
    let is_solved = end.status() == Status::Won;
    let mut stages = if end.is_puzzle() { Stages::default() } else { stages(round, job) };
    review.lock().findings = Findings::Slide { moves, is_solved, best: None, stages: stages.clone() };

    let from_start = solve(round.start().board(), REVIEW_TIME, coach, job);
    let left = solve(end.board(), REVIEW_TIME, coach, job).moves.len();
    let fewest = from_start.moves.len().min(moves as usize + left);
    stages.extra_moves = is_solved.then(|| moves - fewest as u32);
    let best = Some(BestSolution { moves: fewest, is_proven: from_start.optimal });
    let mut review = review.lock();
    review.findings = Findings::Slide { moves, is_solved, best, stages };
    review.accuracy = Some(Accuracy::of(fewest.saturating_sub(left) as f32, moves.max(1) as f32));
}

/// Returns the stages of one board, each with the fewest moves that would have done it.
pub(super) fn stages(round: &Round<SlideGame>, job: &JobHandle) -> Stages {
    let end = round.state();
    Stages::of(round, end.splits(), |index, start| {
        let board = start.board();
        let earlier = index.checked_sub(1).and_then(|before| end.line_of_split(before));
        let region = earlier.map_or(Region::whole(board.size()), |line| line.rest());
        // The player has broken a finished line up again, and so is not going by stages.
        if board.size().positions().any(|pos| !region.contains(pos) && !is_home(board, pos)) {
            return None;
        }
        match end.line_of_split(index) {
            Some(line) => fewest_for_line(board, line, Limit::new(Limit::LONGEST, job)),
            None => finish::<5>(board, region).map(|moves| moves.len()),
        }
    })
}

/// Grades each move by the distance to the goal before and after it.
fn grade_moves(round: &Round<SlideGame>, coach: &Coach, job: &JobHandle, review: &PartialReview) {
    let steps = round.steps();
    let first = steps.len().saturating_sub(MOST_GRADED);
    let mut game = round.state_at(first);
    let mut before = solve(game.board(), REVIEW_TIME, coach, job);
    review.lock().grades = Some(Grades::new(before.moves.len() as f32, steps.len() - first));
    for (index, step) in steps.iter().enumerate().skip(first) {
        if job.is_cancelled() {
            return;
        }
        let Some((next, _)) = game.after(step.choice) else { return };
        let after = match before.moves.strip_prefix(&single_moves(step.choice)[..]) {
            Some(rest) if before.optimal => Solution { moves: rest.to_vec(), ..before },
            _ => solve(next.board(), REVIEW_TIME, coach, job),
        };
        let takes_back = index > 0 && steps[index - 1].choice.direction == step.choice.direction.opposite();
        review.add_move(grade(&game, index, step.choice, takes_back, [&before, &after]));
        job.report(index - first, steps.len() - first);
        game = next;
        before = after;
    }
}

fn single_moves(push: Push) -> Vec<Direction> {
    vec![push.direction; push.tiles.into()]
}

fn grade(game: &SlideGame, index: usize, push: Push, takes_back: bool, [before, after]: [&Solution; 2]) -> GradedMove {
    let mut graded = GradedMove::best(game, index, push, after.moves.len() as f32);
    if !before.optimal || !after.optimal {
        graded.grade = Grade::Good;
        return graded;
    }
    let wasted = (after.moves.len() + usize::from(push.tiles)).saturating_sub(before.moves.len());
    if wasted == 0 || before.moves.is_empty() {
        return graded;
    }
    graded.loses_exactly(wasted);
    // What the lessons teach is longer than the optimum, but costs nothing to one who solves that way.
    let follows_method = || next_step(game.board()).is_some_and(|method| method.moves.starts_with(&single_moves(push)));
    if !takes_back && !game.is_puzzle() && follows_method() {
        graded.grade = Grade::Good;
        graded.cost = 0.0;
        return graded;
    }
    let fewest = before.moves.len();
    let slip = if takes_back { "takes back the one before" } else { "leads away from the goal" };
    let fault = format!("{slip}, and needs {} to finish", counted(fewest + wasted, "move"));
    let reason = Reason::new(fault, format!("finishes in {fewest}"), None);
    let pushes = |solution: &Solution| -> Vec<Push> { solution.moves.iter().copied().map(Push::from).collect() };
    let own = Variation::new(&[vec![push], pushes(after)].concat(), Vec::new());
    let correction = Correction::showing(own, Variation::new(&pushes(before), Vec::new()), Some(reason));
    let evidence = if takes_back { Evidence::AtOnce } else { Evidence::NextMoves };
    graded.grade = Grade::Mistake;
    graded.correct(game, before.moves[0].into(), Correction { evidence, ..correction });
    graded
}
