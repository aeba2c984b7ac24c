//! Keys and their names.

use crate::engine::text::{is_unprintable, quoted};
use crate::engine::{Direction, Invalid, invalid};
use std::fmt;
use std::str::FromStr;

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

/// With Ctrl, each digit sends the same byte as its sign.
const CONTROL_TWINS: [(char, char); 4] = [('4', '\\'), ('5', ']'), ('6', '^'), ('7', '_')];

/// The ASCII signs that French, Belgian, BÉPO and Czech keyboards have in place of the digits 1 to 9.
const SIGNS_ON_DIGIT_KEYS: &str = "&\"'()-_!@+/";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Modifiers {
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
}

impl Modifiers {
    pub const NONE: Self = Self { ctrl: false, alt: false, shift: false };
    pub const CTRL: Self = Self { ctrl: true, ..Self::NONE };
    pub const ALT: Self = Self { alt: true, ..Self::NONE };
    pub const SHIFT: Self = Self { shift: true, ..Self::NONE };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    name: KeyName,
    held: Modifiers,
}

fn lowercase(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

fn uppercase(letter: char) -> char {
    let mut capitals = letter.to_uppercase();
    if capitals.len() == 1 { capitals.next().unwrap_or(letter) } else { letter }
}

impl Key {
    /// Makes a key in its normal form. Shift with a character becomes its capital. Ctrl makes it small, since terminals
    /// then report no case.
    pub fn new(name: KeyName, held: Modifiers) -> Self {
        let KeyName::Char(symbol) = name else { return Self { name, held } };
        let symbol = if held.ctrl {
            lowercase(symbol)
        } else if held.shift {
            uppercase(symbol)
        } else {
            symbol
        };
        Self { name: KeyName::Char(symbol), held: Modifiers { shift: false, ..held } }
    }

    pub fn plain(name: KeyName) -> Self {
        Self::new(name, Modifiers::NONE)
    }

    pub fn ctrl(letter: char) -> Self {
        Self::new(KeyName::Char(letter), Modifiers::CTRL)
    }

    pub fn with_alt(self) -> Self {
        Self { held: Modifiers { alt: true, ..self.held }, ..self }
    }

    pub(super) fn lowercase(self) -> Self {
        match self.name {
            KeyName::Char(symbol) => Self { name: KeyName::Char(lowercase(symbol)), ..self },
            _ => self,
        }
    }

    /// Returns the key that this one counts as when it is not bound itself.
    pub fn stand_in(self) -> Option<Self> {
        if self == Self::ctrl('j') {
            // Typed ahead of raw mode, Enter arrives as a line feed.
            Some(Self::plain(KeyName::Enter))
        } else if self == Self::ctrl('h') {
            Some(Self::plain(KeyName::Backspace))
        } else if let Some(&(_, sign)) = CONTROL_TWINS.iter().find(|&&(digit, _)| self == Self::ctrl(digit)) {
            Some(Self::ctrl(sign))
        } else if self.lowercase() != self {
            Some(self.lowercase())
        } else {
            None
        }
    }

    /// Returns the key that most terminals send in place of this one, if they cannot tell the two apart.
    pub(super) fn sent_as(self) -> Option<Self> {
        let Modifiers { ctrl, alt, shift } = self.held;
        let name = match self.name {
            KeyName::Char('m') if ctrl => KeyName::Enter,
            KeyName::Char('i') if ctrl => KeyName::Tab,
            KeyName::Char('[') if ctrl => KeyName::Esc,
            KeyName::Char('/') if ctrl => return Some(Self::new(KeyName::Char('_'), self.held)),
            KeyName::Char('[' | 'O') if alt => return Some(Self::plain(KeyName::Esc)),
            KeyName::Function(number @ 13..) => {
                return Some(Self::new(KeyName::Function(number - 12), Modifiers { shift: true, ..self.held }));
            }
            KeyName::Char(symbol) if ctrl && !matches!(symbol, 'a'..='z' | ' ' | '4'..='7' | '\\'..='_') => self.name,
            KeyName::Enter | KeyName::Esc | KeyName::Backspace if ctrl || shift => self.name,
            KeyName::Tab if ctrl => self.name,
            _ => return None,
        };
        Some(Self::new(name, Modifiers { alt, ..Modifiers::NONE }))
    }

    /// Returns the character that the key types, if any.
    pub fn character(self) -> Option<char> {
        match self.name {
            KeyName::Char(symbol) if self.held == Modifiers::NONE => Some(symbol),
            _ => None,
        }
    }

    /// Returns whether the key is a character that no default binding has, as on a Cyrillic or a French keyboard.
    pub fn is_from_another_layout(self) -> bool {
        let KeyName::Char(symbol) = self.name else { return false };
        if symbol.is_ascii() { SIGNS_ON_DIGIT_KEYS.contains(symbol) } else { !is_unprintable(symbol) }
    }

    /// Returns the key's name as a config file has it.
    pub fn spelling(self) -> String {
        let name = match self.name {
            KeyName::Arrow(direction) => direction.name().into(),
            KeyName::Char(symbol) if symbol != ' ' => symbol.into(),
            name => Self::plain(name).to_string().to_lowercase(),
        };
        self.held.to_string().to_lowercase() + &name
    }
}

impl fmt::Display for Modifiers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (is_held, name) in [(self.ctrl, "Ctrl+"), (self.alt, "Alt+"), (self.shift, "Shift+")] {
            if is_held {
                f.write_str(name)?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.held.fmt(f)?;
        if let Some((_, spellings)) = WORDS.iter().find(|(name, _)| *name == self.name) {
            return f.write_str(spellings[0]);
        }
        match self.name {
            KeyName::Arrow(direction) => write!(f, "{}", direction.arrow()),
            KeyName::Function(number) => write!(f, "F{number}"),
            KeyName::Char(symbol) => write!(f, "{symbol}"),
            _ => Ok(()),
        }
    }
}

fn read_name(word: &str) -> Option<KeyName> {
    if let Ok(symbol) = word.parse::<char>() {
        if let Some(direction) = Direction::ALL.into_iter().find(|direction| direction.arrow() == symbol) {
            return Some(KeyName::Arrow(direction));
        }
        return if is_unprintable(symbol) { None } else { Some(KeyName::Char(symbol)) };
    }
    let word = word.to_lowercase().replace([' ', '_', '-'], "");
    for (name, spellings) in WORDS {
        if spellings.iter().any(|spelling| spelling.eq_ignore_ascii_case(&word)) {
            return Some(name);
        }
    }
    if let Some(digits) = word.strip_prefix('f')
        && let Ok(number @ 1..=24) = digits.parse()
    {
        return Some(KeyName::Function(number));
    }
    Direction::ALL.into_iter().find(|direction| direction.name() == word).map(KeyName::Arrow)
}

impl FromStr for Key {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let mut rest = if text == " " { text } else { text.trim() };
        let mut held = Modifiers::NONE;
        while let Some((modifier, key)) = rest.split_once(['+', '-']) {
            match &*modifier.trim().to_lowercase() {
                "ctrl" | "control" => held.ctrl = true,
                "alt" | "option" => held.alt = true,
                "shift" => held.shift = true,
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
        Ok(Self::new(read_name(rest).ok_or_else(unknown)?, held))
    }
}
