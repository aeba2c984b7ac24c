//! Hints and reviews for one board.

use std::sync::PoisonError;
use std::time::Duration;

use super::method::next_step;
use super::stages::stages;
use crate::coach::plan::Plan;
use crate::coach::solver::{self, Solution, TABLE_SIZE};
use crate::coach::{
    Accuracy, Advice, Coach, Coached, Correction, Grade, GradedMove, Hint, JobHandle, Limit, PartialReview, Reason,
};
use crate::engine::text::counted;
use crate::engine::{Board, Direction, Round, Rules, Seed, Status};
use crate::games::lessons::Exercise;
use crate::games::slide::{Push, SlideGame};

/// Leaves room within 200 ms for loading the tables and drawing the frame.
const HINT_TIME: Duration = Duration::from_millis(130);
pub const REVIEW_TIME: Duration = Duration::from_secs(1);
/// A review charts this many moves, the last of the game.
const MOST_CHARTED: usize = 1000;

impl Coached for SlideGame {
    const HAS_METHOD: bool = true;

    fn method_hint(&self) -> Option<Hint<Push>> {
        let step = next_step(self.board())?;
        Some(Hint { tile_target: Some(step.tile_target), ..Hint::new((*step.moves.first()?).into(), step.aim) })
    }

    fn staged(exercise: &Exercise, seed: Seed) -> Option<Self> {
        Self::of_exercise(exercise, seed)
    }

    fn hint(&self, coach: &Coach, job: &JobHandle) -> Advice<Push> {
        let limit = Limit::new(HINT_TIME, job);
        let tables = if self.board().size() == TABLE_SIZE { coach.tables.get_or_start() } else { None };
        let mut plan = coach.plan.lock().unwrap_or_else(PoisonError::into_inner);
        let solve = || solver::solve(self.board(), tables, limit);
        let solution = match plan.take().and_then(|plan| plan.advance_to(self)) {
            None => solve(),
            // The distance still falls with every hint, since a new solution has to be at least as short.
            Some(old) if tables.is_some() && !old.optimal => {
                std::cmp::min_by_key(solve(), old, |found| found.moves.len())
            }
            Some(old) => old,
        };
        let first = *solution.moves.first().ok_or("The puzzle is solved.")?;
        let distance = counted(solution.moves.len(), "move");
        let why = format!("{}{distance} from the goal", if solution.optimal { "" } else { "at most " });
        *plan = Some(Plan { from: self.clone(), solution });
        Ok(Hint::new(first.into(), why))
    }

    fn review(round: &Round<Self>, coach: &Coach, job: &JobHandle, draft: &PartialReview<Push>) {
        let size = round.state().board().size();
        sum_up(round, round.state(), coach, job, draft);
        if size == TABLE_SIZE || size.cells() <= 9 {
            grade_moves(round, draft, job, |game| solve_for_review(game.board(), REVIEW_TIME, coach, job));
        } else {
            draft.lock().caveat = Some("Single moves are judged only on 3×3 and 4×4.");
        }
    }
}

pub fn solve_for_review(board: &Board, time: Duration, coach: &Coach, job: &JobHandle) -> Solution {
    let tables = if board.size() == TABLE_SIZE { coach.tables.wait() } else { None };
    solver::solve(board, tables, Limit::new(time, job))
}

/// The stages of `round`, and the game that ended in `end` beside the shortest solution.
pub fn sum_up<M>(round: &Round<SlideGame>, end: &SlideGame, coach: &Coach, job: &JobHandle, draft: &PartialReview<M>) {
    let (made, is_solved) = (end.turns() as usize, end.status() == Status::Won);
    draft.lock().comparison.push(format!(
        "You: {}{}",
        counted(made, "move"),
        if is_solved { "" } else { ", not solved" }
    ));
    if !end.is_puzzle() {
        let stages = stages(round, job);
        draft.lock().stages = stages;
    }
    let [shortest, rest] =
        [&round.state_at(0), end].map(|game| solve_for_review(game.board(), REVIEW_TIME, coach, job));
    let (least, mut review) = (shortest.moves.len().min(made + rest.moves.len()), draft.lock());
    review.stages.is_shortest = is_solved && made == least;
    review.comparison.push(if shortest.optimal {
        format!("Shortest solution: {}", counted(least, "move"))
    } else {
        format!("Best found: {} (not proven shortest)", counted(least, "move"))
    });
    review.accuracy = Some(Accuracy::of(least.saturating_sub(rest.moves.len()) as f32, made.max(1) as f32));
}

/// Adds each move with the distance to the goal after it, and corrects those that did not shorten it.
fn grade_moves(
    round: &Round<SlideGame>,
    draft: &PartialReview<Push>,
    job: &JobHandle,
    solve: impl Fn(&SlideGame) -> Solution,
) {
    let steps = round.steps();
    let first = steps.len().saturating_sub(MOST_CHARTED);
    let mut game = round.state_at(first);
    let mut before = solve(&game);
    draft.lock().opening = before.moves.len() as f32;
    draft.lock().to_judge = steps.len() - first;
    for (index, step) in steps.iter().enumerate().skip(first) {
        let Some((next, _)) = game.after(step.choice).filter(|_| !job.is_cancelled()) else { return };
        let tiles = usize::from(step.choice.tiles);
        let pushed: Vec<Direction> = vec![step.choice.direction; tiles];
        let after = match before.moves.strip_prefix(&pushed[..]) {
            Some(rest) if before.optimal => Solution { moves: rest.to_vec(), ..before },
            _ => solve(&next),
        };
        let wasted = (after.moves.len() + tiles).saturating_sub(before.moves.len());
        let mut graded = GradedMove::best(&game, index, step.choice, after.moves.len() as f32);
        if !before.optimal || !after.optimal {
            graded.grade = Grade::Good;
        } else if wasted > 0
            && let Some(&better) = before.moves.first()
        {
            let fault = format!("costs {}", counted(wasted, "extra move"));
            let merit = format!("starts a solution in {}", counted(before.moves.len(), "move"));
            graded.loss = wasted as f32;
            // What the lessons teach is longer than the optimum, but no mistake.
            if next_step(game.board()).is_some_and(|method| method.moves.starts_with(&pushed)) && !game.is_puzzle() {
                graded.grade = Grade::Good;
            } else {
                graded.grade = Grade::Mistake;
                graded
                    .correct(&game, Correction::new(step.choice, better.into(), Some(Reason::new(fault, merit, None))));
            }
        }
        draft.lock().moves.push(graded);
        job.report(index - first, steps.len() - first);
        game = next;
        before = after;
    }
}
