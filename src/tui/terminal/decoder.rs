//! Cuts the terminal's bytes into keys, mouse reports and pastes.
//!
//! crossterm's reader cannot serve here: it waits for ever after a paste with no end or a sequence that it does not
//! know, and then takes the next key for the rest of it.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::mouse::HeldButton;
use super::sequences::{self, Sequence};
use crate::games::LONGEST_BOARD;
use crate::settings::{Key, KeyName, Modifiers};
use crate::tui::input::UserEvent;

const ESCAPE: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
const BELL: u8 = 0x07;
const PASTE_END: &[u8] = b"\x1b[201~";

/// An escape sequence can arrive in two pieces, the first of which looks like the Esc key. So Esc is held back this
/// long, in case the rest follows.
const ESCAPE_DELAY: Duration = Duration::from_millis(20);
/// Over a slow line the rest of a sequence or of a paste can come this much later.
const SLOW_LINE_DELAY: Duration = Duration::from_millis(500);
/// A sequence is cut off at this length, which no known one reaches. A paste is cut off at [`LONGEST_BOARD`].
const LONGEST_SEQUENCE: usize = 256;

/// What the decoder is in the middle of.
#[derive(Default)]
enum State {
    #[default]
    Idle,
    Escape,
    /// Esc has acted. If it was the start of a sequence after all, the rest is dropped.
    AfterEscape,
    /// What has followed an escape: `[` or `O`, and more.
    Sequence {
        bytes: Vec<u8>,
        /// The escape has already acted as Esc.
        is_late: bool,
    },
    /// A terminal's answer, such as a colour or a title, which ends with a bell or an escape.
    Answer {
        opener: u8,
        is_empty: bool,
    },
    /// An escape inside an answer, which ends the answer if a backslash follows.
    AnswerEnd,
    /// The first bytes of a character in UTF-8.
    Character {
        bytes: Vec<u8>,
        modifiers: Modifiers,
    },
    Paste {
        /// As much of the paste as is kept.
        start: Vec<u8>,
        /// How many bytes of [`PASTE_END`] have just come.
        end_matched: usize,
    },
}

#[derive(Default)]
pub struct Decoder {
    state: State,
    last_byte_at: Option<Instant>,
    held_button: HeldButton,
    pub events: VecDeque<UserEvent>,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8], now: Instant) {
        self.expire(now);
        if bytes == [CTRL_C] {
            // By itself it was pressed, not pasted.
            self.state = State::Idle;
        }
        for &byte in bytes {
            let state = std::mem::take(&mut self.state);
            self.state = self.step(state, byte);
        }
        self.last_byte_at = Some(now);
    }

    /// Whether only a part of a key, a sequence or a paste has come.
    pub fn is_midway(&self) -> bool {
        !matches!(self.state, State::Idle | State::AfterEscape)
    }

    /// Returns when to stop waiting for more bytes, if those so far would then count as a key or a paste.
    pub fn deadline(&self) -> Option<Instant> {
        match self.state {
            State::Escape | State::Answer { is_empty: true, .. } => Some(self.last_byte_at? + ESCAPE_DELAY),
            State::Paste { .. } => Some(self.last_byte_at? + SLOW_LINE_DELAY),
            _ => None,
        }
    }

    /// Gives up on whatever has waited too long for its remaining bytes.
    pub fn expire(&mut self, now: Instant) {
        if self.deadline().is_some_and(|deadline| now >= deadline) {
            match std::mem::take(&mut self.state) {
                State::Escape => {
                    self.push_key(KeyName::Esc, Modifiers::NONE);
                    self.state = State::AfterEscape;
                }
                State::Answer { opener, .. } => self.push_key(KeyName::Char(opener.into()), Modifiers::ALT),
                State::Paste { start, .. } => self.push_paste(&start),
                _ => {}
            }
        }
        if self.last_byte_at.is_some_and(|last| now >= last + SLOW_LINE_DELAY) {
            self.state = State::Idle;
        }
    }

    fn push_key(&mut self, name: KeyName, modifiers: Modifiers) {
        self.events.push_back(UserEvent::Key(Key::new(name, modifiers)));
    }

    fn push_paste(&mut self, bytes: &[u8]) {
        let text = bytes.strip_suffix(PASTE_END).unwrap_or(bytes);
        self.events.push_back(UserEvent::Paste(String::from_utf8_lossy(text).into_owned()));
    }

    fn step(&mut self, state: State, byte: u8) -> State {
        match (state, byte) {
            (State::Paste { start, end_matched }, _) => self.continue_paste(start, end_matched, byte),
            (State::Escape, ESCAPE) => {
                self.push_key(KeyName::Esc, Modifiers::NONE);
                State::Escape
            }
            (State::Answer { .. }, ESCAPE) => State::AnswerEnd,
            (_, ESCAPE) => State::Escape,
            (State::Answer { .. }, BELL) | (State::AnswerEnd, b'\\') => State::Idle,
            (State::AnswerEnd, _) => self.step(State::Escape, byte),
            (State::Answer { opener, .. }, b' '..) => State::Answer { opener, is_empty: false },
            (State::Escape, b'[' | b'O') => State::Sequence { bytes: vec![byte], is_late: false },
            (State::AfterEscape, b'[' | b'O') => State::Sequence { bytes: vec![byte], is_late: true },
            (State::Escape, b']' | b'P' | b'_' | b'^' | b'X') => State::Answer { opener: byte, is_empty: true },
            (State::Escape, CTRL_C) => self.begin_character(byte, Modifiers::NONE),
            (State::Escape, _) => self.begin_character(byte, Modifiers::ALT),
            (State::Sequence { bytes, is_late }, b' '..) => self.continue_sequence(bytes, is_late, byte),
            (State::Character { bytes, modifiers }, 0x80..0xc0) => self.continue_character(bytes, modifiers, byte),
            // Whatever else was under way is broken off.
            _ => self.begin_character(byte, Modifiers::NONE),
        }
    }

    fn begin_character(&mut self, byte: u8, modifiers: Modifiers) -> State {
        let with_ctrl = Modifiers { ctrl: true, ..modifiers };
        match byte {
            b'\r' => self.push_key(KeyName::Enter, modifiers),
            b'\t' => self.push_key(KeyName::Tab, modifiers),
            0x7f => self.push_key(KeyName::Backspace, modifiers),
            0 => self.push_key(KeyName::Char(' '), with_ctrl),
            0x01..=0x1a => self.push_key(KeyName::Char((b'a' + byte - 1).into()), with_ctrl),
            0x1c..=0x1f => self.push_key(KeyName::Char((b'4' + byte - 0x1c).into()), with_ctrl),
            _ => return self.continue_character(Vec::new(), modifiers, byte),
        }
        State::Idle
    }

    fn continue_character(&mut self, mut bytes: Vec<u8>, modifiers: Modifiers, byte: u8) -> State {
        bytes.push(byte);
        match str::from_utf8(&bytes) {
            Ok(text) => {
                for symbol in text.chars() {
                    self.push_key(KeyName::Char(symbol), modifiers);
                }
            }
            Err(error) if error.error_len().is_none() => return State::Character { bytes, modifiers },
            Err(_) => {}
        }
        State::Idle
    }

    fn continue_sequence(&mut self, mut bytes: Vec<u8>, is_late: bool, byte: u8) -> State {
        bytes.truncate(LONGEST_SEQUENCE);
        bytes.push(byte);
        if !sequences::is_complete(&bytes) {
            return State::Sequence { bytes, is_late };
        }
        match sequences::read(&bytes) {
            Some(Sequence::PasteStart) => return State::Paste { start: Vec::new(), end_matched: 0 },
            Some(Sequence::Key(key)) if !is_late => self.events.push_back(UserEvent::Key(key)),
            Some(Sequence::Mouse(report)) if !is_late => self.events.extend(self.held_button.follow(report)),
            _ => self.held_button = HeldButton::None,
        }
        State::Idle
    }

    fn continue_paste(&mut self, mut start: Vec<u8>, end_matched: usize, byte: u8) -> State {
        if start.len() < LONGEST_BOARD {
            start.push(byte);
        }
        let end_matched = if byte == PASTE_END[end_matched] { end_matched + 1 } else { usize::from(byte == ESCAPE) };
        if end_matched < PASTE_END.len() {
            return State::Paste { start, end_matched };
        }
        self.push_paste(&start);
        State::Idle
    }
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Position;

    use super::*;
    use crate::engine::{Rng, Seed};

    /// Decodes pieces of input, each of which arrives so many milliseconds after the start.
    fn decode(pieces: &[(u64, &str)]) -> Vec<UserEvent> {
        let mut decoder = Decoder::default();
        let start = Instant::now();
        for &(millis, bytes) in pieces {
            decoder.feed(bytes.as_bytes(), start + Duration::from_millis(millis));
        }
        decoder.expire(start + Duration::from_secs(60));
        decoder.events.into()
    }

    fn keys(names: &str) -> Vec<UserEvent> {
        names.split_whitespace().map(|name| UserEvent::Key(name.parse().unwrap())).collect()
    }

    #[test]
    fn the_keys_of_common_terminals_are_read_wherever_they_are_split() {
        let cases = [
            (
                "\x1b[A\x1bOB\x1b[1;2D\x1b[1;5C\x1b[5~\x1bOP\x1b[15~\x1b[Z",
                "up down shift+left ctrl+right pgup f1 f5 shift+tab",
            ),
            ("\x1b[3$\x1b[C\x1b[a\x1b[d\x1bOc", "shift+delete right shift+up shift+left ctrl+right"),
            ("\x1b[[Aq", "f1 q"),
            ("\x1b\x1b", "esc esc"),
            ("\r\n\x08\x7f\x1bx H", "enter ctrl+j ctrl+h backspace alt+x space H"),
            ("\x1b[50;1:1u\x1b[50;1:3u\x1b[13;2u", "2 shift+enter"),
            (
                "\x1b[?62;4c1\x1b[?2026;2$y2\x1b]11;rgb:ee/cc/dd\x073\x1bP>|tmux 3\x1b\\4\x1b[I5\x1b[24;80R6",
                "1 2 3 4 5 6",
            ),
            ("\x1b[12;\x03", "ctrl+c"),
        ];
        for (bytes, meant) in cases {
            for at in 0..bytes.len() {
                assert_eq!(decode(&[(0, &bytes[..at]), (5, &bytes[at..])]), keys(meant), "{bytes:?} split at {at}");
            }
        }
        assert_eq!(decode(&[(0, "ыé")]), keys("ы é"));
    }

    #[test]
    fn the_mouse_is_read_in_each_encoding() {
        let at = Position::new(4, 9);
        for report in ["\x1b[<0;5;10M\x1b[<0;5;10m", "\x1b[32;5;10M\x1b[35;5;10M", "\x1b[M %*\x1b[M#%*"] {
            assert_eq!(decode(&[(0, report)]), [UserEvent::Press(at), UserEvent::Drag(at)]);
        }
        assert_eq!(decode(&[(0, "\x1b[<0;0;0M\x1b[<2;5;5M\x1b[<0;99999999999;1M")]), []);
    }

    #[test]
    fn motion_is_a_drag_only_while_the_left_button_is_known_to_be_down() {
        let at = Position::new(4, 9);
        let last_event = |reports: &str| {
            let bytes: String =
                reports.split(' ').map(|report| format!("\x1b[<{}", report.replace('@', ";5;10"))).collect();
            decode(&[(0, &bytes)]).pop().unwrap()
        };
        for reports in ["0@M 32@M", "0@M 32@M 32@M", "0@M 32@M 0@m", "0@M 64@M 32@M"] {
            assert_eq!(last_event(reports), UserEvent::Drag(at), "{reports}");
        }
        let after_a_click = ["0@M 0@m 32@M", "0@M 0@m 3@M", "2@M 2@m 34@M", "64@M 96@M"];
        let after_a_lost_release = ["0@M 0;-3;0m 32@M", "0@M 35@M 32@M"];
        for reports in [&["32@M", "3@M", "0@m", "35@M"][..], &after_a_click, &after_a_lost_release].concat() {
            assert_eq!(last_event(reports), UserEvent::Hover(at), "{reports}");
        }
        for reports in ["2@M 34@M", "2@M 2@m", "51@M", "0@M 0@m 48@M"] {
            assert_eq!(last_event(reports), UserEvent::Pass(at), "{reports}");
        }
    }

    #[test]
    fn a_tail_that_comes_after_esc_has_acted_is_dropped() {
        assert_eq!(decode(&[(0, "\x1b"), (100, "[Cc")]), keys("esc c"));
        assert_eq!(decode(&[(0, "\x1b[12;"), (900, "c")]), keys("c"));
    }

    #[test]
    fn a_paste_is_never_keys() {
        let pasted = |text: &str| vec![UserEvent::Paste(text.into())];
        assert_eq!(
            decode(&[(0, "\x1b[200~order \x1b[A\x03"), (300, "q\x1b[201~1")]),
            [pasted("order \x1b[A\x03q"), keys("1")].concat()
        );
        assert_eq!(decode(&[(0, "\x1b[200~no end"), (900, "1")]), [pasted("no end"), keys("1")].concat());
        assert_eq!(decode(&[(0, "\x1b[200~no end"), (50, "\x03")]), keys("ctrl+c"));
        assert_eq!(
            decode(&[(0, &format!("\x1b[200~{}\x1b[201~", "q".repeat(99_999)))]),
            pasted(&"q".repeat(16 * 1024))
        );
    }

    #[test]
    fn after_any_bytes_a_key_still_works() {
        let mut rng = Rng::new(Seed(1));
        let pieces =
            ["\x1b", "\x1b[", "O", "[", "M", "<", "1", ";", ":", "$", "~", "u", "200~", "]", "\0", "é", "99999"];
        for _ in 0..3000 {
            let noise: String = (0..8).map(|_| rng.pick(&pieces).unwrap()).collect();
            assert_eq!(decode(&[(0, &noise), (600, "q")]).last(), keys("q").last(), "{noise:?}");
        }
    }
}
