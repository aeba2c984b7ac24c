//! One frame: ratatui's buffer with the theme, the keys, and what each part means to the mouse.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Alignment, Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Paragraph, Widget};
use unicode_width::UnicodeWidthStr;

use super::input::Target;
use super::theme::Theme;
use crate::engine::text::printable;
use crate::settings::Keymap;

/// One blank column on each side.
pub const PADDING: Margin = Margin::new(1, 0);

/// What the last frame's parts mean to the mouse. What was drawn later lies on top.
#[derive(Default)]
pub struct Hits(Vec<(Rect, Option<Target>)>);

impl Hits {
    pub fn at(&self, position: Position) -> Option<Target> {
        self.0.iter().rev().find(|(area, _)| area.contains(position))?.1
    }
}

pub struct Ui<'a> {
    buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    pub keys: &'a Keymap,
    blank: Cell,
    hits: Hits,
    cursor: Option<Position>,
}

/// The number of columns that `text` takes.
pub fn width(text: &str) -> u16 {
    text.width().min(u16::MAX.into()) as u16
}

/// Wraps text into lines of at most `cols`, made safe to show.
pub fn wrap(text: &str, cols: u16, style: Style) -> Vec<Line<'static>> {
    let options = textwrap::Options::new(cols.max(1).into()).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&printable(text), options).into_iter().map(|line| Line::styled(line.into_owned(), style)).collect()
}

impl<'a> Ui<'a> {
    /// Starts a frame on a clean background.
    pub fn new(buffer: &'a mut Buffer, theme: &'a Theme, keys: &'a Keymap) -> Self {
        let mut blank = Cell::default();
        blank.set_style(theme.text);
        buffer.content.fill(blank.clone());
        Self { buffer, theme, keys, blank, hits: Hits::default(), cursor: None }
    }

    /// Fits the frame to what the terminal can show, and returns what its parts mean to the mouse.
    pub fn finish(self) -> Hits {
        if self.theme.is_limited() {
            for cell in &mut self.buffer.content {
                self.theme.adapt(cell);
            }
        }
        self.hits
    }

    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            widget.render(area, self.buffer);
        }
    }

    /// Makes `area` mean `target` to the mouse.
    pub fn hit(&mut self, area: Rect, target: Target) {
        self.hits.0.push((area, Some(target)));
    }

    /// Rests the terminal's own cursor on the selection, for braille displays and screen readers. The last call counts.
    pub fn rest_cursor(&mut self, at: Position) {
        if self.buffer.area.contains(at) {
            self.cursor = Some(at);
        }
    }

    pub fn cursor(&self) -> Option<Position> {
        self.cursor
    }

    pub fn put(&mut self, at: Position, symbol: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut(at) {
            cell.clone_from(&self.blank);
            cell.set_char(symbol).set_style(style);
        }
    }

    /// Puts a symbol on an empty cell, keeping its background, so that nothing that matters is covered.
    pub fn sprinkle(&mut self, at: Position, symbol: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut(at)
            && cell.symbol() == " "
        {
            cell.set_char(symbol).set_style(style);
        }
    }

    pub fn fill(&mut self, area: Rect, symbol: char, style: Style) {
        for at in area.positions() {
            self.put(at, symbol, style);
        }
    }

    /// Writes on the first row of `area`, and returns the cells used. Text that does not fit ends in `…`.
    fn aligned(&mut self, area: Rect, text: &str, style: Style, alignment: Alignment) -> Rect {
        let text = printable(text);
        let spare = area.width.saturating_sub(width(&text));
        let indent = match alignment {
            Alignment::Left => 0,
            Alignment::Center => spare / 2,
            Alignment::Right => spare,
        };
        let used = Rect::new(area.x + indent, area.y, area.width - spare, area.height.min(1));
        self.fill(used, ' ', style);
        self.render(Line::raw(&*text), used);
        if !used.is_empty() && width(&text) > used.width {
            self.put(Position::new(used.right() - 1, used.y), '…', style);
        }
        used
    }

    pub fn text(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        self.aligned(area, text, style, Alignment::Left)
    }

    pub fn centred(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        self.aligned(area, text, style, Alignment::Center)
    }

    pub fn right(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        self.aligned(area, text, style, Alignment::Right)
    }

    pub fn paragraph(&mut self, area: Rect, text: &str, style: Style) {
        self.render(Paragraph::new(wrap(text, area.width, style)), area);
    }

    /// Draws a titled frame and returns its inside.
    pub fn pane(&mut self, area: Rect, title: &str) -> Rect {
        let mut block = Block::bordered().border_type(BorderType::Rounded).border_style(self.theme.border);
        if !title.is_empty() {
            block = block.title(self.edge_text(title, self.theme.text.bold()));
        }
        let inside = block.inner(area);
        self.render(block, area);
        inside
    }

    /// Makes whatever has been drawn in `area` ignore the mouse.
    pub fn shield(&mut self, area: Rect) {
        self.hits.0.push((area, None));
    }

    /// Writes into the lower edge of a pane, if it fits.
    pub fn caption(&mut self, pane: Rect, text: &str, style: Style) {
        if !text.is_empty() && width(text) + 4 <= pane.width {
            self.render(Block::new().title_bottom(self.edge_text(text, style).centered()), pane);
        }
    }

    /// Returns text for the edge of a pane, which takes nothing from the border's style.
    fn edge_text(&self, text: &str, style: Style) -> Line<'static> {
        Line::styled(format!(" {} ", printable(text)), Style::reset().patch(self.theme.text).patch(style))
    }

    /// Draws a pane on top of the rest, which the mouse cannot reach through, and returns its inside.
    pub fn overlay(&mut self, area: Rect, title: &str) -> Rect {
        self.fill(area, ' ', Style::new());
        self.shield(area);
        self.pane(area, title)
    }
}
