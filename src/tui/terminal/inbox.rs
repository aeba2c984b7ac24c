//! Everything that wakes the event loop: input, signals and background work, each from a thread that sleeps till then.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::bursts::Bursts;
use super::decoder::Decoder;
use crate::engine::Direction;
use crate::jobs::Waker;
use crate::platform::{self, Signal};
use crate::settings::{Key, KeyName, Modifiers};
use crate::tui::input::UserEvent;

/// Input that pauses for this long has stopped coming.
const LULL: Duration = Duration::from_millis(60);
const LONGEST_DISCARD: Duration = Duration::from_secs(2);
/// Under an endless flood, the loop still gets a turn after this many messages.
const MOST_AT_ONCE: usize = 4096;

enum Message {
    Bytes(Vec<u8>, Instant),
    Events(Vec<UserEvent>, Instant),
    Signal(Signal),
    Wake,
}

pub struct Inbox {
    sender: Sender<Message>,
    messages: Receiver<Message>,
    decoder: Decoder,
    bursts: Bursts,
    /// Signals are acted on before any input that is waiting.
    pub signals: VecDeque<Signal>,
}

impl Inbox {
    pub fn new() -> Self {
        let (sender, messages) = mpsc::channel();
        Self { sender, messages, decoder: Decoder::default(), bursts: Bursts::default(), signals: VecDeque::new() }
    }

    pub fn waker(&self) -> Waker {
        let sender = self.sender.clone();
        Arc::new(move || _ = sender.send(Message::Wake))
    }

    /// Forwards signals to the inbox. `after_termination` runs on another thread once one asks the program to end.
    pub fn watch_signals(&self, after_termination: impl Fn(i32) + Send + 'static) -> io::Result<()> {
        let sender = self.sender.clone();
        platform::watch(move |signal| {
            let _ = sender.send(Message::Signal(signal));
            if let Signal::Terminate(number) = signal {
                after_termination(number);
            }
        })
    }

    /// Starts a thread that reads the terminal until it closes.
    pub fn listen(&self) {
        let sender = self.sender.clone();
        std::thread::spawn(move || {
            while read_terminal(&sender).is_some() {}
            let _ = sender.send(Message::Signal(Signal::HANG_UP));
        });
    }

    pub fn events(&mut self) -> &mut VecDeque<UserEvent> {
        &mut self.bursts.events
    }

    /// Sleeps until something comes or `due`, unless input is waiting. Returns whether background work has news.
    pub fn wait(&mut self, due: Option<Instant>) -> bool {
        let deadline = due.into_iter().chain(self.decoder.deadline()).chain(self.bursts.deadline()).min();
        let first = if !self.bursts.events.is_empty() {
            None
        } else if let Some(deadline) = deadline {
            self.messages.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
        } else {
            self.messages.recv().ok()
        };
        let mut has_news = false;
        let mut count = 0;
        // Judging a long paste takes time, and what arrives meanwhile is no later for that.
        let now = Instant::now();
        for message in first.into_iter().chain(self.messages.try_iter()).take(MOST_AT_ONCE) {
            count += 1;
            match message {
                Message::Bytes(bytes, time) => {
                    self.decoder.feed(&bytes, time);
                    self.bursts.feed(self.decoder.events.drain(..).collect(), time);
                }
                Message::Events(events, time) => self.bursts.feed(events, time),
                Message::Signal(signal) => self.signals.push_back(signal),
                Message::Wake => has_news = true,
            }
        }
        if count < MOST_AT_ONCE {
            self.decoder.expire(now);
            self.bursts.feed(self.decoder.events.drain(..).collect(), now);
        }
        has_news
    }

    /// Drops input that was sent behind the key that quit, so that the shell does not run it.
    pub fn discard_input(&mut self) {
        if !self.bursts.events.is_empty() || self.bursts.is_holding() || self.decoder.is_midway() {
            let started = Instant::now();
            while started.elapsed() < LONGEST_DISCARD && self.messages.recv_timeout(LULL).is_ok() {}
        }
        platform::discard_unread_input();
    }
}

/// Waits for input, and sends all that has come. Returns `None` once the terminal or the inbox has closed.
fn read_terminal(sender: &Sender<Message>) -> Option<()> {
    if platform::TERMINAL_SENDS_BYTES {
        return sender.send(Message::Bytes(platform::read_input().ok()?, Instant::now())).ok();
    }
    let mut events = Vec::new();
    loop {
        match crossterm::event::read().ok()? {
            Event::Resize(..) => sender.send(Message::Signal(Signal::Resize)).ok()?,
            event => events.extend(translate(&event)),
        }
        if events.len() >= MOST_AT_ONCE || !crossterm::event::poll(Duration::ZERO).ok()? {
            return sender.send(Message::Events(events, Instant::now())).ok();
        }
    }
}

/// Translates input where the system delivers events rather than bytes, as Windows does.
fn translate(event: &Event) -> Option<UserEvent> {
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
    // Windows reports AltGr as Ctrl+Alt, with the character that it types. That is never a plain letter or a digit.
    let is_alt_gr =
        modifiers.ctrl && modifiers.alt && matches!(name, KeyName::Char(symbol) if !symbol.is_ascii_alphanumeric());
    Some(if is_alt_gr { Key::plain(name) } else { Key::new(name, modifiers) })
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

    #[test]
    fn alt_gr_types_its_character() {
        let read = |symbol| read_key(&KeyEvent::new(KeyCode::Char(symbol), KeyModifiers::CONTROL | KeyModifiers::ALT));
        for symbol in ['ł', 'Ż', '@', '€'] {
            assert_eq!(read(symbol).unwrap().character(), Some(symbol));
        }
        assert_eq!(read('x'), "ctrl+alt+x".parse().ok());
    }
}
