//! Sends frames: only the cells that changed, in one write, marked as one update so that nothing tears.

use crate::tui::abilities::Depth;
use crate::tui::app::App;
use crossterm::queue;
use crossterm::terminal::{self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use std::io::{self, Write};
use std::time::Instant;

/// Bounds the memory that a terminal can ask for.
const LARGEST: (u16, u16) = (1000, 500);

pub struct Display {
    depth: Depth,
    shown: Buffer,
    next: Buffer,
}

fn screen_area() -> Rect {
    // A serial line may report no size at all.
    let reported = terminal::size().ok().filter(|&(cols, rows)| cols > 0 && rows > 0);
    let (cols, rows) = reported.unwrap_or((80, 24));
    Rect::new(0, 0, cols.min(LARGEST.0), rows.min(LARGEST.1))
}

impl Display {
    pub fn new(depth: Depth) -> Self {
        Self { depth, shown: Buffer::default(), next: Buffer::default() }
    }

    /// Makes the next frame a whole one.
    pub fn forget(&mut self) {
        self.shown = Buffer::default();
    }

    /// Draws a frame without sending it.
    pub fn compose(&mut self, app: &mut App) {
        self.next.resize(screen_area());
        app.draw(&mut self.next, Instant::now());
    }

    pub fn show(&mut self, app: &mut App) -> io::Result<()> {
        self.compose(app);
        let mut bytes = Vec::new();
        queue!(bytes, BeginSynchronizedUpdate)?;
        if self.shown.area != self.next.area {
            self.shown = Buffer::empty(self.next.area);
            queue!(bytes, Clear(ClearType::All))?;
        } else if self.shown == self.next {
            return Ok(());
        }
        CrosstermBackend::new(&mut bytes).draw(self.shown.diff_iter(&self.next))?;
        queue!(bytes, EndSynchronizedUpdate)?;
        std::mem::swap(&mut self.shown, &mut self.next);
        if self.depth == Depth::Sixteen {
            bytes = with_basic_colours(&String::from_utf8_lossy(&bytes)).into_bytes();
        }
        let mut stdout = io::stdout().lock();
        stdout.write_all(&bytes).and_then(|()| stdout.flush())
    }
}

/// crossterm writes even the first 16 colours in the 256-colour form, which an old terminal misreads.
fn with_basic_colours(frame: &str) -> String {
    let mut parts = frame.split("\x1b[");
    let mut basic = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        basic += "\x1b[";
        let (codes, rest) = part.split_at(part.find(|c: char| !c.is_ascii_digit() && c != ';').unwrap_or(0));
        let mut numbers: Vec<u8> = codes.split(';').filter_map(|code| code.parse().ok()).collect();
        if rest.starts_with('m') && codes.contains("8;5;") {
            while let Some(at) = numbers.windows(3).position(|code| matches!(code, [38 | 48, 5, 0..16])) {
                let (layer, colour) = (numbers[at] - 8, numbers[at + 2]);
                numbers.splice(at..at + 3, [layer + colour % 8 + 60 * (colour / 8)]);
            }
            basic += &numbers.iter().map(u8::to_string).collect::<Vec<_>>().join(";");
            basic += rest;
        } else {
            basic += part;
        }
    }
    basic
}

#[cfg(test)]
mod tests {
    #[test]
    fn sixteen_colours_use_the_basic_codes() {
        let frame = "\x1b[38;5H\x1b[38;5;1;48;5;12m38;5;1m\x1b[39;48;5;0m";
        assert_eq!(super::with_basic_colours(frame), "\x1b[38;5H\x1b[31;104m38;5;1m\x1b[39;40m");
    }
}
