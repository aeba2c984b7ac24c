//! Puts the terminal back as it was, however the program ends.

use std::io::{self, stdout};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::terminal::{self, Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};

use crate::platform;

/// Whether the terminal has been taken over. It is global, since the panic hook has to reach it.
static TAKEN: AtomicBool = AtomicBool::new(false);
const PANIC_STATUS: i32 = 101;

// Alternate scroll turns the wheel into arrow keys while the mouse is not captured, and those would make moves.
const SAVE_ALTERNATE_SCROLL: Print<&str> = Print("\x1b[?1007s");
const DISABLE_ALTERNATE_SCROLL: Print<&str> = Print("\x1b[?1007l");
/// Turns it on before restoring it, for terminals that cannot save a mode: on is the usual default.
const RESTORE_ALTERNATE_SCROLL: Print<&str> = Print("\x1b[?1007h\x1b[?1007r");

/// Holds the terminal in raw mode on the alternate screen, until it is dropped.
pub struct Guard {
    mouse_captured: bool,
}

fn take() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    TAKEN.store(true, SeqCst);
    execute!(stdout(), EnterAlternateScreen, SAVE_ALTERNATE_SCROLL)?;
    set_modes()
}

fn set_modes() -> io::Result<()> {
    if platform::TERMINAL_SENDS_BYTES {
        queue!(stdout(), EnableBracketedPaste)?;
    }
    execute!(stdout(), DISABLE_ALTERNATE_SCROLL, cursor::Hide)
}

/// Restores the terminal. It is safe to call twice, and on a terminal that is gone.
fn release() {
    if TAKEN.swap(false, SeqCst) {
        let _ = execute!(stdout(), EndSynchronizedUpdate, SetAttribute(Attribute::Reset), DisableMouseCapture);
        let _ = execute!(stdout(), DisableBracketedPaste);
        let _ = execute!(stdout(), RESTORE_ALTERNATE_SCROLL);
        // Where there is no alternate screen, as in GNU screen by default, the prompt would land in the board.
        let _ = execute!(stdout(), Clear(ClearType::All), cursor::MoveTo(0, 0));
        let _ = execute!(stdout(), LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

impl Guard {
    pub fn enter() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            release();
            report(panic);
            // After a panic on another thread, the main one would go on drawing over the report.
            std::process::exit(PANIC_STATUS);
        }));
        let guard = Self { mouse_captured: false };
        take()?;
        Ok(guard)
    }

    pub fn capture_mouse(&mut self, wanted: bool) -> io::Result<()> {
        if self.mouse_captured == wanted {
            return Ok(());
        }
        self.mouse_captured = wanted;
        if wanted { execute!(stdout(), EnableMouseCapture) } else { execute!(stdout(), DisableMouseCapture) }
    }

    /// Stops the process, with the terminal handed back. If it is continued only to be ended, this returns the signal:
    /// the process is then in the background, where touching the terminal would stop it again.
    pub fn suspend(&mut self) -> io::Result<Option<i32>> {
        release();
        self.mouse_captured = false;
        if let Some(signal) = platform::stop_process() {
            return Ok(Some(signal));
        }
        take()?;
        Ok(None)
    }

    /// Sets raw mode again. A shell resets it when a process is stopped without warning, and crossterm cannot know.
    pub fn reenter(&mut self) -> io::Result<()> {
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        self.mouse_captured = false;
        set_modes()
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        release();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};
    use std::io::Read;

    /// The test runs itself again on a pseudo-terminal, and there it panics.
    #[test]
    fn a_panic_restores_the_terminal() {
        if std::env::var_os("PANIC_ON_THE_FULL_SCREEN").is_some() {
            let mut guard = Guard::enter().unwrap();
            guard.capture_mouse(true).unwrap();
            std::thread::spawn(|| panic!("on purpose")).join().unwrap();
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_restores_the_terminal"]);
        command.env("PANIC_ON_THE_FULL_SCREEN", "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        let _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut output);
        assert_eq!(child.wait().unwrap().exit_code(), 101);
        let mut parser = vt100::Parser::default();
        parser.process(&output);
        let screen = parser.screen();
        assert!(String::from_utf8_lossy(&output).contains("\x1b[?1049h") && screen.contents().contains("on purpose"));
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    }
}
