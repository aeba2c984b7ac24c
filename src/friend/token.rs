//! A value as one word that survives a chat, such as `tilefall-c1-0004Amnrxw…`.
//!
//! Only its letters and digits count, in either case, so line breaks, quote marks and Markdown do it no harm.

use data_encoding::BASE32_NOPAD;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::engine::{Invalid, invalid};

const PROGRAM: &str = "tilefall";
const VERSION: char = '1';
/// The hexadecimal digits that give the length of the rest.
const LENGTH_DIGITS: usize = 5;
const LARGEST_UNPACKED: usize = 4 << 20;
/// A message can mention Tilefall any number of times, and only this many tokens in it are tried.
const MOST_TRIED: usize = 8;
const BEST_COMPRESSION: u8 = 9;

/// Reads a token's bytes. Its `Later` fields follow those of release 1.1, which neither writes them nor minds them.
pub fn unpack<T: DeserializeOwned, Later: DeserializeOwned>(bytes: &[u8]) -> Option<(T, Option<Later>)> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    Some((value, postcard::from_bytes(rest).ok()))
}

/// What a token holds.
pub struct TokenKind {
    pub letter: char,
    pub noun: &'static str,
}

impl TokenKind {
    pub fn write(&self, value: &impl Serialize) -> Result<String, Invalid> {
        self.seal(&postcard::to_allocvec(value).map_err(|error| invalid!("{error}"))?)
    }

    pub fn seal(&self, unpacked: &[u8]) -> Result<String, Invalid> {
        let mut bytes = compress_to_vec(unpacked, BEST_COMPRESSION);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        let body = BASE32_NOPAD.encode(&bytes).to_ascii_lowercase();
        let length = format!("{:0LENGTH_DIGITS$x}", body.len());
        if length.len() > LENGTH_DIGITS || unpacked.len() > LARGEST_UNPACKED {
            return Err(invalid!("the game is too long for a {}", self.noun));
        }
        Ok(format!("{PROGRAM}-{}{VERSION}-{length}{body}", self.letter))
    }

    pub fn damaged(&self) -> Invalid {
        invalid!("the {} is damaged: characters are changed or missing, so copy all of it again", self.noun)
    }

    /// Returns the bytes of the token in a message, if it has one of this kind.
    pub fn find(&self, message: &str) -> Option<Result<Vec<u8>, Invalid>> {
        let as_sent = self.find_in_letters(message);
        if let Some(Ok(_)) = as_sent {
            return as_sent;
        }
        self.find_in_letters(&without_chat_marks(message)).filter(Result::is_ok).or(as_sent)
    }

    fn find_in_letters(&self, message: &str) -> Option<Result<Vec<u8>, Invalid>> {
        let mut letters = message.to_ascii_uppercase();
        letters.retain(|symbol| symbol.is_ascii_alphanumeric());
        let marker = format!("{PROGRAM}{}", self.letter).to_ascii_uppercase();
        let after_markers = letters.match_indices(&marker).map(|(at, _)| &letters[at + marker.len()..]);
        let tokens = after_markers.filter(|rest| rest.starts_with(|symbol: char| symbol.is_ascii_digit()));
        tokens
            .take(MOST_TRIED)
            .map(|rest| self.read(rest))
            .reduce(|first, next| first.or_else(|cause| next.or(Err(cause))))
    }

    /// Reads a token from its version on. Other words may follow it.
    fn read(&self, text: &str) -> Result<Vec<u8>, Invalid> {
        let noun = self.noun;
        let damaged = || self.damaged();
        let cut_off = || invalid!("the {noun} is cut off: copy all of it again");
        let Some(rest) = text.strip_prefix(VERSION) else {
            return Err(invalid!("the {noun} is from a newer Tilefall: upgrade to open it"));
        };
        let (length, rest) = rest.split_at_checked(LENGTH_DIGITS).ok_or_else(cut_off)?;
        let length = usize::from_str_radix(length, 16).map_err(|_| damaged())?;
        let body = rest.get(..length).ok_or_else(cut_off)?;
        let bytes = BASE32_NOPAD.decode(body.as_bytes()).map_err(|_| damaged())?;
        let (packed, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
        if crc32fast::hash(packed) != u32::from_le_bytes(*checksum) {
            return Err(damaged());
        }
        decompress_to_vec_with_limit(packed, LARGEST_UNPACKED).map_err(|error| match error.status {
            TINFLStatus::HasMoreOutput => invalid!("the {noun} unpacks to more than {} MB", LARGEST_UNPACKED >> 20),
            _ => damaged(),
        })
    }
}

/// Takes away the letters and digits that a copied or exported chat adds: HTML, JSON's escapes, and the time and the
/// name before each line.
fn without_chat_marks(message: &str) -> String {
    let mut text = message.to_ascii_lowercase();
    for line_end in ["<br>", "<br/>", "<br />", "\\n", "\\r"] {
        text = text.replace(line_end, "\n");
    }
    for (entity, symbol) in [("&lt;", "<"), ("&gt;", ">"), ("&nbsp;", " ")] {
        text = text.replace(entity, symbol);
    }
    let pieces = text.lines().flat_map(|line| without_speaker(line).split('<'));
    pieces.map(|piece| piece.split_once('>').map_or(piece, |(_tag, rest)| rest)).collect()
}

/// Returns what follows `12:30 <ann> ` or `[12:30] Ann: `.
fn without_speaker(line: &str) -> &str {
    let line = line.trim_start_matches(['>', ' ']);
    let before_token = line.find("tilefall-").map_or(line, |start| &line[..start]);
    let end = [": ", "> ", ":\t", ">\t"].iter().filter_map(|mark| before_token.find(mark)).min();
    end.map_or(line, |end| &line[end + 2..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_that_unpacks_to_too_much_is_refused_by_its_size() {
        let mut bytes = compress_to_vec(&vec![0; LARGEST_UNPACKED + 1], 1);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        let body = BASE32_NOPAD.encode(&bytes);
        let token = format!("tilefall-c1-{:05x}{body}", body.len());
        let read = TokenKind { letter: 'c', noun: "challenge" }.find(&token);
        assert_eq!(read, Some(Err(invalid!("the challenge unpacks to more than 4 MB"))));
    }
}
