//! From crossterm's events to the few that the application cares about.

use crate::engine::Direction;
use crate::store::settings::{Key, KeyName};
use crate::tui::app::Happening;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;
use std::time::{Duration, Instant};

/// Over a slow line, the rest of an escape sequence can come this long after its Esc.
const SPLIT_SEQUENCE: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Translator {
    /// When Esc came, and whether `[` or `O` has followed it.
    escape: Option<(Instant, bool)>,
}

impl Translator {
    pub fn translate(&mut self, event: &Event, now: Instant) -> Option<Happening> {
        match event {
            // Windows reports releases too, which would make every key fire twice.
            Event::Key(key) if key.kind == KeyEventKind::Release || self.is_debris(key.code, now) => None,
            Event::Key(key) => Some(Happening::Key(read_key(key))),
            Event::Mouse(mouse) => {
                let at = Position::new(mouse.column, mouse.row);
                match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => Some(Happening::Press(at)),
                    MouseEventKind::Drag(MouseButton::Left) | MouseEventKind::Up(MouseButton::Left) => {
                        Some(Happening::Drag(at))
                    }
                    MouseEventKind::ScrollUp => Some(Happening::Wheel(Direction::Up)),
                    MouseEventKind::ScrollDown => Some(Happening::Wheel(Direction::Down)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// Whether a key is really the tail of a sequence that was split after its Esc. Its letters must not act.
    fn is_debris(&mut self, code: KeyCode, now: Instant) -> bool {
        let pending = self.escape.take().filter(|&(since, _)| now.saturating_duration_since(since) < SPLIT_SEQUENCE);
        match (code, pending) {
            (KeyCode::Esc, _) => self.escape = Some((now, false)),
            (KeyCode::Char('[' | 'O'), Some((since, false)))
            | (KeyCode::Char('0'..='9' | ';' | '<'), Some((since, true))) => {
                self.escape = Some((since, true));
                return true;
            }
            (KeyCode::Char(_), Some((_, true))) => return true,
            _ => {}
        }
        false
    }
}

/// The key, unless it is one that cannot be bound.
fn read_key(event: &KeyEvent) -> Option<Key> {
    let held = |modifier| event.modifiers.contains(modifier);
    let name = match event.code {
        // Typed ahead of raw mode, Enter arrives as a line feed.
        KeyCode::Char('j') if held(KeyModifiers::CONTROL) => {
            return Some(Key::new(KeyName::Enter, false, false, false));
        }
        KeyCode::Char(c) => KeyName::Char(c),
        KeyCode::Left => KeyName::Arrow(Direction::Left),
        KeyCode::Right => KeyName::Arrow(Direction::Right),
        KeyCode::Up => KeyName::Arrow(Direction::Up),
        KeyCode::Down => KeyName::Arrow(Direction::Down),
        KeyCode::F(number) => KeyName::Function(number),
        KeyCode::Enter => KeyName::Enter,
        KeyCode::Esc => KeyName::Esc,
        KeyCode::Tab | KeyCode::BackTab => KeyName::Tab,
        KeyCode::Backspace => KeyName::Backspace,
        KeyCode::Delete => KeyName::Delete,
        KeyCode::Insert => KeyName::Insert,
        KeyCode::Home => KeyName::Home,
        KeyCode::End => KeyName::End,
        KeyCode::PageUp => KeyName::PageUp,
        KeyCode::PageDown => KeyName::PageDown,
        _ => return None,
    };
    Some(Key::new(name, held(KeyModifiers::CONTROL), held(KeyModifiers::ALT), held(KeyModifiers::SHIFT)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_is_no_second_press() {
        let event = |kind| Event::Key(KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, kind));
        let mut translator = Translator::default();
        assert!(translator.translate(&event(KeyEventKind::Press), Instant::now()).is_some());
        assert!(translator.translate(&event(KeyEventKind::Release), Instant::now()).is_none());
    }

    #[test]
    fn the_tail_of_a_split_sequence_is_dropped() {
        let mut translator = Translator::default();
        let codes = [KeyCode::Esc].into_iter().chain("[1;2Dd".chars().map(KeyCode::Char));
        let passed: Vec<KeyCode> =
            codes.filter(|&code| translator.translate(&Event::Key(code.into()), Instant::now()).is_some()).collect();
        assert_eq!(passed, [KeyCode::Esc, KeyCode::Char('d')]);
    }
}
