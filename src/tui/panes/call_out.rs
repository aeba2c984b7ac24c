//! A move's call-out. It keeps off the tiles: on the board's frame, and when it is a big one, over the log.

use crate::tui::board::CallOut;
use crate::tui::ui::{PADDING, Ui};
use crate::tui::widgets::{draw_large, draw_tile_word};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

const LARGE_FROM: usize = 2;

pub fn draw_call_out(ui: &mut Ui, call_out: &CallOut, board: Rect, log: Rect) {
    let (theme, edge) = (ui.theme, Rect { height: 1, ..board.inner(PADDING) });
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
