//! A scratch home folder, and the binary run in it. The benchmarks share this file.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Instant;

pub const BINARY: &str = env!("CARGO_BIN_EXE_tilefall");

/// The time that the binary is told. It runs on from a fixed noon, so that games keep their order on any real day.
fn simulated_time() -> String {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let noon: jiff::Timestamp = "2026-12-25T12:00:00Z".parse().unwrap();
    (noon + START.elapsed()).to_string()
}

pub struct Home(tempfile::TempDir);

/// The exit status and the output of one run.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

/// Splits a command line at spaces. `_` stands for a space within an argument.
pub fn arguments(line: &str) -> impl Iterator<Item = String> {
    line.split_whitespace().map(|word| word.replace('_', " "))
}

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with_config(text: &str) -> Self {
        let home = Self::new();
        home.write("config/tilefall/config.toml", text);
        home
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(&name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// Returns the only environment variables that the binary gets.
    pub fn environment(&self) -> Vec<(&'static str, OsString)> {
        vec![
            ("HOME", self.path("").into()),
            ("XDG_CONFIG_HOME", self.path("config").into()),
            ("APPDATA", self.path("config").into()),
            ("TILEFALL_DATA_DIR", self.path("data").into()),
            ("TILEFALL_CACHE_DIR", self.path("cache").into()),
            ("PATH", std::env::var_os("PATH").unwrap_or_default()),
            // Windows opens no socket without it.
            ("SystemRoot", std::env::var_os("SystemRoot").unwrap_or_default()),
            ("TZ", "UTC".into()),
            ("TILEFALL_NOW", simulated_time().into()),
            ("TERM", "xterm-256color".into()),
            ("COLORTERM", "truecolor".into()),
        ]
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments(line)).env_clear().envs(self.environment()).current_dir(self.path(""));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, line: &str, input: impl AsRef<[u8]>) -> Ran {
        finish(self.command(line), input.as_ref())
    }

    pub fn scores(&self) -> Vec<serde_json::Value> {
        serde_json::from_str(&self.run("scores --json", "").out).unwrap()
    }
}

/// Runs a command to its end, with `input` on stdin.
pub fn finish(mut command: Command, input: &[u8]) -> Ran {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may well end before it has read everything.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}
