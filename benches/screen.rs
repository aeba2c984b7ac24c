//! Start-up, the time from key to frame, the frame rate, idle wake-ups and memory, on a pseudo-terminal.

mod support;

use std::time::{Duration, Instant};
use support::home::Home;
use support::pty::{self, DOWN, LEFT, Pty, RIGHT, UP};
use support::{FRAME_END, drain, launch, percentile, report, report_memory, status_figure};

const NUDOKU: &str = "/usr/games/nudoku";
const LAUNCHES: usize = 301;

fn first_frames() {
    let fresh = Home::new();
    let used = Home::new();
    support::write_history(&used, 0..10_000);
    used.run("puzzle drop 1 --plain", "");
    let cases = [
        ("home", &fresh, ""),
        ("Swap", &fresh, "swap"),
        ("home, 10,000 games", &used, ""),
        ("Swap, 10,000 games", &used, "swap"),
    ];
    let mut times = cases.map(|_| Vec::new());
    let mut nudoku = Vec::new();
    for _ in 0..LAUNCHES {
        for (times, (_, home, line)) in times.iter_mut().zip(cases) {
            times.push(launch(home, line, (80, 24)).1);
        }
        if std::path::Path::new(NUDOKU).exists() {
            let mut pty = Pty::spawn(pty::command(&fresh, NUDOKU, []), 80, 24);
            nudoku.push(pty.until(|pty| pty.screen().contents().contains("Quit")) - pty.started);
        }
    }
    for (times, (name, ..)) in times.into_iter().zip(cases) {
        report(&format!("First frame, {name} (median)"), percentile(times, 50));
    }
    if !nudoku.is_empty() {
        report("First frame, nudoku (median)", percentile(nudoku, 50));
    }
}

/// Times keys with animation off, so that the frame after a key holds the whole result of the move.
fn key_to_frame(name: &str, line: &str, screen: (u16, u16), opening: &str, cycle: &[&str]) {
    let home = Home::with_config("[display]\nspeed = 'off'");
    let (mut pty, _) = launch(&home, line, screen);
    pty.send(opening);
    for (turn, skipped_cycles) in [("early", 0), ("past turn 10,000", 20_000 / cycle.len())] {
        for _ in 0..skipped_cycles {
            pty.send(&cycle.concat());
        }
        drain(&mut pty);
        let time_key = |key: &&str| {
            pty.bytes.clear();
            let sent = Instant::now();
            pty.send(key).until(|pty| pty.bytes.ends_with(FRAME_END)) - sent
        };
        let times = cycle.iter().cycle().take(cycle.len() * (1200 / cycle.len())).map(time_key).collect();
        report(&format!("Key to frame, {name} at {}×{}, {turn} (p99)", screen.0, screen.1), percentile(times, 99));
    }
}

fn frame_rate(name: &str, line: &str) {
    let home = Home::new();
    let (mut pty, _) = launch(&home, line, (200, 60));
    pty.send("c");
    let mut frames = Vec::new();
    while frames.len() < 400 {
        pty.bytes.clear();
        frames.push(pty.until(|pty| pty.bytes.ends_with(FRAME_END)));
    }
    // A frame in which nothing has moved is not sent, so the median is that of frames in motion.
    let intervals = frames.windows(2).map(|pair| pair[1] - pair[0]).collect();
    report(&format!("Between frames of a cascade, {name} at 200×60 (median)"), percentile(intervals, 50));
}

fn rest_and_memory(name: &str, line: &str, keys: &str) {
    let home = Home::new();
    let (mut pty, _) = launch(&home, line, (80, 24));
    pty.send(keys);
    drain(&mut pty);
    // The preview on the home screen plays once, for five seconds.
    std::thread::sleep(Duration::from_secs(7));
    let switches = || {
        let threads = std::fs::read_dir(format!("/proc/{}/task", pty.pid())).into_iter().flatten().flatten();
        threads.filter_map(|thread| status_figure(thread.path(), "voluntary_ctxt_switches:")).sum::<u64>()
    };
    let before = switches();
    std::thread::sleep(Duration::from_secs(3));
    println!("{:<64}{:>9}", format!("Wake-ups in 3 s at rest, {name}"), switches() - before);
    report_memory(&format!("Peak resident memory, {name}"), pty.pid());
}

fn main() {
    first_frames();
    let swap_down = "\x1b[1;2B";
    let walk: Vec<&str> = [RIGHT, LEFT].into_iter().flat_map(|way| [way, swap_down].repeat(7)).collect();
    for screen in [(80, 24), (200, 60)] {
        let swap = "swap --rows 24 --cols 24 --target 1000000 --seed 1";
        let slide = "slide --size 24 --seed 1";
        key_to_frame("Swap 24×24", swap, screen, &DOWN.repeat(20), &walk);
        key_to_frame("Slide 24×24", slide, screen, "\x1b[1;2B\x1b[1;2C", &[UP, LEFT, DOWN, RIGHT]);
        key_to_frame("Swap 8×8", "swap --target 1000000 --seed 1", screen, &DOWN.repeat(5), &walk);
        key_to_frame("home", "", screen, "", &[RIGHT, DOWN, LEFT, UP]);
    }
    frame_rate("24×24", "swap --rows 24 --cols 24 --types 3 --target 1000000 --seed 1");
    frame_rate("Arcade", "swap --mode arcade --types 4 --seed 1");
    rest_and_memory("home", "", "");
    rest_and_memory("Drop with a hint", "drop --seed 1", "12345123451234t");
}
