//! Cuts the terminal's bytes into keys, mouse reports and pastes.
//!
//! crossterm's reader cannot serve here: it waits for ever after a paste with no end or a sequence that it does not
//! know, and then takes the next key for the rest of it.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::mouse::HeldButton;
use super::sequences::{self, Sequence};
use crate::session::Pasted;
use crate::settings::{Key, KeyName, Modifiers};
use crate::tui::input::UserEvent;

const ESCAPE: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
const BELL: u8 = 0x07;
const PASTE_END: &[u8] = b"\x1b[201~";

/// An escape sequence can arrive in two pieces, the first of which looks like the Esc key. So Esc is held back this
/// long, in case the rest follows.
const ESCAPE_DELAY: Duration = Duration::from_millis(110);
/// After a pause this long, a byte that cannot go on with a sequence is a key of its own, and not one with Alt.
const ALT_DELAY: Duration = Duration::from_millis(20);
/// After a pause this long, the rest of a sequence is stale, and a byte that comes alone may be a new key.
const SLOW_LINE_DELAY: Duration = Duration::from_millis(500);
/// A paste waits for its end however long the line stalls, unless a single key comes after a pause this long.
const PASTE_DELAY: Duration = Duration::from_secs(5);
/// A sequence is cut off at this length, which no known one reaches.
const LONGEST_SEQUENCE: usize = 256;

/// What the decoder is in the middle of.
#[derive(Default)]
enum State {
    #[default]
    Idle,
    Escape,
    /// Either Esc twice, or the start of a key with Alt, as rxvt sends it.
    TwoEscapes,
    /// Esc has acted. If it was the start of a sequence after all, the rest is dropped.
    AfterEscape,
    /// What has followed an escape: `[` or `O`, and more.
    Sequence {
        bytes: Vec<u8>,
        prefix: Prefix,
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
        ends_in_ctrl_c: bool,
    },
}

/// How a sequence began.
#[derive(Clone, Copy, PartialEq)]
enum Prefix {
    OneEscape,
    TwoEscapes,
    /// The escape has already acted as Esc, or the line has stalled since. The sequence is dropped.
    Stale,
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
        let pause = self.last_byte_at.map_or(Duration::ZERO, |last| now.saturating_duration_since(last));
        if pause >= ALT_DELAY
            && matches!(self.state, State::Escape | State::TwoEscapes | State::Answer { is_empty: true, .. })
            && !matches!(bytes, [b'[' | b'O', ..])
        {
            self.stop_waiting();
        }
        if let [byte] = *bytes
            && self.is_typed(byte, pause)
        {
            self.state = State::Idle;
        }
        // A paste can start as the tail of a sequence does: `[1] [2] [3]`.
        if pause >= SLOW_LINE_DELAY && matches!(self.state, State::AfterEscape) && sequences::is_unknown(bytes) {
            self.state = State::Idle;
        }
        if pause >= SLOW_LINE_DELAY
            && let State::Sequence { prefix, .. } = &mut self.state
        {
            *prefix = Prefix::Stale;
        }
        for &byte in bytes {
            let state = std::mem::take(&mut self.state);
            self.state = self.step(state, byte);
        }
        self.last_byte_at = Some(now);
    }

    /// Whether a byte that comes alone after `pause` is a new key, rather than more of what is under way.
    fn is_typed(&self, byte: u8, pause: Duration) -> bool {
        if byte == CTRL_C {
            return true;
        }
        match &self.state {
            State::Paste { .. } => pause >= PASTE_DELAY,
            // Alt+[ and Alt+O look like the start of a sequence. Nobody types a longer start.
            State::Sequence { bytes, .. } => {
                pause >= SLOW_LINE_DELAY && bytes.len() == 1 && sequences::read(&[bytes[0], byte]).is_none()
            }
            _ => pause >= SLOW_LINE_DELAY,
        }
    }

    /// Whether only a part of a key, a sequence or a paste has come.
    pub fn is_midway(&self) -> bool {
        !matches!(self.state, State::Idle | State::AfterEscape)
    }

    /// Returns when to stop waiting for more bytes, if those so far would then count as a key.
    pub fn deadline(&self) -> Option<Instant> {
        match self.state {
            State::Escape | State::TwoEscapes | State::Answer { is_empty: true, .. } => {
                Some(self.last_byte_at? + ESCAPE_DELAY)
            }
            State::Paste { ends_in_ctrl_c: true, .. } => Some(self.last_byte_at? + SLOW_LINE_DELAY),
            _ => None,
        }
    }

    /// Takes what has come for a key, if its deadline has passed.
    pub fn expire(&mut self, now: Instant) {
        if self.deadline().is_some_and(|deadline| now >= deadline) {
            self.stop_waiting();
        }
    }

    fn stop_waiting(&mut self) {
        match std::mem::replace(&mut self.state, State::AfterEscape) {
            State::Escape => self.push_key(KeyName::Esc, Modifiers::NONE),
            State::TwoEscapes => {
                self.push_key(KeyName::Esc, Modifiers::NONE);
                self.push_key(KeyName::Esc, Modifiers::NONE);
            }
            State::Answer { opener, .. } => self.state = self.begin_character(opener, Modifiers::ALT),
            State::Paste { .. } => self.state = self.begin_character(CTRL_C, Modifiers::NONE),
            _ => {}
        }
    }

    fn push_key(&mut self, name: KeyName, modifiers: Modifiers) {
        self.events.push_back(UserEvent::Key(Key::new(name, modifiers)));
    }

    fn step(&mut self, state: State, byte: u8) -> State {
        match (state, byte) {
            (State::Paste { start, end_matched, .. }, _) => self.continue_paste(start, end_matched, byte),
            (State::Escape, ESCAPE) => State::TwoEscapes,
            (State::TwoEscapes, b'[' | b'O') => State::Sequence { bytes: vec![byte], prefix: Prefix::TwoEscapes },
            (State::TwoEscapes, _) => {
                self.push_key(KeyName::Esc, Modifiers::NONE);
                self.step(State::Escape, byte)
            }
            (State::Answer { .. }, ESCAPE) => State::AnswerEnd,
            (_, ESCAPE) => State::Escape,
            (State::Answer { .. }, BELL) | (State::AnswerEnd, b'\\') => State::Idle,
            (State::AnswerEnd, _) => self.step(State::Escape, byte),
            (State::Answer { opener, .. }, b' '..) => State::Answer { opener, is_empty: false },
            (State::Escape, b'[' | b'O') => State::Sequence { bytes: vec![byte], prefix: Prefix::OneEscape },
            (State::AfterEscape, b'[' | b'O') => State::Sequence { bytes: vec![byte], prefix: Prefix::Stale },
            (State::Escape, b']' | b'P' | b'_' | b'^' | b'X') => State::Answer { opener: byte, is_empty: true },
            (State::Escape, CTRL_C) => self.begin_character(byte, Modifiers::NONE),
            (State::Escape, _) => self.begin_character(byte, Modifiers::ALT),
            (State::Sequence { bytes, prefix }, b' '..) => self.continue_sequence(bytes, prefix, byte),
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

    fn continue_sequence(&mut self, mut bytes: Vec<u8>, prefix: Prefix, byte: u8) -> State {
        bytes.truncate(LONGEST_SEQUENCE);
        bytes.push(byte);
        if !sequences::is_complete(&bytes) {
            return State::Sequence { bytes, prefix };
        }
        let sequence = sequences::read(&bytes);
        if prefix == Prefix::TwoEscapes && matches!(sequence, Some(Sequence::Mouse(_) | Sequence::PasteStart)) {
            // Only a key takes Alt in this way, so the first escape was Esc.
            self.push_key(KeyName::Esc, Modifiers::NONE);
        }
        match (sequence, prefix) {
            (Some(Sequence::PasteStart), _) => {
                return State::Paste { start: Vec::new(), end_matched: 0, ends_in_ctrl_c: false };
            }
            // What is dropped may have been the release of a button.
            (None, _) | (_, Prefix::Stale) => self.held_button = HeldButton::None,
            (Some(Sequence::Key(key)), Prefix::OneEscape) => self.events.push_back(UserEvent::Key(key)),
            (Some(Sequence::Key(key)), Prefix::TwoEscapes) => self.events.push_back(UserEvent::Key(key.with_alt())),
            (Some(Sequence::Mouse(report)), _) => self.events.extend(self.held_button.follow(report)),
        }
        State::Idle
    }

    fn continue_paste(&mut self, mut start: Vec<u8>, end_matched: usize, byte: u8) -> State {
        // What is kept of a paste that is too long is still too long, and so cannot pass for a whole one.
        if start.len() <= Pasted::LONGEST + PASTE_END.len() {
            start.push(byte);
        }
        let end_matched = if byte == PASTE_END[end_matched] { end_matched + 1 } else { usize::from(byte == ESCAPE) };
        if end_matched < PASTE_END.len() {
            return State::Paste { start, end_matched, ends_in_ctrl_c: byte == CTRL_C };
        }
        let text = start.strip_suffix(PASTE_END).unwrap_or(&start);
        self.events.push_back(UserEvent::Paste(String::from_utf8_lossy(text).into_owned()));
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
            ("\x1b\x1b[A\x1b\x1bOa\x1b\x1b[5~\x1b\x1b\x1b[B", "alt+up ctrl+alt+up alt+pgup esc alt+down"),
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
    fn the_tail_of_a_sequence_is_dropped_wherever_and_however_long_it_stalls() {
        let sequences = ["\x1b[<35;12;13M", "\x1b[<0;12;13M", "\x1b[M %*", "\x1b[1;2A", "\x1b[C", "\x1bOB", "\x1b[15~"];
        for sequence in sequences {
            for at in 1..sequence.len() {
                let (head, tail) = sequence.split_at(at);
                let meant = keys(if at == 1 { "esc 3" } else { "3" });
                for stall in [600, 1500, 30_000] {
                    assert_eq!(decode(&[(0, head), (stall, tail), (stall + 1, "3")]), meant, "{head:?} {stall}");
                }
                assert_eq!(decode(&[(0, head), (600, "\x03")]).last(), keys("ctrl+c").last(), "{head:?}");
            }
        }
        assert_eq!(decode(&[(0, "\x1b"), (150, "[Cc")]), keys("esc c"));
        assert_eq!(decode(&[(0, "\x1b[<35;1"), (600, "2"), (1200, ";"), (1800, "1"), (2400, "M")]), []);
        assert_eq!(decode(&[(0, "\x1b]11;rgb:"), (900, "ee/cc/dd\x07")]), []);
    }

    #[test]
    fn keys_that_look_like_the_start_of_a_sequence_hold_up_no_later_key() {
        assert_eq!(decode(&[(0, "\x1b"), (600, "O"), (700, "1")]), keys("esc O 1"));
        assert_eq!(decode(&[(0, "\x1b["), (600, "1"), (700, "\x1bO"), (1300, "q")]), keys("1 q"));
    }

    #[test]
    fn an_arrow_can_stall_after_its_escape_and_a_key_after_esc_is_its_own() {
        for stall in [30, 100] {
            assert_eq!(decode(&[(0, "\x1b"), (stall, "[A")]), keys("up"));
            assert_eq!(decode(&[(0, "\x1b"), (stall, "q")]), keys("esc q"));
            assert_eq!(decode(&[(0, "\x1b"), (stall, "\x1b[A")]), keys("esc up"));
        }
        assert_eq!(decode(&[(0, "\x1b"), (3000, "[1][2]")]), keys("esc [ 1 ] [ 2 ]"));
    }

    #[test]
    fn esc_just_before_a_mouse_report_is_still_esc() {
        let hover = UserEvent::Hover(Position::ORIGIN);
        assert_eq!(decode(&[(0, "\x1b\x1b[<35;1;1M")]), [keys("esc"), vec![hover]].concat());
    }

    #[test]
    fn a_paste_comes_whole_wherever_and_however_long_it_stalls() {
        let paste = "\x1b[200~1 2 3/q\x1b[201~";
        for at in 2..paste.len() {
            for stall in [600, 1500, 4000] {
                let events = decode(&[(0, &paste[..at]), (stall, &paste[at..])]);
                assert_eq!(events, [UserEvent::Paste("1 2 3/q".into())], "{at} {stall}");
            }
        }
        assert_eq!(decode(&[(0, "\x1b[200~1"), (30_000, "2\x1b[201~")]), [UserEvent::Paste("12".into())]);
    }

    #[test]
    fn a_paste_is_never_keys() {
        let pasted = |text: &str| vec![UserEvent::Paste(text.into())];
        assert_eq!(
            decode(&[(0, "\x1b[200~order \x1b[A\x03"), (300, "q\x1b[201~1")]),
            [pasted("order \x1b[A\x03q"), keys("1")].concat()
        );
        assert_eq!(decode(&[(0, "\x1b[200~no end"), (900, "1"), (6000, "2")]), keys("2"));
        assert_eq!(decode(&[(0, "\x1b[200~no end\x03")]), keys("ctrl+c"));
        assert_eq!(decode(&[(0, "\x1b[200~no end"), (50, "\x03")]), keys("ctrl+c"));
        let long = |length| decode(&[(0, &format!("\x1b[200~{}\x1b[201~", "q".repeat(length)))]);
        assert!(long(Pasted::LONGEST) == pasted(&"q".repeat(Pasted::LONGEST)));
        assert!(long(2 * Pasted::LONGEST) == pasted(&"q".repeat(Pasted::LONGEST + 7)));
    }

    #[test]
    fn after_any_bytes_ctrl_c_works_at_once_and_enter_after_a_pause() {
        let mut rng = Rng::new(Seed(1));
        let pieces =
            ["\x1b", "\x1b[", "O", "[", "M", "<", "1", ";", ":", "$", "~", "u", "200~", "]", "\0", "é", "99999"];
        for _ in 0..3000 {
            let noise: String = (0..8).map(|_| rng.pick(&pieces).unwrap()).collect();
            assert_eq!(decode(&[(0, &noise), (1, "\x03")]).last(), keys("ctrl+c").last(), "{noise:?}");
            assert_eq!(decode(&[(0, &(noise.clone() + "\x03"))]).last(), keys("ctrl+c").last(), "{noise:?}");
            assert_eq!(decode(&[(0, &noise), (5000, "\r")]).last(), keys("enter").last(), "{noise:?}");
        }
    }
}
