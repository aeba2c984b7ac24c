//! The Slide solution that hints are following.

use super::solver::Solution;
use crate::engine::{Events, Rules};
use crate::games::slide::SlideGame;

/// Solving afresh at each step could lead in circles.
pub(super) struct Plan {
    pub from: SlideGame,
    pub solution: Solution,
}

impl Plan {
    /// What is left of the plan, if the game is somewhere along it.
    pub fn advance_to(mut self, game: &SlideGame) -> Option<Solution> {
        let mut followed = 0;
        while self.from.gap() != game.gap() || self.from.board() != game.board() {
            self.from.play((*self.solution.moves.get(followed)?).into(), &mut Events::ignored()).ok()?;
            followed += 1;
        }
        self.solution.moves.drain(..followed);
        Some(self.solution)
    }
}
