//! Feeds the terminal's events to the application, and draws when something has changed.

use super::backend::FrameBackend;
use super::guard::Guard;
use super::input::{self, Arrival};
use crate::engine::text::printable;
use crate::files::folders;
use crate::platform::{self, Signal};
use crate::settings::Config;
use crate::tui::abilities::Abilities;
use crate::tui::app::App;
use crate::tui::context::Context;
use crate::tui::input::UserEvent;
use crate::tui::route::Route;
use ratatui::Terminal;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// Under an endless flood of input, a frame is still drawn this often.
const LONGEST_DRAIN: Duration = Duration::from_millis(50);

enum Message {
    Arrival(Arrival),
    InputFailed(io::Error),
    Signal(Signal),
    /// Background work has something to show.
    Wake,
}

/// Runs the full screen until the player quits. The result is the number of the signal that ended it, if one did.
pub fn run(route: Route, config: Config) -> io::Result<Option<i32>> {
    if !io::stdin().is_terminal()
        || !io::stdout().is_terminal()
        || std::env::var_os("TERM").is_some_and(|name| name == "dumb")
    {
        return Err(io::Error::other(
            "the full screen needs a capable terminal on both stdin and stdout: \
             add --plain for line mode, as in 'tilefall drop --plain'",
        ));
    }
    let (sender, messages) = mpsc::channel();
    let send = move |message| sender.send(message).is_ok();
    let (send_signal, send_wake) = (send.clone(), send.clone());
    platform::watch(move |signal| _ = send_signal(Message::Signal(signal)))?;
    let abilities = Abilities::detect();
    let waker = Arc::new(move || _ = send_wake(Message::Wake));
    let context = Context::new(config, abilities, folders::data(), folders::cache(), waker);
    let mut app = App::new(route, context);

    let mut guard = Guard::enter()?;
    std::thread::spawn(move || {
        if let Err(error) = input::read_all(|arrival| send(Message::Arrival(arrival))) {
            send(Message::InputFailed(error));
        }
    });
    let outcome = event_loop(&mut app, &mut guard, &messages);
    drop(guard);
    let (share_lines, notices) = app.close(Instant::now());
    // The terminal may be gone, and then there is nobody to tell.
    let _ = share_lines.iter().try_for_each(|line| writeln!(io::stdout(), "{}", printable(line)));
    let _ = notices.iter().try_for_each(|notice| writeln!(io::stderr(), "tilefall: {}", printable(notice)));
    outcome
}

fn event_loop(app: &mut App, guard: &mut Guard, messages: &Receiver<Message>) -> io::Result<Option<i32>> {
    let mut terminal = Terminal::new(FrameBackend::new(io::stdout()))?;
    terminal.clear()?;
    let mut changed = true;
    while !app.has_quit() {
        if changed {
            guard.capture_mouse(app.wants_mouse())?;
            terminal.draw(|frame| app.draw(frame.buffer_mut(), Instant::now()))?;
        }
        let due = app.next_frame();
        let first = match due {
            Some(due) => messages.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => messages.recv().map_err(RecvTimeoutError::from),
        };
        let woke = Instant::now();
        changed = due.is_some_and(|due| woke >= due);
        let queued = std::iter::from_fn(|| (woke.elapsed() < LONGEST_DRAIN).then(|| messages.try_recv().ok())?);
        for message in first.into_iter().chain(queued) {
            match message {
                Message::Arrival(Arrival::Resize) => {
                    terminal.autoresize()?;
                    terminal.clear()?;
                    app.draw(terminal.current_buffer_mut(), Instant::now());
                }
                Message::Signal(Signal::Continue) => {
                    guard.reenter()?;
                    terminal.clear()?;
                }
                Message::Arrival(Arrival::Input(event)) => {
                    // A click means what is on the screen after the input before it.
                    if changed && matches!(event, UserEvent::Press(_)) {
                        app.draw(terminal.current_buffer_mut(), Instant::now());
                    }
                    app.update(event, Instant::now());
                    if app.take_suspend_request() {
                        platform::request_suspend();
                    }
                }
                Message::Signal(Signal::Suspend) => {
                    app.interrupt(Instant::now());
                    if let Some(number) = guard.suspend()? {
                        return Ok(Some(number));
                    }
                    app.carry_on(Instant::now());
                    terminal.clear()?;
                }
                Message::Signal(Signal::Terminate(number)) => return Ok(Some(number)),
                Message::InputFailed(error) => return Err(error),
                Message::Wake => {}
            }
            changed = true;
            if app.has_quit() {
                break;
            }
        }
    }
    Ok(None)
}
