//! Hints and reviews for Slide.

use super::plan::Plan;
use super::solver::{self, Solution, TABLE_SIZE};
use super::{Advice, Coach, Coached, Hint, Limit, Moment, Progress, Review};
use crate::engine::text::counted;
use crate::engine::{Direction, Round, Rules};
use crate::games::slide::{Push, SlideGame};
use std::sync::PoisonError;
use std::time::Duration;

/// Leaves room within 200 ms for loading the tables and drawing the frame.
const HINT_TIME: Duration = Duration::from_millis(130);
const REVIEW_TIME: Duration = Duration::from_secs(1);
/// A review charts this many moves, the last of the game.
const MOST_CHARTED: usize = 1000;

impl Coached for SlideGame {
    fn hint(&self, coach: &Coach, progress: &Progress) -> Advice<Push> {
        let limit = Limit::new(HINT_TIME, progress);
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
        Ok(Hint { choice: first.into(), why })
    }

    fn review(round: &Round<Self>, coach: &Coach, progress: &Progress) -> Review<Push> {
        let size = round.state().board().size();
        let tables = if size == TABLE_SIZE { coach.tables.wait() } else { None };
        let solve = |game: &SlideGame| solver::solve(game.board(), tables, Limit::new(REVIEW_TIME, progress));
        let shortest = solve(&round.state_at(0));
        let (made, least) = (round.state().turns(), shortest.moves.len());
        let mut review = Review::new(vec![
            format!("You: {}", counted(made, "move")),
            if shortest.optimal {
                format!("Shortest solution: {}", counted(least, "move"))
            } else {
                format!("Best found: {} (not proven shortest)", counted(least.min(made as usize), "move"))
            },
        ]);
        if size == TABLE_SIZE || size.cells() <= 9 {
            chart(round, &mut review, progress, solve);
        } else {
            review.all_clear = "Single moves can be judged only on 3×3 and 4×4, where every distance is known.";
        }
        review
    }
}

/// Adds the distance to the goal before each move, and the moves that did not shorten it.
fn chart(
    round: &Round<SlideGame>,
    review: &mut Review<Push>,
    progress: &Progress,
    solve: impl Fn(&SlideGame) -> Solution,
) {
    let steps = round.steps();
    review.first_charted = steps.len().saturating_sub(MOST_CHARTED);
    let mut game = round.state_at(review.first_charted);
    let mut before = solve(&game);
    review.distances.push(before.moves.len() as u64);
    for (index, step) in steps.iter().enumerate().skip(review.first_charted) {
        let Some((next, _)) = game.after(step.choice).filter(|_| !progress.is_cancelled()) else { return };
        let tiles = usize::from(step.choice.tiles);
        let pushed: Vec<Direction> = vec![step.choice.direction; tiles];
        let after = match before.moves.strip_prefix(&pushed[..]) {
            Some(rest) if before.optimal => Solution { moves: rest.to_vec(), ..before },
            _ => solve(&next),
        };
        let wasted = (after.moves.len() + tiles).saturating_sub(before.moves.len());
        if let Some(&better) = before.moves.first().filter(|_| wasted > 0 && before.optimal && after.optimal) {
            let better =
                Hint { choice: better.into(), why: format!("{} from the goal", counted(before.moves.len(), "move")) };
            review.moments.push(Moment::new(
                &game,
                index,
                step.choice,
                format!("costs {}", counted(wasted, "extra move")),
                better,
            ));
        }
        review.distances.push(after.moves.len() as u64);
        progress.report(review.distances.len(), steps.len() - review.first_charted);
        (game, before) = (next, after);
    }
}
