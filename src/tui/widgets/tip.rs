//! Some keys, and what they do.

use crate::engine::Direction::{Down, Left, Right, Up};
use crate::settings::Action::{self, Column, Move, Push};
use crate::settings::Keymap;

pub const LEFT_RIGHT: &[Action] = &[Move(Left), Move(Right)];
pub const UP_DOWN: &[Action] = &[Move(Up), Move(Down)];
pub const ARROWS: &[Action] = &[Move(Left), Move(Up), Move(Down), Move(Right)];
pub const PUSHES: &[Action] = &[Push(Left), Push(Up), Push(Down), Push(Right)];
pub const PAGES: &[Action] = &[Action::ScrollUp, Action::ScrollDown];
/// The first and the last.
pub const COLUMNS: &[Action] = &[Column(0), Column(8)];

#[derive(Clone, Copy)]
pub struct Tip {
    actions: &'static [Action],
    pub meaning: &'static str,
}

impl Tip {
    pub const fn new(actions: &'static [Action], meaning: &'static str) -> Self {
        Self { actions, meaning }
    }

    /// What a click on the tip does.
    pub fn action(self) -> Option<Action> {
        if let [action] = self.actions { Some(*action) } else { None }
    }

    /// The first key of each action, run together as in `←→`.
    pub fn keys(self, keymap: &Keymap) -> String {
        let labels: Vec<String> = self.actions.iter().map(|&action| keymap.label(action)).collect();
        let shifted: Option<String> = labels.iter().map(|label| label.strip_prefix("Shift+")).collect();
        if self.actions == COLUMNS {
            labels.join("-")
        } else if let Some(shifted) = shifted {
            format!("Shift+{shifted}")
        } else if labels.iter().all(|label| label.chars().count() == 1) {
            labels.concat()
        } else {
            labels.join("/")
        }
    }
}
