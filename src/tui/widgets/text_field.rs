//! A frame with the text that is being typed.

use ratatui::layout::{Position, Rect};

use crate::engine::text::is_unprintable;
use crate::tui::ui::Ui;

/// Draws as much of the end of `text` as fits.
pub fn draw_text_field(ui: &mut Ui, area: Rect, title: &str, text: &str) {
    let inside = ui.pane(area, title);
    let shown = text.chars().rev().filter(|&symbol| !is_unprintable(symbol));
    let end: Vec<char> = shown.take(inside.width.saturating_sub(1).into()).collect();
    let typed = ui.centred(inside, &format!("{}_", String::from_iter(end.iter().rev())), ui.theme.accent);
    ui.rest_cursor(Position::new(typed.right().saturating_sub(1), typed.y));
}
