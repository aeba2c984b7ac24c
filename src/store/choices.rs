//! What the player last chose on the home screen. It is a convenience: a file that cannot be used is passed over.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::folder::read_text;
use crate::engine::{Game, Mode, Setup, is_default};
use crate::files;
use crate::games::opening_board;

pub const FILE: &str = "choices-v1.json";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    pub last: Option<(Game, Mode)>,
    boards: Vec<ChosenBoard>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub was_asked_for_name: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct ChosenBoard {
    chosen: Setup,
    /// The board that the settings named at the time. Once they name another, the choice no longer applies.
    instead_of: Setup,
}

/// One mode that the player has picked.
pub struct ModeChoice {
    /// The mode, with the board that the settings name for it.
    pub configured: Setup,
    /// The board that was picked, if the mode has a choice of them.
    pub board: Option<Setup>,
}

pub enum Choice {
    Mode(Box<ModeChoice>),
    /// The player has given a name, or has chosen to do without.
    Name,
}

fn is_same_mode(a: &Setup, b: &Setup) -> bool {
    a.game == b.game && a.mode == b.mode
}

impl Choices {
    /// The board to offer for a mode whose settings give `configured`.
    pub fn board(&self, configured: Setup) -> Setup {
        let board = self.boards.iter().find(|board| board.instead_of == configured);
        board.map_or(configured, |board| board.chosen.clone())
    }

    pub fn would_change(&self, choice: &Choice) -> bool {
        let mut after = self.clone();
        after.add(choice);
        after != *self
    }

    pub(super) fn add(&mut self, choice: &Choice) {
        let Choice::Mode(mode) = choice else {
            self.was_asked_for_name = true;
            return;
        };
        let ModeChoice { configured, board } = &**mode;
        self.last = Some((configured.game, configured.mode));
        let Some(chosen) = board else { return };
        self.boards.retain(|board| !is_same_mode(&board.instead_of, configured));
        if *chosen != *configured {
            self.boards.push(ChosenBoard { chosen: chosen.clone(), instead_of: configured.clone() });
        }
    }
}

pub fn read_choices(path: &Path) -> Choices {
    let text = read_text(path).unwrap_or_default();
    let mut choices: Choices = serde_json::from_str(&text).unwrap_or_default();
    choices.boards.retain(|ChosenBoard { chosen, instead_of }| {
        is_same_mode(chosen, instead_of) && !chosen.is_arranged() && opening_board(chosen).is_ok()
    });
    choices
}

pub fn write_choice(path: &Path, choice: &Choice) -> io::Result<()> {
    let mut choices = read_choices(path);
    choices.add(choice);
    files::replace(path, &serde_json::to_vec(&choices)?)
}
