//! Everything that wakes the event loop: input, signals and background work, each from a thread that sleeps till then.

use super::console_events;
use super::decoder::Decoder;
use crate::platform::{self, Signal};
use crate::store::Waker;
use crate::tui::input::UserEvent;
use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

/// Input that pauses for this long has stopped coming.
const LULL: Duration = Duration::from_millis(60);
const LONGEST_DISCARD: Duration = Duration::from_secs(2);
/// Under an endless flood, the loop still gets a turn after this many messages.
const MOST_AT_ONCE: usize = 4096;

enum Message {
    Bytes(Vec<u8>, Instant),
    Event(UserEvent),
    Signal(Signal),
    Wake,
}

pub struct Inbox {
    sender: Sender<Message>,
    messages: Receiver<Message>,
    decoder: Decoder,
    /// They are acted on before any input that is waiting.
    pub signals: VecDeque<Signal>,
}

impl Inbox {
    pub fn new() -> Self {
        let (sender, messages) = mpsc::channel();
        Self { sender, messages, decoder: Decoder::default(), signals: VecDeque::new() }
    }

    pub fn waker(&self) -> Waker {
        let sender = self.sender.clone();
        Arc::new(move || _ = sender.send(Message::Wake))
    }

    /// `after_termination` runs on another thread once a signal has asked the program to end.
    pub fn watch_signals(&self, after_termination: impl Fn(i32) + Send + 'static) -> io::Result<()> {
        let sender = self.sender.clone();
        platform::watch(move |signal| {
            let _ = sender.send(Message::Signal(signal));
            if let Signal::Terminate(number) = signal {
                after_termination(number);
            }
        })
    }

    /// Reads the terminal until it closes.
    pub fn listen(&self) {
        let sender = self.sender.clone();
        std::thread::spawn(move || {
            while let Ok(message) = read_terminal() {
                if message.is_some_and(|message| sender.send(message).is_err()) {
                    return;
                }
            }
            let _ = sender.send(Message::Signal(Signal::HANG_UP));
        });
    }

    pub fn events(&mut self) -> &mut VecDeque<UserEvent> {
        &mut self.decoder.events
    }

    /// Sleeps until something comes or `due`, unless input is waiting. It tells whether background work has news.
    pub fn wait(&mut self, due: Option<Instant>) -> bool {
        let deadline = due.into_iter().chain(self.decoder.deadline()).min();
        let first = match deadline {
            _ if !self.decoder.events.is_empty() => None,
            Some(deadline) => self.messages.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok(),
            None => self.messages.recv().ok(),
        };
        let (mut has_news, mut count) = (false, 0);
        for message in first.into_iter().chain(self.messages.try_iter()).take(MOST_AT_ONCE) {
            count += 1;
            match message {
                Message::Bytes(bytes, time) => self.decoder.feed(&bytes, time),
                Message::Event(event) => self.decoder.events.push_back(event),
                Message::Signal(signal) => self.signals.push_back(signal),
                Message::Wake => has_news = true,
            }
        }
        if count < MOST_AT_ONCE {
            self.decoder.expire(Instant::now());
        }
        has_news
    }

    /// Drops input that was sent behind the key that quit, so that the shell does not run it.
    pub fn discard_input(&mut self) {
        if !self.decoder.events.is_empty() || self.decoder.is_midway() {
            let started = Instant::now();
            while started.elapsed() < LONGEST_DISCARD && self.messages.recv_timeout(LULL).is_ok() {}
        }
        platform::discard_unread_input();
    }
}

fn read_terminal() -> io::Result<Option<Message>> {
    if platform::TERMINAL_SENDS_BYTES {
        return platform::read_input().map(|bytes| Some(Message::Bytes(bytes, Instant::now())));
    }
    Ok(match crossterm::event::read()? {
        crossterm::event::Event::Resize(..) => Some(Message::Signal(Signal::Resize)),
        event => console_events::translate(&event).map(Message::Event),
    })
}
