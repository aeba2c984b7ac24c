//! Hints for one board of Slide.

use std::sync::PoisonError;
use std::time::Duration;

use super::method::next_step;
use crate::coach::solver::{self, Solution, TABLE_SIZE};
use crate::coach::{Coach, Hint, HintResult, JobHandle, Limit};
use crate::engine::text::counted;
use crate::engine::{Events, Rules};
use crate::games::GameState;
use crate::games::slide::{Push, SlideGame};

/// Leaves room within 200 ms for loading the tables and drawing the frame.
const HINT_TIME: Duration = Duration::from_millis(130);

/// The solution that hints are following. Solving afresh at each step could lead in circles.
pub struct SlidePlan {
    from: SlideGame,
    solution: Solution,
}

impl SlidePlan {
    /// Returns what is left of the plan, if the game is somewhere along it.
    fn advance_to(mut self, game: &SlideGame) -> Option<Solution> {
        let mut followed = 0;
        while self.from.gap() != game.gap() || self.from.board() != game.board() {
            let direction = *self.solution.moves.get(followed)?;
            self.from.play(direction.into(), &mut Events::ignored()).ok()?;
            followed += 1;
        }
        self.solution.moves.drain(..followed);
        Some(self.solution)
    }
}

/// Suggests the next move of a short solution.
pub fn hint(game: &SlideGame, coach: &Coach, job: &JobHandle) -> HintResult {
    let limit = Limit::new(HINT_TIME, job);
    let wants_tables = game.board().size() == TABLE_SIZE;
    let tables = if wants_tables { coach.tables.get() } else { None };
    let mut plan = coach.plan.lock().unwrap_or_else(PoisonError::into_inner);
    let solve = || solver::solve(game.board(), tables, limit);
    let solution = match plan.take().and_then(|plan| plan.advance_to(game)) {
        None => solve(),
        // The distance still falls with every hint, since a new solution has to be at least as short.
        Some(old) if tables.is_some() && !old.optimal => std::cmp::min_by_key(solve(), old, |found| found.moves.len()),
        Some(old) => old,
    };
    // The build comes after the search. Where memory is short, only the build can fail without ending the program.
    if wants_tables {
        coach.tables.start_building();
    }
    let first = *solution.moves.first().ok_or("The puzzle is solved.")?;
    let bound = if solution.optimal { "" } else { "at most " };
    let why = format!("{bound}{} from the goal", counted(solution.moves.len(), "move"));
    *plan = Some(SlidePlan { from: game.clone(), solution });
    Ok(Hint::new(Push::from(first), why))
}

/// Suggests the next move of the method, if this is an unsolved board of Slide.
pub fn method_hint(state: &GameState) -> Option<Hint> {
    let step = next_step(state.as_slide()?.board())?;
    let first = Push::from(*step.moves.first()?);
    Some(Hint { tile_target: Some(step.tile_target), ..Hint::new(first, step.aim) })
}
