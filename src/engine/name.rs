//! The name that a player's friends see, and the identity by which they know the player.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use super::text::{is_unprintable, quoted};
use super::{Invalid, invalid};

/// Room for the longest name in Korean, where a decomposed syllable takes nine bytes.
const MOST_BYTES: usize = 9 * PlayerName::LONGEST;

/// Printable text of up to [`PlayerName::LONGEST`] characters, counted as they are seen. An empty name is shown as `Friend`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct PlayerName(ArrayString<MOST_BYTES>);

impl PlayerName {
    pub const LONGEST: usize = 20;

    /// Returns as much of the start of a text as a name can hold.
    pub fn clip(text: &str) -> &str {
        let ends = text.grapheme_indices(true).map(|(start, letter)| start + letter.len());
        &text[..ends.take(Self::LONGEST).take_while(|&end| end <= MOST_BYTES).last().unwrap_or(0)]
    }

    /// The name as it was given, which can be empty.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The name as the subject of a sentence, which without one is `A friend`.
    pub fn as_subject(&self) -> &str {
        if self.is_empty() { "A friend" } else { self.as_str() }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Reads the player's own name, and refuses one that would have to be changed.
impl FromStr for PlayerName {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let name = Self::from(text.to_owned());
        if name.as_str() != text.trim() {
            return Err(invalid!("must be up to {} printable characters, not {}", Self::LONGEST, quoted(text)));
        }
        Ok(name)
    }
}

/// Takes a name from a file or a friend. What cannot be shown is left out.
impl From<String> for PlayerName {
    fn from(text: String) -> Self {
        let printable: String = text.chars().filter(|&symbol| !is_unprintable(symbol)).collect();
        Self(ArrayString::from(Self::clip(printable.trim()).trim_end()).unwrap_or_default())
    }
}

impl From<PlayerName> for String {
    fn from(name: PlayerName) -> String {
        name.as_str().into()
    }
}

impl fmt::Display for PlayerName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if self.is_empty() { "Friend" } else { self.as_str() })
    }
}

/// Tells one person from another, whatever their names. It is written as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PlayerId(u64);

impl PlayerId {
    /// The player, before they have shared anything.
    pub const UNKNOWN: Self = Self(0);

    pub fn from_random(bits: u64) -> Self {
        Self(bits | 1 << 63)
    }

    /// The stand-in for a friend on release 1.1, who is known only by name. No random identity is so low.
    pub fn of_name(name: PlayerName) -> Self {
        Self(1 << 32 | u64::from(crc32fast::hash(name.as_str().as_bytes())))
    }

    /// The last digits, which are enough to tell namesakes apart.
    pub fn short(self) -> String {
        format!("{:04x}", self.0 as u16)
    }
}

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<PlayerId> for String {
    fn from(id: PlayerId) -> String {
        id.to_string()
    }
}

impl TryFrom<String> for PlayerId {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_from_outside_is_made_short_and_printable() {
        let shown = |text: &str| PlayerName::from(text.to_owned()).to_string();
        assert_eq!(shown(" \x1b[2JAnn\u{202e}\n"), "[2JAnn");
        assert_eq!(shown(&"🦉".repeat(99)), "🦉".repeat(20));
        assert_eq!(shown("\t"), "Friend");
    }

    #[test]
    fn the_players_own_name_is_never_changed_in_silence() {
        assert_eq!(" Zoë ".parse::<PlayerName>().unwrap().as_str(), "Zoë");
        assert!("x".repeat(21).parse::<PlayerName>().is_err());
        assert!("a\x1bb".parse::<PlayerName>().is_err());
    }

    #[test]
    fn letters_are_counted_as_they_are_seen() {
        for letter in ["e\u{301}", "e\u{323}\u{302}", "\u{1112}\u{1161}\u{11ab}"] {
            assert_eq!(letter.repeat(20).parse::<PlayerName>().unwrap().as_str(), letter.repeat(20));
            assert!(letter.repeat(21).parse::<PlayerName>().is_err());
        }
        assert_eq!(PlayerName::from(format!("Ann{}", "\u{301}".repeat(999))).as_str(), "An");
    }
}
