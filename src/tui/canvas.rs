//! Drawing that cannot go outside the screen, and that keeps text as text.

use super::screen::Target;
use super::theme::Theme;
use crate::engine::text::{ascii_stand_in, printable};
use crate::settings::Keymap;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Widget};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// What the last frame's parts mean to the mouse. What was drawn later lies on top.
#[derive(Default)]
pub struct Hits(Vec<(Rect, Option<Target>)>);

impl Hits {
    pub fn at(&self, position: Position) -> Option<Target> {
        self.0.iter().rev().find(|(area, _)| area.contains(position))?.1
    }
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    pub keys: &'a Keymap,
    blank: Cell,
    hits: Hits,
}

pub fn width(text: &str) -> u16 {
    text.width().min(u16::MAX.into()) as u16
}

/// One row of an area. Past its end, the row is empty.
pub fn line(area: Rect, row: u16) -> Rect {
    take_top(&mut below(area, row), 1)
}

/// An area without its first rows.
pub fn below(mut area: Rect, rows: u16) -> Rect {
    take_top(&mut area, rows);
    area
}

/// An area without its first columns.
pub fn beyond(mut area: Rect, cols: u16) -> Rect {
    take_left(&mut area, cols);
    area
}

pub fn take_top(area: &mut Rect, rows: u16) -> Rect {
    let taken = Rect { height: rows.min(area.height), ..*area };
    *area = Rect { y: taken.bottom(), height: area.height - taken.height, ..*area };
    taken
}

pub fn take_bottom(area: &mut Rect, rows: u16) -> Rect {
    let rest = take_top(area, area.height.saturating_sub(rows));
    std::mem::replace(area, rest)
}

pub fn take_left(area: &mut Rect, cols: u16) -> Rect {
    let taken = Rect { width: cols.min(area.width), ..*area };
    *area = Rect { x: taken.right(), width: area.width - taken.width, ..*area };
    taken
}

pub fn take_right(area: &mut Rect, cols: u16) -> Rect {
    let rest = take_left(area, area.width.saturating_sub(cols));
    std::mem::replace(area, rest)
}

/// The middle of an area, at most this large.
pub fn centre(area: Rect, cols: u16, rows: u16) -> Rect {
    let (width, height) = (cols.min(area.width), rows.min(area.height));
    Rect { x: area.x + (area.width - width) / 2, y: area.y + (area.height - height) / 2, width, height }
}

/// An area with a column of air on each side.
pub fn padded(area: Rect) -> Rect {
    centre(area, area.width.saturating_sub(2), area.height)
}

/// Breaks text into lines between words, and within a word that is too long.
pub fn wrap(text: &str, cols: u16) -> Vec<String> {
    let mut lines = vec![String::new()];
    let mut used = 0;
    for word in printable(text).split(' ') {
        if used > 0 && used + 1 + word.width() > cols.into() {
            lines.push(String::new());
            used = 0;
        }
        for c in (used > 0).then_some(' ').into_iter().chain(word.chars()) {
            if used >= cols.max(1).into() {
                lines.push(String::new());
                used = 0;
            }
            lines.last_mut().into_iter().for_each(|line| line.push(c));
            used += c.width().unwrap_or(0);
        }
    }
    lines
}

impl<'a> Canvas<'a> {
    /// Starts a frame on a clean background.
    pub fn new(buffer: &'a mut Buffer, theme: &'a Theme, keys: &'a Keymap) -> Self {
        let mut blank = Cell::default();
        blank.set_style(theme.text);
        buffer.content.fill(blank.clone());
        Self { buffer, theme, keys, blank, hits: Hits::default() }
    }

    pub fn finish(self) -> Hits {
        if self.theme.ascii {
            for cell in self.buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
                cell.set_char(cell.symbol().chars().next().map_or(' ', ascii_stand_in));
            }
        }
        self.hits
    }

    pub fn hit(&mut self, area: Rect, target: Target) {
        self.hits.0.push((area, Some(target)));
    }

    pub fn put(&mut self, x: u16, y: u16, symbol: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.clone_from(&self.blank);
            cell.set_char(symbol).set_style(style);
        }
    }

    /// Puts a symbol on an empty cell, keeping its background, so that nothing that matters is covered.
    pub fn sprinkle(&mut self, x: u16, y: u16, symbol: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)).filter(|cell| cell.symbol() == " ") {
            cell.set_char(symbol).set_style(style);
        }
    }

    pub fn fill(&mut self, area: Rect, style: Style) {
        area.positions().for_each(|at| self.put(at.x, at.y, ' ', style));
    }

    /// Writes on the first row of `area`, and gives what is left of that row. Text that does not fit ends in `…`.
    pub fn text(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        let mut row = line(area, 0).intersection(self.buffer.area);
        if row.is_empty() {
            return Rect::default();
        }
        let text = printable(text);
        let used = take_left(&mut row, width(&text));
        self.fill(used, style);
        self.buffer.set_stringn(used.x, used.y, &text, used.width.into(), style);
        if width(&text) > used.width {
            self.put(used.right() - 1, used.y, '…', style);
        }
        row
    }

    pub fn centred(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        let place = centre(line(area, 0), width(text), 1);
        self.text(place, text, style);
        place
    }

    /// Writes at the right end of the first row of `area`, and gives what is left of that row.
    pub fn right(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        let mut row = line(area, 0);
        self.text(take_right(&mut row, width(text)), text, style);
        row
    }

    /// Writes a paragraph, and gives the area below it.
    pub fn wrapped(&mut self, mut area: Rect, text: &str, style: Style) -> Rect {
        for text in wrap(text, area.width) {
            self.text(take_top(&mut area, 1), &text, style);
        }
        area
    }

    /// Draws a titled frame and gives its inside.
    pub fn pane(&mut self, area: Rect, title: &str) -> Rect {
        Block::bordered().border_type(BorderType::Rounded).border_style(self.theme.border).render(area, self.buffer);
        if !title.is_empty() {
            self.text(padded(area), &format!(" {title} "), self.theme.text.bold());
        }
        area.inner(Margin::new(1, 1))
    }

    /// Writes into the lower edge of a pane, if it fits.
    pub fn caption(&mut self, mut pane: Rect, text: &str, style: Style) {
        if !text.is_empty() && width(text) + 4 <= pane.width {
            self.centred(take_bottom(&mut pane, 1), &format!(" {text} "), style);
        }
    }

    /// A pane on top of what is drawn, which the mouse cannot reach through.
    pub fn overlay(&mut self, area: Rect, title: &str) -> Rect {
        self.fill(area, Style::new());
        self.hits.0.push((area, None));
        self.pane(area, title)
    }
}
