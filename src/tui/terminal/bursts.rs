//! Tells a paste from keys where the terminal does not mark it, as the Windows console does not.
//!
//! Speed alone cannot tell: a script or a slow line delivers keys all at once too. So characters that come together are
//! held back, and then judged by what they spell. A key that comes alone is never held.

use std::collections::{HashSet, VecDeque};
use std::time::{Duration, Instant};

use crate::clock::Now;
use crate::games::slide::read_pushes;
use crate::session::Pasted;
use crate::settings::{Key, KeyName, Modifiers};
use crate::tui::input::UserEvent;

/// Nobody types two keys this close together, and a held key repeats more slowly.
const TOGETHER: Duration = Duration::from_millis(20);
/// How long held characters wait for another piece of the same paste.
const LULL: Duration = Duration::from_millis(150);
/// The same, for text that leads nowhere as it stands.
const LONG_LULL: Duration = Duration::from_millis(600);
/// The length of a puzzle's share code, without its dash.
const SHORTEST_PASTE: usize = 6;
/// The default keys that come in runs: moves, columns, select, undo, redo, hint, pause, help and quit.
const PLAYING_KEYS: &str = "hjklwasd123456789 \r\nuzytp?q";

#[derive(Default)]
pub struct Bursts {
    /// The characters that have come together.
    text: String,
    /// The bytes at the start of `text` that came alone, and so have already acted as a key.
    acted: usize,
    last_at: Option<Instant>,
    /// The text has had its first lull, and more of it is expected.
    is_incomplete: bool,
    pub events: VecDeque<UserEvent>,
}

impl Bursts {
    /// Takes events that arrived at the same moment.
    pub fn feed(&mut self, events: Vec<UserEvent>, now: Instant) {
        self.expire(now);
        let is_after_pause = self.last_at.is_some_and(|last| now.saturating_duration_since(last) > TOGETHER);
        let is_lone_key = matches!(events[..], [UserEvent::Key(_)]);
        if is_after_pause && (!self.is_holding() || (is_lone_key && !self.lacks_its_end())) {
            self.settle();
        }
        for event in events {
            if let Some(symbol) = character(&event) {
                self.hold(symbol, now);
                continue;
            }
            // The mouse may well move during a paste.
            if !matches!(event, UserEvent::Hover(_)) {
                self.settle();
            }
            self.events.push_back(event);
        }
        if self.text.chars().count() == 1 {
            // It acts at once, and is remembered in case it is the start of a paste that comes a character at a time.
            self.events.extend(self.text[self.acted..].chars().map(key));
            self.acted = self.text.len();
        } else if is_plainly_keys(&self.text) {
            self.settle();
        }
    }

    fn hold(&mut self, symbol: char, now: Instant) {
        // What is kept of a paste that is too long is still too long, and so cannot pass for a whole one.
        if self.text.len() <= Pasted::LONGEST {
            self.text.push(symbol);
        }
        self.last_at = Some(now);
        self.is_incomplete = false;
    }

    pub fn is_holding(&self) -> bool {
        self.text.len() > self.acted
    }

    fn lacks_its_end(&self) -> bool {
        self.is_incomplete || (reads_as_text(&self.text) && !opens(&self.text))
    }

    /// Returns when to stop waiting for more characters.
    pub fn deadline(&self) -> Option<Instant> {
        let lull = if self.is_incomplete { LONG_LULL } else { LULL };
        self.last_at.filter(|_| self.is_holding()).map(|last| last + lull)
    }

    pub fn expire(&mut self, now: Instant) {
        let is_due = |bursts: &Self| bursts.deadline().is_some_and(|deadline| now >= deadline);
        if is_due(self) {
            self.is_incomplete = self.lacks_its_end();
        }
        if is_due(self) {
            self.settle();
        }
    }

    /// Passes on what is held, as a paste or as keys.
    fn settle(&mut self) {
        let text = std::mem::take(&mut self.text);
        let acted = std::mem::take(&mut self.acted);
        self.is_incomplete = false;
        if reads_as_text(&text) || opens(&text) {
            self.events.push_back(UserEvent::Paste(text));
        } else {
            self.events.extend(text[acted..].chars().map(key));
        }
    }
}

/// Returns the character that an event would be in a paste.
fn character(event: &UserEvent) -> Option<char> {
    let UserEvent::Key(pressed) = *event else { return None };
    // The Windows console delivers a line feed as Ctrl+Enter.
    if pressed == Key::new(KeyName::Enter, Modifiers::CTRL) {
        return Some('\n');
    }
    pressed.character().or_else(|| ['\r', '\n', '\t'].into_iter().find(|&symbol| key(symbol) == *event))
}

/// The reverse of [`character`].
fn key(symbol: char) -> UserEvent {
    UserEvent::Key(match symbol {
        '\r' => Key::plain(KeyName::Enter),
        '\n' => Key::ctrl('j'),
        '\t' => Key::plain(KeyName::Tab),
        _ => Key::plain(KeyName::Char(symbol)),
    })
}

/// Whether there is no need to wait for more: one key repeated, or playing keys that are no row of a board.
fn is_plainly_keys(text: &str) -> bool {
    let is_row = || text.contains(' ') && text.contains(|symbol: char| symbol.is_ascii_digit());
    let is_repeat = text.chars().all(|symbol| text.starts_with(symbol));
    is_repeat || (text.chars().all(|symbol| PLAYING_KEYS.contains(symbol)) && !is_row())
}

fn opens(text: &str) -> bool {
    text.len() >= SHORTEST_PASTE && Pasted::read_message(text, None, Now::read()).is_ok()
}

/// Whether no run of keys looks like this, so that it is a paste even if it is damaged or means nothing.
fn reads_as_text(text: &str) -> bool {
    let symbols: HashSet<char> = text.chars().map(|symbol| symbol.to_ascii_lowercase()).collect();
    let others: HashSet<char> = symbols.iter().copied().filter(|&symbol| !PLAYING_KEYS.contains(symbol)).collect();
    let has_words = text.contains(char::is_whitespace);
    // Among nothing but digits, 0 is a slip for a column. Among words, it is the gap of a board.
    let is_sign =
        |symbol: char| others.contains(&symbol) && (!symbol.is_alphanumeric() || (symbol == '0' && has_words));
    let signs = text.matches(is_sign).count();
    let is_varied = symbols.len() >= SHORTEST_PASTE;
    // Signs alone are the digit keys of a French keyboard.
    let is_notation = symbols.iter().any(char::is_ascii_alphanumeric)
        && (signs >= 3 || (is_varied && (signs > 0 || read_pushes(text).is_some())));
    // A single word may be a name that a script types, unless it is as varied as a token.
    let is_prose = others.len() >= if text.trim().contains(' ') { 3 } else { 8 };
    ((is_notation || is_prose) && text.len() >= SHORTEST_PASTE) || text.len() > Pasted::LONGEST
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::friend::testing::invitation;

    const CHALLENGE: &str = include_str!("../../../tests/fixtures/release-3/challenge-arcade.txt");

    fn keys(text: &str) -> Vec<UserEvent> {
        text.chars().map(key).collect()
    }

    fn pasted(text: &str) -> Vec<UserEvent> {
        vec![UserEvent::Paste(text.into())]
    }

    /// Sends a text in pieces of `size` characters, `gap` milliseconds apart. Returns the moment of the last.
    fn send(bursts: &mut Bursts, text: &str, size: usize, gap: u64) -> Instant {
        let mut now = Instant::now();
        for piece in keys(text).chunks(size) {
            now += Duration::from_millis(gap);
            bursts.feed(piece.to_vec(), now);
        }
        now
    }

    fn outcome(text: &str, size: usize, gap: u64) -> Vec<UserEvent> {
        let mut bursts = Bursts::default();
        let last = send(&mut bursts, text, size, gap);
        bursts.expire(last + LONG_LULL);
        assert_eq!(bursts.deadline(), None);
        bursts.events.into()
    }

    #[test]
    fn what_a_friend_sends_is_a_paste_however_it_is_cut() {
        let invitation = invitation().write();
        let whole =
            [CHALLENGE, &invitation, "D757-3-216M", "d7573216m", "1 2 3\r4 5 6\r7 x 8", "1\t2\t3\n4\t5\t6\n7\t\t8"];
        let broken = [&CHALLENGE[..120], "D757-3-216N", "1 2 3\r4 5 6\r8 7 0", "quick question for you", "ULD2RU3"];
        for text in whole.into_iter().chain(broken).chain(["123456708", "/tmp/game.tilefall", "1,2,3\r1,2,3\r"]) {
            assert_eq!(outcome(text, 4096, 0), pasted(text));
        }
        for text in [CHALLENGE, &invitation, "D757-3-216M", "1 2 3\r4 5 6\r7 0 8"] {
            for size in [3, 6, 50] {
                assert_eq!(outcome(text, size, 100), pasted(text), "{size}");
            }
            assert_eq!(outcome(text, 1, 1), [keys(&text[..1]), pasted(text)].concat());
        }
        assert_eq!(outcome(CHALLENGE, 64, 500), pasted(CHALLENGE));
    }

    #[test]
    fn keys_that_come_together_still_play() {
        for text in ["1 2 3 4 5 q", "12r34e", "HJKL", "hjkl;hjkl", "1234567890", "\rBernie\r", "é\"'(&-é&"] {
            for (size, gap) in [(4096, 0), (2, 60), (1, 1)] {
                assert_eq!(outcome(text, size, gap), keys(text), "{size}");
            }
        }
    }

    #[test]
    fn typing_a_held_key_and_a_run_of_moves_wait_for_nothing() {
        let typed = [(CHALLENGE, 1, 30), ("rrrrrrrr", 1, 10), ("123456789uuq", 99, 0), ("hjkl wasd\rq", 99, 0)];
        for (text, size, gap) in typed {
            let mut bursts = Bursts::default();
            send(&mut bursts, text, size, gap);
            assert_eq!(bursts.events, keys(text));
        }
    }

    #[test]
    fn a_key_after_a_paste_is_a_key_and_the_mouse_does_not_cut_one() {
        let hover = UserEvent::Hover(ratatui::layout::Position::ORIGIN);
        for after in [key('\r'), UserEvent::Key(Key::ctrl('c'))] {
            let mut bursts = Bursts::default();
            let now = send(&mut bursts, "D757-3", 99, 0);
            bursts.feed([vec![hover.clone()], keys("-216M")].concat(), now);
            bursts.feed(vec![after.clone()], now + Duration::from_millis(50));
            assert_eq!(bursts.events, [vec![hover.clone()], pasted("D757-3-216M"), vec![after]].concat());
        }
    }
}
