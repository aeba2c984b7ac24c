//! Key names, and the actions that keys are bound to.

use crate::engine::text::{is_unprintable, quoted};
use crate::engine::{Direction, Invalid, invalid};
use std::fmt;
use std::str::FromStr;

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
    ScrollUp,
    ScrollDown,
    Back,
    Quit,
}

/// Each action with its name under `[keys]` and its default keys.
const ACTIONS: [(Action, &str, &[&str]); 31] = [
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

impl Action {
    pub fn named() -> impl Iterator<Item = (Action, &'static str)> {
        ACTIONS.iter().map(|&(action, name, _)| (action, name))
    }

    pub(super) fn name(self) -> &'static str {
        Self::named().find(|&(action, _)| action == self).map_or("", |(_, name)| name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyName {
    Char(char),
    Arrow(Direction),
    Function(u8),
    Enter,
    Esc,
    Tab,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
}

/// The spellings of the keys that have a word for a name. The first is the one shown.
const WORDS: [(KeyName, &[&str]); 11] = [
    (KeyName::Char(' '), &["Space", "spacebar"]),
    (KeyName::Enter, &["Enter", "return"]),
    (KeyName::Esc, &["Esc", "escape"]),
    (KeyName::Tab, &["Tab"]),
    (KeyName::Backspace, &["Backspace"]),
    (KeyName::Delete, &["Delete", "del"]),
    (KeyName::Insert, &["Insert", "ins"]),
    (KeyName::Home, &["Home"]),
    (KeyName::End, &["End"]),
    (KeyName::PageUp, &["PgUp", "pageup"]),
    (KeyName::PageDown, &["PgDn", "pagedown"]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    name: KeyName,
    ctrl: bool,
    alt: bool,
    shift: bool,
}

impl Key {
    /// Letters work in either case, so Shift means nothing with a character.
    pub fn new(name: KeyName, ctrl: bool, alt: bool, shift: bool) -> Self {
        match name {
            KeyName::Char(c) => {
                Self { name: KeyName::Char(c.to_lowercase().next().unwrap_or(c)), ctrl, alt, shift: false }
            }
            _ => Self { name, ctrl, alt, shift },
        }
    }

    pub fn ctrl(letter: char) -> Self {
        Self::new(KeyName::Char(letter), true, false, false)
    }

    /// The name in a config file.
    pub fn spelling(self) -> String {
        let spell_arrow = |text: String, way: Direction| text.replace(way.arrow(), way.name());
        Direction::ALL.into_iter().fold(self.to_string().to_lowercase(), spell_arrow)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (held, modifier) in [(self.ctrl, "Ctrl+"), (self.alt, "Alt+"), (self.shift, "Shift+")] {
            f.write_str(if held { modifier } else { "" })?;
        }
        match (WORDS.iter().find(|(name, _)| *name == self.name), self.name) {
            (Some((_, spellings)), _) => f.write_str(spellings[0]),
            (None, KeyName::Arrow(direction)) => write!(f, "{}", direction.arrow()),
            (None, KeyName::Function(number)) => write!(f, "F{number}"),
            (None, KeyName::Char(c)) => write!(f, "{c}"),
            (None, _) => Ok(()),
        }
    }
}

fn read_name(word: &str) -> Option<KeyName> {
    let mut chars = word.chars();
    if let (Some(c), None) = (chars.next(), chars.next()) {
        let arrow = Direction::ALL.into_iter().find(|direction| direction.arrow() == c);
        return arrow.map(KeyName::Arrow).or((!is_unprintable(c)).then_some(KeyName::Char(c)));
    }
    let word = word.replace([' ', '_', '-'], "");
    let spelt =
        WORDS.iter().find(|(_, spellings)| spellings.iter().any(|spelling| spelling.eq_ignore_ascii_case(&word)));
    let function =
        word.strip_prefix('f').and_then(|number| number.parse().ok()).filter(|number| (1..=24).contains(number));
    let arrow = Direction::ALL.into_iter().find(|direction| direction.name() == word);
    spelt.map(|&(name, _)| name).or(function.map(KeyName::Function)).or(arrow.map(KeyName::Arrow))
}

impl FromStr for Key {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let lower = text.to_lowercase();
        let mut rest = if lower == " " { &lower } else { lower.trim() };
        let (mut ctrl, mut alt, mut shift) = (false, false, false);
        while let Some((modifier, key)) = rest.split_once(['+', '-']) {
            match modifier.trim() {
                "ctrl" | "control" => ctrl = true,
                "alt" | "option" => alt = true,
                "shift" => shift = true,
                _ => break,
            }
            rest = key.trim();
        }
        let unknown = || {
            invalid!(
                "{} is not a key: use a character, an arrow such as left, or a name such as enter, f1 or ctrl+x",
                quoted(text)
            )
        };
        Ok(Self::new(read_name(rest).ok_or_else(unknown)?, ctrl, alt, shift))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap(Vec<(Key, Action)>);

impl Default for Keymap {
    fn default() -> Self {
        let bindings = ACTIONS.iter().flat_map(|&(action, _, keys)| keys.iter().map(move |key| (key, action)));
        Self(bindings.filter_map(|(key, action)| Some((key.parse().ok()?, action))).collect())
    }
}

impl Keymap {
    pub fn action(&self, key: Key) -> Option<Action> {
        self.0.iter().find(|(bound, _)| *bound == key).map(|&(_, action)| action)
    }

    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        self.0.iter().filter(move |(_, bound)| *bound == action).map(|&(key, _)| key)
    }

    /// The name of an action's first key, or nothing if it has none.
    pub fn label(&self, action: Action) -> String {
        self.keys(action).next().map_or(String::new(), |key| key.to_string())
    }

    pub(super) fn unbind(&mut self, action: Action) {
        self.0.retain(|(_, bound)| *bound != action);
    }

    /// Adds a binding, unless the key has another action: then it gives that one.
    pub(super) fn bind(&mut self, key: Key, action: Action) -> Result<(), Action> {
        match self.action(key) {
            None => self.0.push((key, action)),
            Some(other) if other != action => return Err(other),
            Some(_) => {}
        }
        Ok(())
    }
}
