//! What a puzzle or an exercise asks for, which heads its screen.

use super::Session;
use crate::engine::{Game, Rules};

pub struct Aim {
    /// Such as `Clear the board`.
    pub task: String,
    /// How many moves remain for it, which is below zero past a puzzle's par. A guided exercise has no limit.
    pub moves_left: Option<i64>,
}

impl Session {
    pub fn aim(&self) -> Option<Aim> {
        if let Some(position) = self.drill() {
            return Some(position.aim(self.round().steps().len()));
        }
        let par = self.setup().puzzle()?.par;
        let task = if self.setup().game == Game::Slide { "Put the tiles in order" } else { "Clear the board" };
        Some(Aim { task: task.into(), moves_left: Some(i64::from(par) - i64::from(self.state().turns())) })
    }
}
