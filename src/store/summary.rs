//! The result of a finished game.

use crate::engine::{Points, Rules, Setup, Status};
use crate::games::record::{Header, Playthrough};
use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// The name of its record in the history folder.
    pub(super) file: String,
    pub header: Header,
    pub score: Points,
    pub turns: u32,
    millis: u64,
    pub won: bool,
    pub assisted: bool,
    pub hinted: bool,
}

impl Summary {
    pub fn of(played: &Playthrough) -> Self {
        let state = played.round.state();
        Self {
            file: String::new(),
            header: played.header.clone(),
            score: state.score(),
            turns: state.turns(),
            millis: played.clock.as_millis() as u64,
            won: state.status() == Status::Won,
            assisted: played.is_assisted(),
            hinted: played.aids.hint,
        }
    }

    pub(super) fn named(self, file: String) -> Self {
        Self { file, ..self }
    }

    pub fn setup(&self) -> &Setup {
        &self.header.setup
    }

    pub fn time(&self) -> Duration {
        Duration::from_millis(self.millis)
    }
}
