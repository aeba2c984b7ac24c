//! A progress bar in a pane of three rows.

use crate::tui::ui::Ui;
use ratatui::layout::Rect;
use ratatui::widgets::LineGauge;

/// A bar that shows how far something has come.
pub struct Meter {
    pub title: String,
    pub caption: String,
    /// The caption where there is room for only a few characters.
    pub brief: String,
    pub filled: f32,
    pub is_urgent: bool,
}

impl Meter {
    pub const HEIGHT: u16 = 3;

    pub fn new(title: impl Into<String>, done: u64, total: u64, caption: String) -> Self {
        Self {
            title: title.into(),
            brief: caption.clone(),
            caption,
            filled: (done as f32 / total.max(1) as f32).min(1.0),
            is_urgent: false,
        }
    }

    pub fn draw(&self, ui: &mut Ui, area: Rect) {
        let theme = ui.theme;
        let (bar_style, caption_style) =
            if self.is_urgent { (theme.warning, theme.warning) } else { (theme.accent, theme.text) };
        let gauge = LineGauge::default()
            .ratio(self.filled.into())
            .label("")
            .filled_symbol("■")
            .filled_style(bar_style)
            .unfilled_symbol("·")
            .unfilled_style(theme.border);
        // The gauge leaves a column free after its label.
        let inside = ui.pane(area, &self.title);
        ui.render(gauge, Rect { width: inside.width.saturating_sub(1), ..inside });
        ui.caption(area, &self.caption, caption_style);
    }
}
