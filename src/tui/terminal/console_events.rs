//! Input where the system delivers events rather than bytes, as Windows does.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use crate::engine::Direction;
use crate::settings::{Key, KeyName, Modifiers};
use crate::tui::input::UserEvent;

pub fn translate(event: &Event) -> Option<UserEvent> {
    match event {
        // A release would make every key fire twice.
        Event::Key(key) if key.kind != KeyEventKind::Release => read_key(key).map(UserEvent::Key),
        Event::Mouse(mouse) => read_mouse(*mouse),
        _ => None,
    }
}

fn read_mouse(mouse: MouseEvent) -> Option<UserEvent> {
    let at = Position::new(mouse.column, mouse.row);
    match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => Some(UserEvent::Press(at)),
        MouseEventKind::Drag(MouseButton::Left) | MouseEventKind::Up(MouseButton::Left) => Some(UserEvent::Drag(at)),
        MouseEventKind::Moved if !mouse.modifiers.contains(KeyModifiers::CONTROL) => Some(UserEvent::Hover(at)),
        MouseEventKind::Moved | MouseEventKind::Drag(_) => Some(UserEvent::Pass(at)),
        MouseEventKind::ScrollUp => Some(UserEvent::Wheel(Direction::Up)),
        MouseEventKind::ScrollDown => Some(UserEvent::Wheel(Direction::Down)),
        _ => None,
    }
}

fn read_key(event: &KeyEvent) -> Option<Key> {
    let name = match event.code {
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
    let held = |modifier| event.modifiers.contains(modifier);
    let modifiers =
        Modifiers { ctrl: held(KeyModifiers::CONTROL), alt: held(KeyModifiers::ALT), shift: held(KeyModifiers::SHIFT) };
    Some(Key::new(name, modifiers))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_is_no_second_press() {
        let enter = |kind| translate(&Event::Key(KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, kind)));
        assert_eq!(enter(KeyEventKind::Press), Some(UserEvent::Key(Key::plain(KeyName::Enter))));
        assert_eq!(enter(KeyEventKind::Release), None);
    }
}
