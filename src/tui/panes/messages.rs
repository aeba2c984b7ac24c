//! What is said beside the board: the row for messages, and a move's call-out.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;

use crate::settings::Action;
use crate::tui::board::CallOut;
use crate::tui::ui::{PADDING, Ui, width, wrap};
use crate::tui::widgets::{Tip, draw_large, draw_tile_word, draw_tips};

/// Draws as much of a message as `area` holds.
pub fn draw_status(ui: &mut Ui, area: Rect, text: &str, style: Style) {
    ui.fill(area, ' ', Style::new());
    ui.paragraph(area.inner(PADDING), text, style);
}

/// Draws a message. One that is too long for `area` comes a page at a time, with the key of `more` to turn to the
/// next. Returns the number of pages.
pub fn draw_paged(ui: &mut Ui, area: Rect, text: &str, style: Style, page: usize, more: &'static [Action]) -> usize {
    let rows = usize::from(area.height.max(1));
    if wrap(text, area.inner(PADDING).width, style).len() <= rows {
        draw_status(ui, area, text, style);
        return 1;
    }
    let tip = Tip::new(more, "more");
    let tip_width = width(&tip.keys(ui.keys)) + width(tip.meaning) + 2;
    let [words, corner] = Layout::horizontal([Fill(1), Length(tip_width)]).areas(area.inner(PADDING));
    let pages = paginate(text, words.width.saturating_sub(1), rows);
    let shown = pages[page % pages.len()].trim_end();
    let ellipsis = if shown.ends_with(['.', '!', '?']) || text.ends_with(shown) { "" } else { "…" };
    ui.fill(area, ' ', Style::new());
    ui.paragraph(words, &format!("{shown}{ellipsis}"), style);
    draw_tips(ui, corner.rows().next_back().unwrap_or_default(), &[tip]);
    pages.len()
}

/// Splits `text` into pages, between sentences unless that leaves a page half empty.
fn paginate(text: &str, cols: u16, rows: usize) -> Vec<String> {
    let split = |text: &str| -> Vec<String> {
        let lines = wrap(text, cols, Style::new());
        lines.chunks(rows).map(|page| page.iter().map(|line| line.to_string() + " ").collect()).collect()
    };
    let mut pages: Vec<String> = Vec::new();
    for sentence in text.split_inclusive(". ") {
        let goes_on = |last: &mut String| {
            2 * last.len() < usize::from(cols) * rows || split(&format!("{last}{sentence}")).len() == 1
        };
        let start = pages.pop_if(goes_on).unwrap_or_default();
        pages.extend(split(&(start + sentence)));
    }
    pages
}

/// The level from which a call-out is also drawn large.
const LARGE_FROM: usize = 2;

/// Draws a call-out in the first row of `board`, and a big one in `free` too, if that has the room.
pub fn draw_call_out(ui: &mut Ui, call_out: &CallOut, board: Rect, free: Rect) {
    let theme = ui.theme;
    let edge = Rect { height: 1, ..board.inner(PADDING) };
    let style = if call_out.level == 0 { theme.selected } else { theme.tile(call_out.level).label };
    if call_out.level == 0 {
        ui.right(edge, &format!(" {} ", call_out.banner()), style);
    } else {
        ui.fill(edge, ' ', style);
        ui.centred(edge, &call_out.banner(), style);
    }
    let inside = free.inner(Margin::new(1, 1));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_break_between_sentences_unless_that_wastes_them() {
        assert_eq!(paginate("One two three. Four five.", 20, 1), ["One two three. ", "Four five. "]);
        assert_eq!(paginate("One. Two three four five.", 20, 1), ["One. Two three four ", "five. "]);
    }
}
