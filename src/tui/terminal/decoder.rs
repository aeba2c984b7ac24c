//! Cuts the terminal's bytes into keys, mouse reports and pastes.
//!
//! crossterm's reader cannot serve here: it waits for ever after a paste with no end or a sequence that it does not
//! know, and then takes the next key for the rest of it.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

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
const PATIENCE: Duration = Duration::from_millis(500);
/// Anything that is read from a sequence is shorter than this, and from a paste than a board can be.
const LONGEST_KEPT: usize = 256;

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
        is_late: bool,
    },
    /// A terminal's answer, such as a colour or a title, which ends with a bell or an escape.
    Answer {
        opener: u8,
        is_empty: bool,
    },
    AnswerEnd,
    Character {
        bytes: Vec<u8>,
        modifiers: Modifiers,
    },
    Paste {
        start: Vec<u8>,
        end_matched: usize,
    },
}

#[derive(Default)]
pub struct Decoder {
    state: State,
    last_byte_at: Option<Instant>,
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

    pub fn is_midway(&self) -> bool {
        !matches!(self.state, State::Idle | State::AfterEscape)
    }

    /// When to stop waiting for the rest of something that then means a key or a paste.
    pub fn deadline(&self) -> Option<Instant> {
        match self.state {
            State::Escape | State::Answer { is_empty: true, .. } => Some(self.last_byte_at? + ESCAPE_DELAY),
            State::Paste { .. } => Some(self.last_byte_at? + PATIENCE),
            _ => None,
        }
    }

    pub fn expire(&mut self, now: Instant) {
        if self.deadline().is_some_and(|deadline| now >= deadline) {
            match std::mem::take(&mut self.state) {
                State::Escape => {
                    self.key(KeyName::Esc, Modifiers::NONE);
                    self.state = State::AfterEscape;
                }
                State::Answer { opener, .. } => self.key(KeyName::Char(opener.into()), Modifiers::ALT),
                State::Paste { start, .. } => self.paste(&start),
                _ => {}
            }
        }
        if self.last_byte_at.is_some_and(|last| now >= last + PATIENCE) {
            self.state = State::Idle;
        }
    }

    fn key(&mut self, name: KeyName, modifiers: Modifiers) {
        self.events.push_back(UserEvent::Key(Key::new(name, modifiers)));
    }

    fn paste(&mut self, bytes: &[u8]) {
        let text = bytes.strip_suffix(PASTE_END).unwrap_or(bytes);
        self.events.push_back(UserEvent::Paste(String::from_utf8_lossy(text).into_owned()));
    }

    fn step(&mut self, state: State, byte: u8) -> State {
        match (state, byte) {
            (State::Paste { start, end_matched }, _) => self.continue_paste(start, end_matched, byte),
            (State::Escape, ESCAPE) => {
                self.key(KeyName::Esc, Modifiers::NONE);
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
            b'\r' => self.key(KeyName::Enter, modifiers),
            b'\t' => self.key(KeyName::Tab, modifiers),
            0x7f => self.key(KeyName::Backspace, modifiers),
            0 => self.key(KeyName::Char(' '), with_ctrl),
            0x01..=0x1a => self.key(KeyName::Char((b'a' + byte - 1).into()), with_ctrl),
            0x1c..=0x1f => self.key(KeyName::Char((b'4' + byte - 0x1c).into()), with_ctrl),
            _ => return self.continue_character(Vec::new(), modifiers, byte),
        }
        State::Idle
    }

    fn continue_character(&mut self, mut bytes: Vec<u8>, modifiers: Modifiers, byte: u8) -> State {
        bytes.push(byte);
        match str::from_utf8(&bytes) {
            Ok(text) => text.chars().for_each(|symbol| self.key(KeyName::Char(symbol), modifiers)),
            Err(error) if error.error_len().is_none() => return State::Character { bytes, modifiers },
            Err(_) => {}
        }
        State::Idle
    }

    fn continue_sequence(&mut self, mut bytes: Vec<u8>, is_late: bool, byte: u8) -> State {
        bytes.truncate(LONGEST_KEPT);
        bytes.push(byte);
        if !sequences::is_complete(&bytes) {
            return State::Sequence { bytes, is_late };
        }
        match sequences::read(&bytes) {
            Some(Sequence::PasteStart) => return State::Paste { start: Vec::new(), end_matched: 0 },
            Some(Sequence::Event(event)) if !is_late => self.events.push_back(event),
            _ => {}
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
        self.paste(&start);
        State::Idle
    }
}
