//! Lines of piped input, whatever wrote them.

use std::io::{self, BufRead, Read};

/// Input that goes this far without ending a line is not worth waiting for.
const ENDLESS: usize = 16 << 20;

#[derive(Debug, PartialEq, Eq)]
pub enum Line {
    /// Without the spaces around it.
    Text(String),
    TooLong,
}

/// Takes LF, CRLF or CR as a line end, and never reads past one, so it works in a dialogue too.
pub struct Lines<R> {
    input: R,
    longest: usize,
    after_carriage_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R, longest: usize) -> Self {
        Self { input, longest, after_carriage_return: false }
    }

    pub fn read(&mut self) -> io::Result<Option<Line>> {
        let (mut kept, mut is_ended) = (Vec::new(), false);
        for (count, byte) in (&mut self.input).bytes().enumerate() {
            let byte = byte?;
            if count > ENDLESS {
                return Err(io::Error::other("the input has a line without end"));
            }
            // Without its zeros and its mark, the UTF-16 that PowerShell pipes reads like UTF-8.
            if matches!(byte, 0 | 0xfe | 0xff)
                || (std::mem::replace(&mut self.after_carriage_return, byte == b'\r') && byte == b'\n')
            {
                continue;
            }
            is_ended = matches!(byte, b'\r' | b'\n');
            if is_ended {
                break;
            }
            kept.extend((kept.len() <= self.longest).then_some(byte));
        }
        Ok(match kept.len() {
            0 if !is_ended => None,
            length if length > self.longest => Some(Line::TooLong),
            _ => Some(Line::Text(String::from_utf8_lossy(&kept).trim_start_matches('\u{feff}').trim().into())),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_ends_one_line() {
        let mut lines = Lines::new(&b"a\r\n\r\nb\rtoo long\n\n c"[..], 4);
        let text = |text: &str| Line::Text(text.into());
        let read: Vec<Line> = std::iter::from_fn(|| lines.read().unwrap()).collect();
        assert_eq!(read, [text("a"), text(""), text("b"), Line::TooLong, text(""), text("c")]);
    }

    #[test]
    fn an_endless_line_is_refused() {
        assert!(Lines::new(io::BufReader::new(io::repeat(0)), 4).read().is_err());
    }
}
