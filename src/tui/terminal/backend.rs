//! A ratatui backend that sends each frame in one write, marked as one update so that nothing tears.
//!
//! crossterm's own backend writes even the first 16 colours in the 256-colour form, which old terminals misread.

use std::io::{self, Write};

use anstyle::{Ansi256Color, Effects, RgbColor};
use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::terminal::{self, BeginSynchronizedUpdate, Clear, EndSynchronizedUpdate};
use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};
use ratatui::style::{Color, Modifier};

/// Bounds the memory that a terminal can ask for.
const LARGEST: Size = Size::new(1000, 500);

const RESET: &[u8] = b"\x1b[0m";

pub struct FrameBackend<W> {
    output: W,
    frame: Vec<u8>,
    /// Where the cursor was last put to rest.
    cursor: Position,
}

impl<W> FrameBackend<W> {
    pub fn new(output: W) -> Self {
        Self { output, frame: Vec::new(), cursor: Position::ORIGIN }
    }

    /// Returns the frame so far, opened if this is its first change.
    fn open_frame(&mut self) -> io::Result<&mut Vec<u8>> {
        if self.frame.is_empty() {
            queue!(self.frame, BeginSynchronizedUpdate)?;
        }
        Ok(&mut self.frame)
    }
}

fn ansi_colour(colour: Color) -> Option<anstyle::Color> {
    match colour {
        Color::Rgb(red, green, blue) => Some(RgbColor(red, green, blue).into()),
        Color::Indexed(index) => match Ansi256Color(index).into_ansi() {
            Some(basic) => Some(basic.into()),
            None => Some(Ansi256Color(index).into()),
        },
        _ => None,
    }
}

fn ansi_style(cell: &Cell) -> anstyle::Style {
    let effects = Effects::new()
        .set(Effects::BOLD, cell.modifier.contains(Modifier::BOLD))
        .set(Effects::UNDERLINE, cell.modifier.contains(Modifier::UNDERLINED))
        .set(Effects::INVERT, cell.modifier.contains(Modifier::REVERSED));
    anstyle::Style::new().fg_color(ansi_colour(cell.fg)).bg_color(ansi_colour(cell.bg)).effects(effects)
}

/// Switches to the style of `cell`, and returns the style that is then in force.
/// It sends only what differs, since colours are most of a frame's bytes.
fn change_style(frame: &mut Vec<u8>, old: anstyle::Style, cell: &Cell) -> io::Result<anstyle::Style> {
    let mut new = ansi_style(cell);
    if cell.symbol() == " " && cell.modifier.is_empty() && old.get_effects().is_plain() {
        // A plain space shows no foreground, so the old one can stay.
        new = new.fg_color(old.get_fg_color());
    }
    let fg_changes = new.get_fg_color() != old.get_fg_color();
    let bg_changes = new.get_bg_color() != old.get_bg_color();
    let loses_colour = (fg_changes && new.get_fg_color().is_none()) || (bg_changes && new.get_bg_color().is_none());
    if new.get_effects() != old.get_effects() || loses_colour {
        frame.extend(RESET);
        new.write_to(frame)?;
    } else if new != old {
        let fg = if fg_changes { new.get_fg_color() } else { None };
        let bg = if bg_changes { new.get_bg_color() } else { None };
        anstyle::Style::new().fg_color(fg).bg_color(bg).write_to(frame)?;
    }
    Ok(new)
}

impl<W: Write> Backend for FrameBackend<W> {
    type Error = io::Error;

    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, changes: I) -> io::Result<()> {
        let mut cursor = None;
        let mut style = anstyle::Style::new();
        for (x, y, cell) in changes {
            let frame = self.open_frame()?;
            if cursor != Some((x, y)) {
                queue!(frame, MoveTo(x, y))?;
            }
            style = change_style(frame, style, cell)?;
            frame.extend(cell.symbol().as_bytes());
            cursor = Some((x + 1, y));
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.frame.is_empty() {
            return Ok(());
        }
        self.frame.extend(RESET);
        queue!(self.frame, EndSynchronizedUpdate)?;
        self.output.write_all(&std::mem::take(&mut self.frame))?;
        self.output.flush()
    }

    fn clear(&mut self) -> io::Result<()> {
        queue!(self.open_frame()?, Clear(terminal::ClearType::All))
    }

    fn clear_region(&mut self, _: ClearType) -> io::Result<()> {
        self.clear()
    }

    fn size(&self) -> io::Result<Size> {
        match terminal::size() {
            Ok((cols @ 1.., rows @ 1..)) => Ok(Size::new(cols.min(LARGEST.width), rows.min(LARGEST.height))),
            // A serial line may report no size at all.
            _ => Ok(Size::new(80, 24)),
        }
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        Ok(WindowSize { columns_rows: self.size()?, pixels: Size::ZERO })
    }

    // The cursor stays hidden for as long as the guard holds the terminal.

    fn hide_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        Ok(self.cursor)
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        let position = position.into();
        // A frame in which nothing has changed sends nothing.
        if position != self.cursor || !self.frame.is_empty() {
            queue!(self.open_frame()?, MoveTo(position.x, position.y))?;
        }
        self.cursor = position;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Rng, Seed};

    fn sent(cells: &[Cell]) -> String {
        let mut backend = FrameBackend::new(Vec::new());
        backend.draw((0..).zip(cells).map(|(x, cell)| (x, 0, cell))).unwrap();
        backend.flush().unwrap();
        String::from_utf8(backend.output).unwrap()
    }

    #[test]
    fn a_frame_is_one_update_and_the_first_sixteen_colours_use_the_basic_codes() {
        let cell = |fg, bg| Cell::new("x").set_fg(Color::Indexed(fg)).set_bg(Color::Indexed(bg)).clone();
        let expected = "[?2026h[1;1H[31m[104mxx[38;5;16m[40mx[0m[?2026l".replace('[', "\x1b[");
        assert_eq!(sent(&[cell(1, 12), cell(1, 12), cell(16, 0)]), expected);
        assert_eq!(sent(&[]), "");
    }

    #[test]
    fn the_cursor_comes_to_rest_after_each_change_and_only_then() {
        let mut backend = FrameBackend::new(Vec::new());
        let mut terminal = vt100::Parser::default();
        for (changes, sends) in [(0, true), (0, false), (1, true)] {
            backend.draw([(0, 0, &Cell::new("x"))].into_iter().take(changes)).unwrap();
            backend.set_cursor_position((7, 3)).unwrap();
            backend.flush().unwrap();
            assert_eq!(!backend.output.is_empty(), sends);
            terminal.process(&std::mem::take(&mut backend.output));
            assert_eq!(terminal.screen().cursor_position(), (3, 7));
        }
    }

    #[test]
    fn a_terminal_shows_every_cell_in_its_own_style_whatever_came_before() {
        let colours = [Color::Reset, Color::Indexed(1), Color::Indexed(200)];
        let mut rng = Rng::new(Seed(1));
        let cell = |_| {
            let mut cell = Cell::new(rng.pick(&[" ", "x"]).unwrap());
            cell.modifier =
                rng.pick(&[Modifier::empty(), Modifier::empty(), Modifier::BOLD, Modifier::REVERSED]).unwrap();
            cell.set_fg(rng.pick(&colours).unwrap()).set_bg(rng.pick(&colours).unwrap()).clone()
        };
        let cells: Vec<Cell> = (0..79).map(cell).collect();
        let mut terminal = vt100::Parser::default();
        terminal.process(sent(&cells).as_bytes());
        let seen = |colour| if let vt100::Color::Idx(index) = colour { Color::Indexed(index) } else { Color::Reset };
        for (x, cell) in (0..).zip(&cells) {
            let shown = terminal.screen().cell(0, x).unwrap();
            assert_eq!((seen(shown.bgcolor()), shown.inverse()), (cell.bg, cell.modifier == Modifier::REVERSED));
            assert!(seen(shown.fgcolor()) == cell.fg || (cell.symbol() == " " && !shown.inverse()), "cell {x}");
        }
    }
}
