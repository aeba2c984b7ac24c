//! A progress bar in a pane of three rows.

use crate::tui::canvas::{Canvas, padded};
use crate::tui::games::Meter;
use ratatui::layout::Rect;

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
