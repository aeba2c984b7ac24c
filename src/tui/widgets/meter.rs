//! A progress bar in a pane of three rows.

use crate::tui::canvas::{Canvas, padded};
use ratatui::layout::Rect;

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
    pub fn new(title: impl Into<String>, done: u64, total: u64, caption: String) -> Self {
        Self {
            title: title.into(),
            brief: caption.clone(),
            caption,
            filled: (done as f32 / total.max(1) as f32).min(1.0),
            is_urgent: false,
        }
    }
}

pub fn meter(canvas: &mut Canvas, area: Rect, meter: &Meter) {
    let theme = canvas.theme;
    let bar = padded(canvas.pane(area, &meter.title));
    let filled = (f32::from(bar.width) * meter.filled).ceil() as u16;
    let (bar_style, caption_style) =
        if meter.is_urgent { (theme.warning, theme.warning) } else { (theme.accent, theme.text) };
    for at in bar.positions() {
        let (symbol, style) = if at.x - bar.x < filled { ('■', bar_style) } else { ('·', theme.border) };
        canvas.put(at.x, at.y, symbol, style);
    }
    canvas.caption(area, &meter.caption, caption_style);
}
