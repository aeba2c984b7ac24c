//! What the benchmarks share. They measure the real binary wherever a player would feel the difference.

// Each benchmark uses only a part of this.
#![allow(dead_code)]

#[path = "../../tests/binary/home.rs"]
pub mod home;
#[path = "../../tests/binary/pty.rs"]
pub mod pty;

use home::{BINARY, Home, arguments};
use pty::Pty;
use std::time::Duration;
use strum::VariantArray;
use tilefall::workshop::{Difficulty, Game, short_record, variants};

pub const FRAME_END: &[u8] = b"\x1b[?2026l";

pub fn percentile(mut times: Vec<Duration>, percent: usize) -> Duration {
    times.sort();
    times[(times.len() * percent / 100).min(times.len() - 1)]
}

pub fn report(what: &str, time: Duration) {
    println!("{what:<64}{:>9.2} ms", time.as_secs_f64() * 1000.0);
}

/// Starts the binary, and returns it with the time from its launch to the end of its first frame.
pub fn launch(home: &Home, line: &str, (cols, rows): (u16, u16)) -> (Pty, Duration) {
    let mut pty = Pty::spawn(pty::command(home, BINARY, arguments(line)), cols, rows);
    let drawn = pty.until(|pty| pty.bytes.windows(FRAME_END.len()).any(|bytes| bytes == FRAME_END));
    let time = drawn - pty.started;
    (pty, time)
}

/// Reads until the program falls silent. The wait is shorter than the 100 ms between the frames of a running clock.
pub fn drain(pty: &mut Pty) {
    while pty.read(Duration::from_millis(80)).is_some() {}
    pty.bytes.clear();
}

/// Reads a figure from Linux's `status` file of a process or thread.
pub fn status_figure(folder: impl AsRef<std::path::Path>, name: &str) -> Option<u64> {
    let status = std::fs::read_to_string(folder.as_ref().join("status")).ok()?;
    status.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next()?.parse().ok())
}

pub fn report_memory(what: &str, pid: u32) {
    if let Some(kilobytes) = status_figure(format!("/proc/{pid}"), "VmHWM:") {
        report_kilobytes(what, kilobytes);
    }
}

pub fn report_kilobytes(what: &str, kilobytes: u64) {
    println!("{what:<64}{:>9.1} MB", kilobytes as f64 / 1024.0);
}

/// Writes finished games of Drop with these numbers into the history.
pub fn write_history(home: &Home, games: std::ops::Range<u32>) {
    for nth in games {
        let setup = variants::default_of(Game::Drop).preset(Difficulty::VARIANTS[nth as usize % 3]).unwrap();
        home.write(format!("data/history/drop-{nth}.tilefall"), short_record(&setup, nth).unwrap());
    }
}
