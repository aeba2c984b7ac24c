//! The actions, and the keys that they are bound to.

use super::Key;
use crate::engine::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move(Direction),
    /// Swap at once, or push a whole row or column.
    Push(Direction),
    Select,
    /// Drop into this column, counted from 0.
    Column(u8),
    Undo,
    Redo,
    Hint,
    Watch,
    Review,
    Reset,
    Retry,
    Pause,
    Help,
    /// Choose the level and the size of the board.
    Board,
    Copy,
    /// Open the lessons, or the lesson for a mistake.
    Learn,
    /// Race the ghost of a finished game.
    Race,
    /// Save a finished game as a file.
    Share,
    /// Write the message that challenges a friend to beat a finished game.
    Challenge,
    /// Wait for a friend at another computer.
    Invite,
    /// Switch between the kinds of hint, or the paces of a replay.
    Switch,
    ScrollUp,
    ScrollDown,
    Back,
    Quit,
}

/// Each action with its name under `[keys]` and its default keys.
const ACTIONS: &[(Action, &str, &[&str])] = &[
    (Action::Move(Direction::Left), "left", &["left", "h", "a"]),
    (Action::Move(Direction::Right), "right", &["right", "l", "d"]),
    (Action::Move(Direction::Up), "up", &["up", "k", "w"]),
    (Action::Move(Direction::Down), "down", &["down", "j", "s"]),
    (Action::Push(Direction::Left), "push_left", &["shift+left"]),
    (Action::Push(Direction::Right), "push_right", &["shift+right"]),
    (Action::Push(Direction::Up), "push_up", &["shift+up"]),
    (Action::Push(Direction::Down), "push_down", &["shift+down"]),
    (Action::Select, "select", &["enter", "space"]),
    (Action::Undo, "undo", &["u", "z"]),
    (Action::Redo, "redo", &["y"]),
    (Action::Hint, "hint", &["t"]),
    (Action::Watch, "watch", &["c"]),
    (Action::Review, "review", &["v"]),
    (Action::Reset, "reset", &["r"]),
    (Action::Retry, "retry", &["e"]),
    (Action::Pause, "pause", &["p"]),
    (Action::Help, "help", &["?", "f1"]),
    (Action::Board, "board", &["b"]),
    (Action::Copy, "copy", &["o"]),
    (Action::Learn, "learn", &["n"]),
    (Action::Race, "race", &["g"]),
    (Action::Share, "share", &["f"]),
    (Action::Challenge, "challenge", &["x"]),
    (Action::Invite, "invite", &["i"]),
    (Action::Switch, "switch", &["m"]),
    (Action::ScrollUp, "scroll_up", &["pageup"]),
    (Action::ScrollDown, "scroll_down", &["pagedown"]),
    (Action::Back, "back", &["esc"]),
    (Action::Quit, "quit", &["q", "ctrl+c"]),
    (Action::Column(0), "column_1", &["1"]),
    (Action::Column(1), "column_2", &["2"]),
    (Action::Column(2), "column_3", &["3"]),
    (Action::Column(3), "column_4", &["4"]),
    (Action::Column(4), "column_5", &["5"]),
    (Action::Column(5), "column_6", &["6"]),
    (Action::Column(6), "column_7", &["7"]),
    (Action::Column(7), "column_8", &["8"]),
    (Action::Column(8), "column_9", &["9"]),
];

/// Actions that the first release lacked. Older config files may use their default keys for something else.
const LATECOMERS: [Action; 8] = [
    Action::Board,
    Action::Copy,
    Action::Learn,
    Action::Race,
    Action::Share,
    Action::Challenge,
    Action::Invite,
    Action::Switch,
];

impl Action {
    /// Returns each action with its name under `[keys]`.
    pub fn named() -> impl Iterator<Item = (Action, &'static str)> {
        ACTIONS.iter().map(|&(action, name, _)| (action, name))
    }

    pub(super) fn name(self) -> &'static str {
        Self::named().find(|&(action, _)| action == self).map_or("", |(_, name)| name)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap(Vec<(Key, Action)>);

impl Default for Keymap {
    fn default() -> Self {
        let mut bindings = Vec::new();
        for &(action, _, names) in ACTIONS {
            let keys = names.iter().filter_map(|name| name.parse::<Key>().ok());
            bindings.extend(keys.map(|key| (key, action)));
        }
        Self(bindings)
    }
}

impl Keymap {
    /// Returns what a key press does.
    pub fn action(&self, key: Key) -> Option<Action> {
        self.bound_to(key).or_else(|| self.bound_to(key.stand_in()?))
    }

    fn bound_to(&self, key: Key) -> Option<Action> {
        self.0.iter().find(|(bound, _)| *bound == key).map(|&(_, action)| action)
    }

    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        self.0.iter().filter(move |(_, bound)| *bound == action).map(|&(key, _)| key)
    }

    /// Returns the name of an action's first key, or an empty string if it has none.
    pub fn label(&self, action: Action) -> String {
        self.keys(action).next().map_or(String::new(), |key| key.to_string())
    }

    pub(super) fn unbind(&mut self, action: Action) {
        self.0.retain(|(_, bound)| *bound != action);
    }

    /// Unbinds a key, taken in lower case, from any of the [`LATECOMERS`] that still has its default keys.
    pub(super) fn give_way(&mut self, key: Key, is_default: impl Fn(Action) -> bool) {
        let gives_way = |action| LATECOMERS.contains(&action) && is_default(action);
        self.0.retain(|&(bound, action)| bound != key.lowercase() || !gives_way(action));
    }

    /// Turns each bound capital into its small letter, unless the small letter has another action.
    pub(super) fn fold_capitals(&mut self) {
        let bindings = std::mem::take(&mut self.0);
        for &(key, action) in &bindings {
            let has_other_action = bindings.iter().any(|&(other, bound)| other == key.lowercase() && bound != action);
            let _ = self.bind(if has_other_action { key } else { key.lowercase() }, action);
        }
    }

    /// Adds a binding. If the key has another action already, that action is the error.
    pub(super) fn bind(&mut self, key: Key, action: Action) -> Result<(), Action> {
        match self.bound_to(key) {
            None => self.0.push((key, action)),
            Some(other) if other != action => return Err(other),
            Some(_) => {}
        }
        Ok(())
    }
}
