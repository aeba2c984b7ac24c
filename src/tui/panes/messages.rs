//! What is said over the panes: the row for messages, and a move's call-out.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Offset, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, Padding, Paragraph};

use crate::tui::board::CallOut;
use crate::tui::ui::{PADDING, Ui, wrap};
use crate::tui::widgets::{draw_large, draw_tile_word};

const MOST_ROWS: u16 = 3;

/// Draws a message on the status row. A long one grows upwards.
pub fn draw_status(ui: &mut Ui, row: Rect, text: &str, style: Style) {
    let lines = wrap(text, row.width.saturating_sub(1), style);
    let height = MOST_ROWS.min(lines.len() as u16);
    let area = Rect { height, ..row } + Offset::new(0, 1 - i32::from(height));
    ui.fill(area, ' ', Style::new());
    ui.render(Paragraph::new(lines).block(Block::new().padding(Padding::left(1))), area);
}

/// The level from which a call-out is also drawn large, over the log.
const LARGE_FROM: usize = 2;

/// Draws a call-out in the top edge of `board`, and a big one over `log` too.
pub fn draw_call_out(ui: &mut Ui, call_out: &CallOut, board: Rect, log: Rect) {
    let theme = ui.theme;
    let edge = Rect { height: 1, ..board.inner(PADDING) };
    let style = if call_out.level == 0 { theme.selected } else { theme.tile(call_out.level).label };
    if call_out.level == 0 {
        ui.right(edge, &format!(" {} ", call_out.banner()), style);
    } else {
        ui.fill(edge, ' ', style);
        ui.centred(edge, &call_out.banner(), style);
    }
    let inside = log.inner(Margin::new(1, 1));
    if call_out.level < LARGE_FROM || inside.height < 3 {
        return;
    }
    let is_huge = call_out.level > LARGE_FROM && inside.height >= 12;
    let (word_rows, figure_rows) = if is_huge { (5, 6) } else { (3, if inside.height >= 6 { 3 } else { 0 }) };
    let [_, word, figure] = Layout::vertical([Fill(1), Length(word_rows), Length(figure_rows)]).areas(inside);
    ui.fill(word.union(figure), ' ', theme.text);
    draw_tile_word(ui, word, call_out.word(), word_rows);
    draw_large(ui, figure, &format!("+{}", call_out.points), theme.good);
}
