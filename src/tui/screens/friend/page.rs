//! A page of a few paragraphs. It has no frame, so that a message on it can be selected with nothing else.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use crate::tui::ui::{PADDING, Ui, wrap};
use crate::tui::widgets::{Button, Footer, draw_tile_word};

const WIDEST: u16 = 78;
const LARGE_ROWS: u16 = 4;

pub struct Page<'a> {
    /// Drawn in tiles above the heading, where there is room.
    pub large_word: &'a str,
    pub heading: &'a str,
    /// The most needed first. Those that do not fit whole are left out.
    pub paragraphs: Vec<(String, Style)>,
    pub buttons: &'a [Button],
}

/// What to say under a message that has been offered to the clipboard.
pub fn copy_advice(is_offered: bool) -> &'static str {
    if is_offered {
        "It is copied, if your terminal allows. If not, select it."
    } else {
        "It is too long for this terminal's clipboard, so select it."
    }
}

impl Page<'_> {
    /// Returns whether the first paragraph fits `area`.
    pub fn fits(&self, area: Rect) -> bool {
        self.lines(area, Style::new()).1 > 0
    }

    /// The heading and the paragraphs that fit above the footer, and how many those are.
    fn lines(&self, area: Rect, heading_style: Style) -> (Vec<Line<'static>>, usize) {
        let cols = area.width.min(WIDEST).saturating_sub(2);
        let mut lines = wrap(self.heading, cols, heading_style);
        let mut count = 0;
        for (text, style) in &self.paragraphs {
            let paragraph: Vec<Line> = text.lines().flat_map(|line| wrap(line, cols, *style)).collect();
            if lines.len() + 1 + paragraph.len() >= area.height.into() {
                break;
            }
            lines.push(Line::default());
            lines.extend(paragraph);
            count += 1;
        }
        (lines, count)
    }

    pub fn draw(&self, ui: &mut Ui, area: Rect) {
        let (lines, _) = self.lines(area, ui.theme.text.bold());
        let rows = lines.len() as u16;
        let has_room = !self.large_word.is_empty() && !ui.theme.ascii && rows + LARGE_ROWS + 3 <= area.height;
        let large_rows = if has_room { LARGE_ROWS + 1 } else { 0 };
        let footer = Footer { tips: &[], buttons: self.buttons };
        let page = footer.below_page(ui, area, Size::new(WIDEST, large_rows + rows + 1)).inner(PADDING);
        let [large, text] = Layout::vertical([Length(large_rows), Fill(1)]).areas(page);
        if has_room {
            draw_tile_word(ui, Rect { height: LARGE_ROWS, ..large }, self.large_word, LARGE_ROWS);
        }
        ui.render(Paragraph::new(lines).centered(), text);
        ui.rest_cursor(text.as_position());
    }
}
