//! Finds every day and challenge in a chat, however it was copied or exported.

use std::collections::BTreeSet;

use super::challenge::{CHALLENGE, DAY};
use super::{Challenge, Results};
use crate::clock::Now;
use crate::files::MEGABYTE;

/// The bytes of a chat. Ten years of a dozen friends' days take a sixth of this.
pub const LONGEST_CHAT: u64 = 250 * MEGABYTE;
/// The tokens of a chat may unpack to this many times its size, and to [`LEAST_ALLOWANCE`] in any case. Real ones
/// unpack to less than twice theirs.
const MOST_GROWTH: usize = 4;
const LEAST_ALLOWANCE: usize = 8 * MEGABYTE as usize;
/// No token is spread over more text than this.
const LONGEST_SPREAD: usize = 2 * MEGABYTE as usize;
/// Enough of a token's first letters to tell it from every other.
const OPENING: usize = 48;

#[derive(Clone, Debug, Default)]
pub struct Chat {
    /// One for each token that is intact.
    pub results: Vec<Results>,
    pub has_day: bool,
    /// The tokens that are damaged, and are not there intact as well.
    pub unreadable: usize,
}

/// Finds where each token of a day or a challenge starts, with its letter. Markdown may have escaped its dashes.
fn token_starts(text: &str) -> Vec<(usize, u8)> {
    const PROGRAM: &[u8] = b"tilefall";
    let bytes = text.as_bytes();
    let letter_after = |start: usize| {
        let mut rest = bytes[start + PROGRAM.len()..].iter().take(6).filter(|byte| !b"-\\".contains(byte));
        let letter = rest.next()?.to_ascii_lowercase();
        (b"cd".contains(&letter) && rest.next()?.is_ascii_digit()).then_some((start, letter))
    };
    let names = bytes.windows(PROGRAM.len()).enumerate().filter(|(_, word)| word.eq_ignore_ascii_case(PROGRAM));
    names.filter_map(|(start, _)| letter_after(start)).collect()
}

/// The first letters of the token with which `text` starts.
fn opening(text: &str) -> String {
    let word = text.chars().take_while(|&symbol| symbol.is_ascii_alphanumeric() || "-\\".contains(symbol));
    word.filter(char::is_ascii_alphanumeric).take(OPENING).collect::<String>().to_ascii_lowercase()
}

impl Chat {
    /// Each token is read by itself, so that a damaged one loses no other.
    pub fn read(text: &str, now: Now) -> Self {
        let starts = token_starts(text);
        let ends = starts.iter().skip(1).map(|&(start, _)| start).chain([text.len()]);
        let mut chat = Self::default();
        let mut allowance = (MOST_GROWTH * text.len()).max(LEAST_ALLOWANCE);
        let mut seen = BTreeSet::new();
        let mut intact = BTreeSet::new();
        let mut damaged = BTreeSet::new();
        for (&(start, letter), end) in starts.iter().zip(ends) {
            let part = &text[start..text.floor_char_boundary(end.min(start + LONGEST_SPREAD))];
            let is_day = letter == DAY.letter as u8;
            chat.has_day |= is_day;
            let kind = if is_day { DAY } else { CHALLENGE };
            let bytes = (allowance > 0).then(|| kind.find(part)).flatten().and_then(Result::ok).unwrap_or_default();
            allowance = allowance.saturating_sub(bytes.len());
            let results =
                if is_day { Results::of_day(&bytes) } else { Challenge::of(&bytes, now).map(|one| one.results()) };
            let Some(results) = results else {
                damaged.insert(opening(part));
                continue;
            };
            intact.insert(opening(part));
            if seen.insert((crc32fast::hash(&bytes), bytes.len(), results.sender.id)) {
                chat.results.push(results);
            }
        }
        // A reply may quote only the beginning of a token.
        let is_quotation =
            |start: &&String| intact.range::<String, _>(*start..).next().is_some_and(|whole| whole.starts_with(*start));
        chat.unreadable = damaged.iter().filter(|start| !is_quotation(start)).count();
        chat
    }
}
