//! From crossterm's events to the few that the application cares about.

use crate::engine::Direction;
use crate::settings::{Key, KeyName};
use crate::tui::input::UserEvent;
use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;
use std::io;
use std::time::{Duration, Instant};

/// An escape sequence can arrive in two pieces, the first of which looks like the Esc key. So Esc is held back this
/// long, in case the rest follows.
const ESCAPE_DELAY: Duration = Duration::from_millis(20);
/// Over a slow line the rest can come later still. Esc has acted by then, and the rest is dropped.
const LATE_TAIL: Duration = Duration::from_millis(500);

pub enum Arrival {
    Input(UserEvent),
    Resize,
}

/// Reads the terminal until that fails or `deliver` has had enough.
pub fn read_all(mut deliver: impl FnMut(Arrival) -> bool) -> io::Result<()> {
    let mut translator = Translator::default();
    loop {
        let arrivals = if translator.holds_escape() && !event::poll(ESCAPE_DELAY)? {
            [translator.release_escape().map(Arrival::Input), None]
        } else {
            match event::read()? {
                Event::Resize(..) => [Some(Arrival::Resize), None],
                event => translator.translate(&event, Instant::now()).map(|event| event.map(Arrival::Input)),
            }
        };
        if !arrivals.into_iter().flatten().all(&mut deliver) {
            return Ok(());
        }
    }
}

struct Escape {
    since: Instant,
    has_acted: bool,
    tail: String,
}

#[derive(Default)]
struct Translator {
    escape: Option<Escape>,
}

impl Translator {
    fn holds_escape(&self) -> bool {
        self.escape.as_ref().is_some_and(|escape| !escape.has_acted && escape.tail.is_empty())
    }

    fn release_escape(&mut self) -> Option<UserEvent> {
        if !self.holds_escape() {
            return None;
        }
        self.escape.as_mut()?.has_acted = true;
        Some(UserEvent::Key(read_key(&KeyCode::Esc.into())))
    }

    /// An Esc that turns out to have been a key, and what the event itself means.
    fn translate(&mut self, event: &Event, now: Instant) -> [Option<UserEvent>; 2] {
        let key = match event {
            // Windows reports releases too, which would make every key fire twice.
            Event::Key(key) if key.kind == KeyEventKind::Release => return [None, None],
            Event::Key(key) => key,
            Event::Mouse(mouse) => return [self.release_escape(), read_mouse(*mouse)],
            _ => return [None, None],
        };
        if let (KeyCode::Char(symbol), Some(escape)) = (key.code, &mut self.escape)
            && now.saturating_duration_since(escape.since) < LATE_TAIL
            && (!escape.tail.is_empty() || matches!(symbol, '[' | 'O'))
        {
            escape.tail.push(symbol);
            let is_whole = escape.tail.len() > 1 && !matches!(symbol, '0'..='9' | ';' | '<');
            let whole = self.escape.take_if(|_| is_whole).filter(|escape| !escape.has_acted);
            return [None, whole.and_then(|escape| read_arrow(&escape.tail)).map(|key| UserEvent::Key(Some(key)))];
        }
        let released = self.release_escape();
        self.escape = (key.code == KeyCode::Esc).then(|| Escape { since: now, has_acted: false, tail: String::new() });
        [released, self.escape.is_none().then(|| UserEvent::Key(read_key(key)))]
    }
}

/// The arrow key whose sequence ends like this.
fn read_arrow(tail: &str) -> Option<Key> {
    let ways = [('A', Direction::Up), ('B', Direction::Down), ('C', Direction::Right), ('D', Direction::Left)];
    let (_, direction) = ways.into_iter().find(|&(letter, _)| tail.ends_with(letter))?;
    Some(Key::new(KeyName::Arrow(direction), false, false, tail.contains(";2")))
}

fn read_mouse(mouse: MouseEvent) -> Option<UserEvent> {
    let at = Position::new(mouse.column, mouse.row);
    match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => Some(UserEvent::Press(at)),
        MouseEventKind::Drag(MouseButton::Left) | MouseEventKind::Up(MouseButton::Left) => Some(UserEvent::Drag(at)),
        MouseEventKind::ScrollUp => Some(UserEvent::Wheel(Direction::Up)),
        MouseEventKind::ScrollDown => Some(UserEvent::Wheel(Direction::Down)),
        _ => None,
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

    fn key(name: &str) -> UserEvent {
        UserEvent::Key(name.parse().ok())
    }

    /// What these characters mean if each arrives by itself.
    fn meanings(translator: &mut Translator, typed: &str) -> Vec<UserEvent> {
        let codes = typed.chars().map(|c| if c == '\x1b' { KeyCode::Esc } else { KeyCode::Char(c) });
        codes.flat_map(|code| translator.translate(&Event::Key(code.into()), Instant::now())).flatten().collect()
    }

    #[test]
    fn a_release_is_no_second_press() {
        let release = Event::Key(KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, KeyEventKind::Release));
        assert_eq!(Translator::default().translate(&release, Instant::now()), [None, None]);
    }

    #[test]
    fn a_split_sequence_is_put_together_again() {
        let meant = meanings(&mut Translator::default(), "\x1b[1;2Dd\x1bOA\x1b[<35;1;1M\x1b\x1bq");
        assert_eq!(meant, ["shift+left", "d", "up", "esc", "esc", "q"].map(key));
    }

    #[test]
    fn a_tail_that_comes_after_esc_has_acted_is_dropped() {
        let mut translator = Translator::default();
        assert!(meanings(&mut translator, "\x1b").is_empty() && translator.holds_escape());
        assert_eq!(translator.release_escape(), Some(key("esc")));
        assert_eq!(meanings(&mut translator, "[Cc"), [key("c")]);
    }
}
