//! What the player last chose on the home screen. It is a convenience: a file that cannot be used is passed over.

use serde::{Deserialize, Serialize};

use super::Store;
use super::folder::read_text;
use crate::engine::{Game, Mode, Setup};
use crate::files;
use crate::games::opening_board;

const FILE: &str = "choices-v1.json";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    pub last: Option<(Game, Mode)>,
    boards: Vec<ChosenBoard>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct ChosenBoard {
    chosen: Setup,
    /// The board that the settings named at the time. Once they name another, the choice no longer applies.
    instead_of: Setup,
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

    pub fn choose_board(&mut self, chosen: Setup, configured: Setup) {
        self.boards.retain(|board| !is_same_mode(&board.instead_of, &configured));
        if chosen != configured {
            self.boards.push(ChosenBoard { chosen, instead_of: configured });
        }
    }
}

impl Store {
    pub fn choices(&self) -> Choices {
        let text = read_text(&self.folder().join(FILE)).unwrap_or_default();
        let mut choices: Choices = serde_json::from_str(&text).unwrap_or_default();
        choices.boards.retain(|ChosenBoard { chosen, instead_of }| {
            is_same_mode(chosen, instead_of) && !chosen.is_arranged() && opening_board(chosen).is_ok()
        });
        choices
    }

    pub fn keep_choices(&self, choices: Choices) {
        self.write(move |store| {
            if let Ok(json) = serde_json::to_vec(&choices) {
                // A folder that cannot be written is reported when a game has to be saved.
                let _ = files::replace(&store.folder().join(FILE), &json);
            }
        });
    }
}
