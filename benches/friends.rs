//! A group's table, and long chats.

mod support;

use std::time::{Duration, Instant};

use jiff::ToSpan;
use support::home::Home;
use support::{launch, percentile, report, report_kilobytes, report_memory, status_figure};
use tilefall::workshop::{Now, day_tokens, for_each_number};

const RUNS: usize = 21;
const DAYS: u64 = 365;
/// What a group says between its results.
const CHATTER: &str = "[31/12/26, 08:14:51] Friend 3: that last cascade! I had it lined up for ten moves 😅\n";

/// A year of a group's days up to today, with talk between them that brings it to `megabytes`.
fn chat(friends: usize, megabytes: usize) -> String {
    let names: Vec<String> = (1..=friends).map(|number| format!("Friend {number}")).collect();
    let today = Now::read().today();
    let days: Vec<String> =
        for_each_number(DAYS, |back| day_tokens(today - (back as i64).days(), &names).unwrap().join("\n") + "\n");
    let spare = (megabytes * 1_000_000).saturating_sub(days.iter().map(String::len).sum());
    days.join(&CHATTER.repeat(spare / CHATTER.len() / (days.len() - 1)))
}

fn measure(friends: usize, megabytes: usize) {
    let home = Home::new();
    let name = format!("{friends} friends for a year");
    if friends > 0 {
        home.write("chat.txt", chat(friends, megabytes));
        let started = Instant::now();
        let mut adding = home.command("friends add chat.txt").spawn().unwrap();
        let mut peak = 0;
        while adding.try_wait().unwrap().is_none() {
            peak = status_figure(format!("/proc/{}", adding.id()), "VmHWM:").unwrap_or(peak);
            std::thread::sleep(Duration::from_millis(2));
        }
        report(&format!("{name}: reading a chat of {megabytes} MB"), started.elapsed());
        report_kilobytes(&format!("{name}: peak resident memory in that"), peak);
        let answer = String::from_utf8(adding.wait_with_output().unwrap().stdout).unwrap();
        assert!(answer.contains(&format!("{} new", friends as u64 * DAYS)), "{answer}");
    }
    let mut first_frames = Vec::new();
    let mut tables = Vec::new();
    for run in 0..RUNS {
        let (mut pty, first_frame) = launch(&home, "", (80, 24));
        first_frames.push(first_frame);
        pty.until(|pty| pty.screen().contents().contains("New here"));
        let sent = Instant::now();
        pty.send(&[support::pty::UP, "\r"].concat());
        tables.push(pty.until(|pty| pty.screen().contents().contains("Calendar")) - sent);
        if run == 0 {
            report_memory(&format!("{name}: peak resident memory with the table"), pty.pid());
        }
    }
    report(&format!("{name}: first frame (median)"), percentile(first_frames, 50));
    report(&format!("{name}: table (median)"), percentile(tables, 50));
}

fn main() {
    for (friends, megabytes) in [(0, 0), (12, 20), (120, 200)] {
        measure(friends, megabytes);
    }
}
