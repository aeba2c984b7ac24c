//! The row for messages.

use crate::tui::ui::{Ui, wrap};
use ratatui::layout::{Offset, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, Padding, Paragraph};

const MOST_ROWS: u16 = 3;

/// A long message grows upwards.
pub fn draw_status(ui: &mut Ui, row: Rect, text: &str, style: Style) {
    let lines = wrap(text, row.width.saturating_sub(1), style);
    let height = MOST_ROWS.min(lines.len() as u16);
    let area = Rect { height, ..row } + Offset::new(0, 1 - i32::from(height));
    ui.fill(area, ' ', Style::new());
    ui.render(Paragraph::new(lines).block(Block::new().padding(Padding::left(1))), area);
}
