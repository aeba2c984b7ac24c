//! Lines of piped input, whatever wrote them.

use encoding_rs::{Decoder, UTF_8};
use std::collections::VecDeque;
use std::io::{self, BufRead};

/// Input that goes this far without ending a line is not worth waiting for.
const ENDLESS: usize = 16 << 20;

#[derive(Debug, PartialEq, Eq)]
pub enum InputLine {
    /// Without the spaces around it.
    Text(String),
    TooLong,
}

/// Takes LF, CRLF or CR as a line end, and never waits for more than one line, so it works in a dialogue too.
pub struct Lines<R> {
    input: R,
    /// UTF-8, or whatever a byte order mark says.
    decoder: Decoder,
    decoded: VecDeque<char>,
    is_exhausted: bool,
    longest: usize,
    after_carriage_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R, longest: usize) -> Self {
        let decoder = UTF_8.new_decoder();
        Self { input, decoder, decoded: VecDeque::new(), is_exhausted: false, longest, after_carriage_return: false }
    }

    fn next_char(&mut self) -> io::Result<Option<char>> {
        while self.decoded.is_empty() && !self.is_exhausted {
            let bytes = self.input.fill_buf()?;
            self.is_exhausted = bytes.is_empty();
            let mut text = String::with_capacity(self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
            let (_, used, _) = self.decoder.decode_to_string(bytes, &mut text, self.is_exhausted);
            self.input.consume(used);
            self.decoded.extend(text.chars());
        }
        Ok(self.decoded.pop_front())
    }

    /// Whether more has arrived than has been read.
    pub fn has_more_ready(&self) -> bool {
        self.decoded.iter().any(|symbol| !symbol.is_whitespace())
    }

    pub fn read(&mut self) -> io::Result<Option<InputLine>> {
        let mut text = String::new();
        for _ in 0..ENDLESS {
            let symbol = self.next_char()?;
            let ends_crlf = self.after_carriage_return && symbol == Some('\n');
            self.after_carriage_return = symbol == Some('\r');
            match symbol {
                _ if ends_crlf => {}
                None if text.is_empty() => return Ok(None),
                None | Some('\r' | '\n') if text.len() > self.longest => return Ok(Some(InputLine::TooLong)),
                None | Some('\r' | '\n') => {
                    return Ok(Some(InputLine::Text(text.trim_start_matches('\u{feff}').trim().into())));
                }
                Some(symbol) if text.len() <= self.longest => text.push(symbol),
                Some(_) => {}
            }
        }
        Err(io::Error::other("the input has a line without end"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_ends_one_line() {
        let mut lines = Lines::new(&b"a\r\n\r\nb\rtoo long\n\n c"[..], 4);
        let text = |text: &str| InputLine::Text(text.into());
        let read: Vec<InputLine> = std::iter::from_fn(|| lines.read().unwrap()).collect();
        assert_eq!(read, [text("a"), text(""), text("b"), InputLine::TooLong, text(""), text("c")]);
    }

    #[test]
    fn an_endless_line_is_refused() {
        assert!(Lines::new(io::BufReader::new(io::repeat(0)), 4).read().is_err());
    }
}
