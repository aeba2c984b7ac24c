//! Text for players: errors in what they typed, and safe ways to show it back.

use std::fmt::Display;
use std::time::Duration;

/// Something typed or stored that cannot be used. The message names the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(pub String);

impl Invalid {
    /// Returns the message as a sentence of its own.
    pub fn sentence(&self) -> String {
        capitalised(&self.0) + if self.0.ends_with('?') { "" } else { "." }
    }
}

macro_rules! invalid {
    ($($message:tt)*) => { $crate::engine::Invalid(format!($($message)*)) };
}
pub(crate) use invalid;

/// Returns whether a terminal would act on this character, or reorder text because of it, rather than show it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Spells out control characters, so that text stays text.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unprintable(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Returns input as a message shows it: in quotes, printable and cut short.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("'{}...'", printable(&text[..end])),
        None => format!("'{}'", printable(text)),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    let Some(first) = chars.next() else { return String::new() };
    format!("{}{}", first.to_ascii_uppercase(), chars.as_str())
}

/// Writes a count with its noun: `1 move`, `2 moves`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Such as `1st` or `12th`.
pub fn ordinal(number: usize) -> String {
    let ending = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

/// Joins parts as `a, b and c`.
pub fn listed(mut parts: Vec<String>) -> String {
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) }
}

/// How much of a second a time shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Precision {
    /// For a running clock, and for the printed lines that scripts know.
    Tenths,
    Millis,
}

/// Writes a time as `1:05.390`, or as `2:01:05.390` from an hour on.
pub fn stopwatch(time: Duration, precision: Precision) -> String {
    let seconds = time.as_secs();
    let millis = time.subsec_millis();
    let fraction = if precision == Precision::Tenths { (millis / 100).to_string() } else { format!("{millis:03}") };
    match seconds / 3600 {
        0 => format!("{}:{:02}.{fraction}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}.{fraction}", seconds / 60 % 60, seconds % 60),
    }
}

/// Returns the ASCII stand-in for a character, one for one so that layouts hold.
pub fn ascii_stand_in(c: char) -> char {
    if c.is_ascii() {
        return c;
    }
    match c {
        '─' | '·' | '–' | '━' => '-',
        '│' | '┃' => '|',
        '╭' | '╮' | '╰' | '╯' | '┴' | '✚' => '+',
        '×' | '✗' => 'x',
        '←' | '‹' | '◀' => '<',
        '→' | '›' | '▶' => '>',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '★' | '◆' => '*',
        '☆' | '…' | '░' | '○' => '.',
        '●' => 'o',
        '✓' => '=',
        '▀'..='▐' | '■' => '#',
        _ => '?',
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelt_out() {
        assert_eq!(quoted("a\x1b[2J\u{9b}\n"), r"'a\u{1b}[2J\u{9b}\n'");
        assert_eq!(quoted(&"é".repeat(99)).chars().count(), 45);
    }

    #[test]
    fn times_read_like_a_clock() {
        assert_eq!(stopwatch(Duration::from_millis(65_390), Precision::Tenths), "1:05.3");
        assert_eq!(stopwatch(Duration::from_millis(7_265_008), Precision::Millis), "2:01:05.008");
    }
}
