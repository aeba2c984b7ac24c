//! A program on a pseudo-terminal. The benchmarks share this file.

use super::home::{BINARY, Home, arguments};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// Only a test that is going to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";

pub struct Pty {
    pub master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    input: Box<dyn Write + Send>,
    output: Receiver<(Instant, Vec<u8>)>,
    parser: vt100::Parser,
    /// All that the program has written.
    pub bytes: Vec<u8>,
    #[allow(dead_code, reason = "only the benchmarks read it")]
    pub started: Instant,
}

#[track_caller]
pub fn eventually(condition: impl Fn() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !condition() {
        assert!(Instant::now() < deadline, "waited in vain");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

pub fn command(home: &Home, program: &str, arguments: impl IntoIterator<Item = String>) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.args(arguments);
    command.env_clear();
    for (name, value) in home.environment() {
        command.env(name, value);
    }
    command.cwd(home.path(""));
    command
}

impl Pty {
    pub fn tilefall(home: &Home, line: &str) -> Self {
        Self::spawn(command(home, BINARY, arguments(line)), 80, 24)
    }

    pub fn spawn(command: CommandBuilder, cols: u16, rows: u16) -> Self {
        let pair = native_pty_system().openpty(size(cols, rows)).unwrap();
        let (sender, output) = mpsc::channel();
        let mut reader = pair.master.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send((Instant::now(), buffer[..length].to_vec()));
            }
        });
        let child = pair.slave.spawn_command(command).unwrap();
        // Spawning returns once the program has been loaded.
        let started = Instant::now();
        let input = pair.master.take_writer().unwrap();
        Self {
            master: pair.master,
            child,
            input,
            output,
            parser: vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0),
            bytes: Vec::new(),
            started,
        }
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.pid());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.input.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(size(cols, rows)).unwrap();
        self
    }

    /// Takes in the next piece of output, and returns the time at which it came.
    pub fn read(&mut self, timeout: Duration) -> Option<Instant> {
        let (time, bytes) = self.output.recv_timeout(timeout).ok()?;
        self.parser.process(&bytes);
        self.bytes.extend(bytes);
        Some(time)
    }

    /// Reads until `is_done`, and returns the time at which the last output came.
    #[track_caller]
    pub fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> Instant {
        let deadline = Instant::now() + PATIENCE;
        let mut time = Instant::now();
        while !is_done(self) {
            let next = self.read(deadline.saturating_duration_since(Instant::now()));
            time = next.unwrap_or_else(|| panic!("waited in vain at:\n{}", self.screen().contents()));
        }
        time
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.until(|pty| pty.screen().contents().contains(text));
        self
    }

    /// Reads to the end, and returns the exit status.
    pub fn exit_status(&mut self) -> u32 {
        let deadline = Instant::now() + PATIENCE;
        loop {
            assert!(Instant::now() < deadline, "it is still running at:\n{}", self.screen().contents());
            if let Some(status) = self.child.try_wait().unwrap() {
                while self.read(PATIENCE).is_some() {}
                return status.exit_code();
            }
            self.read(Duration::from_millis(10));
        }
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
