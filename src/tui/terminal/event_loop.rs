//! Feeds the terminal's events to the application, and draws when something has changed.

use std::io::{self, IsTerminal, Stdout, Write};
use std::time::{Duration, Instant};

use crossterm::clipboard::CopyToClipboard;
use ratatui::Terminal;

use super::backend::FrameBackend;
use super::guard::Guard;
use super::inbox::Inbox;
use crate::clock::Now;
use crate::engine::text::printable;
use crate::files::folders;
use crate::friend::{Hosting, Network};
use crate::platform::{self, Signal};
use crate::route::Route;
use crate::settings::Config;
use crate::store::Store;
use crate::tui::abilities::Abilities;
use crate::tui::app::App;
use crate::tui::context::Context;
use crate::tui::input::UserEvent;

/// Under a flood of input, a frame is still drawn this often.
const LONGEST_DRAIN: Duration = Duration::from_millis(50);
/// How long a signal to end waits for a terminal that takes no output.
const STALL_LIMIT: Duration = Duration::from_secs(1);

/// Runs the full screen until the player quits. Returns the number of the signal that ended it, if one did.
pub fn run(route: Route, config: Config, hosting: Hosting) -> io::Result<Option<i32>> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() || is_dumb {
        return Err(io::Error::other(
            "the full screen needs a capable terminal on both stdin and stdout: \
             add --plain for line mode, as in 'tilefall drop --plain'",
        ));
    }
    let inbox = Inbox::new();
    let mut context =
        Context::new(config, Abilities::detect(), folders::data(), folders::cache(), inbox.waker(), Now::read());
    let wake = inbox.waker();
    context.services.network = Network::tcp(move |_| wake());
    context.services.network.hosting = hosting;
    let store = context.services.store.clone();
    inbox.watch_signals(move |number| end_if_stalled(&store, number))?;
    let mut app = App::new(route, context);

    let guard = Guard::enter()?;
    let terminal = Terminal::new(FrameBackend::new(io::stdout()))?;
    let outcome = EventLoop { app: &mut app, guard, inbox, terminal, is_stale: true }.run();
    let (lines, notices) = app.close(Now::read());
    // The terminal may be gone, and then there is nobody to tell.
    for line in &lines {
        let _ = writeln!(io::stdout(), "{}", printable(line));
    }
    for notice in &notices {
        let _ = writeln!(io::stderr(), "tilefall: {}", printable(notice));
    }
    outcome
}

/// Ends the program if the event loop is stuck on its output. Normally the program has ended before this wakes.
fn end_if_stalled(store: &Store, signal: i32) {
    std::thread::sleep(STALL_LIMIT);
    store.finish();
    let _ = crossterm::terminal::disable_raw_mode();
    std::process::exit(128 + signal);
}

struct EventLoop<'a> {
    app: &'a mut App,
    guard: Guard,
    inbox: Inbox,
    terminal: Terminal<FrameBackend<Stdout>>,
    /// Something has happened since the last frame.
    is_stale: bool,
}

impl EventLoop<'_> {
    fn run(mut self) -> io::Result<Option<i32>> {
        self.terminal.clear()?;
        self.draw()?;
        self.inbox.listen();
        while !self.app.has_quit() {
            if self.is_stale {
                self.draw()?;
            }
            self.send_copied_text()?;
            let due = self.app.next_frame();
            self.is_stale = self.inbox.wait(due) || due.is_some_and(|due| Instant::now() >= due);
            while let Some(signal) = self.inbox.signals.pop_front() {
                if let Some(number) = self.handle_signal(signal)? {
                    return Ok(Some(number));
                }
            }
            self.handle_input();
        }
        self.send_copied_text()?;
        self.inbox.discard_input();
        Ok(None)
    }

    fn send_copied_text(&mut self) -> io::Result<()> {
        let Some(text) = self.app.take_copied_text() else { return Ok(()) };
        crossterm::execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }

    fn draw(&mut self) -> io::Result<()> {
        self.is_stale = false;
        self.terminal.draw(|frame| {
            self.app.draw(frame.buffer_mut(), Now::read());
            if let Some(selection) = self.app.cursor() {
                frame.set_cursor_position(selection);
            }
        })?;
        self.guard.capture_mouse(self.app.wants_mouse())
    }

    /// Acts on a signal. Returns the number of the signal that ends the program, if this is one or leads to one.
    fn handle_signal(&mut self, signal: Signal) -> io::Result<Option<i32>> {
        match signal {
            Signal::Terminate(number) => return Ok(Some(number)),
            Signal::Resize => {
                self.terminal.autoresize()?;
                self.lay_out();
            }
            Signal::Continue => self.guard.reenter()?,
            Signal::Suspend if !platform::can_suspend() => return Ok(None),
            Signal::Suspend => {
                self.app.interrupt(Now::read());
                if let Some(number) = self.guard.suspend()? {
                    return Ok(Some(number));
                }
                self.app.resume(Now::read());
            }
        }
        self.is_stale = true;
        self.terminal.clear()?;
        Ok(None)
    }

    /// Draws a frame without sending it, so that the application knows where everything is.
    fn lay_out(&mut self) {
        self.app.draw(self.terminal.current_buffer_mut(), Now::read());
    }

    fn handle_input(&mut self) {
        let started = Instant::now();
        while !self.app.has_quit()
            && let Some(event) = self.inbox.events().pop_front()
        {
            // A click means what is on the screen after the input before it.
            if self.is_stale && matches!(event, UserEvent::Press(_)) {
                self.lay_out();
            }
            self.is_stale |= self.app.update(event, Now::read());
            if self.app.take_suspend_request() {
                platform::request_suspend();
            }
            if started.elapsed() > LONGEST_DRAIN {
                return self.skip_clicks_before_quit();
            }
        }
    }

    /// Keeps only the keys, if one of them quits.
    /// Each click costs a frame, so a flood of them would keep the player from leaving.
    fn skip_clicks_before_quit(&mut self) {
        if self.inbox.events().iter().any(|event| self.app.is_quit(event)) {
            self.inbox.events().retain(|event| matches!(event, UserEvent::Key(_)));
        }
    }
}
