//! Films the real binary on a pseudo-terminal, for the top of the README.

use std::error::Error;
use std::io::{BufReader, Read, Write};
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use super::pictures;

const SCREEN: Rect = Rect::new(0, 0, 80, 24);
const FRAME: Duration = Duration::from_millis(70);
/// The program ends each frame with this, so no frame is filmed half drawn.
const FRAME_END: &[u8] = b"\x1b[?2026l";

/// A command, and the keys to press with the number of frames that follow each. The keys are `hjkl`.
struct Scene {
    arguments: &'static [&'static str],
    keys: &'static [(&'static str, usize)],
}

const SCENES: [Scene; 4] = [
    Scene { arguments: &[], keys: &[("", 36)] },
    Scene {
        arguments: &["drop", "--board", "...../...../...../...E./..CD./.CBB./CBAA.", "--tiles", "AEG"],
        keys: &[("", 6), ("l", 2), ("l", 2), ("l", 2), ("l", 6), ("j", 42)],
    },
    Scene { arguments: &["swap", "--mode", "arcade", "--seed", "5"], keys: &[("", 4), ("c", 52)] },
    Scene {
        arguments: &["slide", "--board", "1 2 3 4/5 0 6 8/9 10 7 11/13 14 15 12"],
        keys: &[("", 8), ("h", 5), ("k", 5), ("h", 5), ("k", 22)],
    },
];

fn colour(colour: vt100::Color) -> Color {
    if let vt100::Color::Rgb(red, green, blue) = colour { Color::Rgb(red, green, blue) } else { Color::Reset }
}

fn as_buffer(screen: &vt100::Screen) -> Buffer {
    let mut buffer = Buffer::empty(SCREEN);
    for at in SCREEN.positions() {
        let Some(seen) = screen.cell(at.y, at.x) else { continue };
        let cell = &mut buffer[at];
        cell.set_symbol(if seen.has_contents() { seen.contents() } else { " " });
        cell.set_fg(colour(seen.fgcolor())).set_bg(colour(seen.bgcolor()));
        cell.modifier.set(Modifier::BOLD, seen.bold());
        cell.modifier.set(Modifier::REVERSED, seen.inverse());
    }
    buffer
}

fn film(binary: &Path, scene: &Scene) -> Result<Vec<Buffer>, Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    std::fs::write(home.path().join("config.toml"), "[display]\ntheme = 'dark'")?;
    let mut command = CommandBuilder::new(binary.canonicalize()?);
    command.args(scene.arguments);
    command.env_clear();
    command.env("HOME", home.path());
    command.env("TERM", "xterm-256color");
    command.env("COLORTERM", "truecolor");
    command.cwd(home.path());

    let pty = native_pty_system().openpty(PtySize { rows: SCREEN.height, cols: SCREEN.width, ..PtySize::default() })?;
    let mut program = pty.slave.spawn_command(command)?;
    let mut keyboard = pty.master.take_writer()?;
    let output = pty.master.try_clone_reader()?;
    let mut terminal = vt100::Parser::new(SCREEN.height.try_into()?, SCREEN.width.try_into()?, 0);
    let (sender, screens) = mpsc::channel();
    std::thread::spawn(move || {
        // A read can end anywhere, so the end of a frame is looked for after each byte.
        let mut frame = Vec::new();
        for byte in BufReader::new(output).bytes().map_while(Result::ok) {
            frame.push(byte);
            if frame.ends_with(FRAME_END) {
                terminal.process(&std::mem::take(&mut frame));
                let _ = sender.send(as_buffer(terminal.screen()));
            }
        }
    });

    let mut screen = screens.recv()?;
    let mut frames = Vec::new();
    let mut due = Instant::now();
    for &(key, count) in scene.keys {
        keyboard.write_all(key.as_bytes())?;
        for _ in 0..count {
            due += FRAME;
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            screen = screens.try_iter().last().unwrap_or(screen);
            frames.push(screen.clone());
        }
    }
    program.kill()?;
    Ok(frames)
}

pub fn run(binary: &Path) -> Result<(), Box<dyn Error>> {
    let mut frames = Vec::new();
    for scene in &SCENES {
        frames.extend(film(binary, scene)?);
    }
    Ok(pictures::save_film("recording", &frames, FRAME)?)
}
