//! A tile with words on it: a medal, a puzzle, a day.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use crate::tui::theme::Paint;
use crate::tui::ui::{Ui, width};

pub struct Plaque<'a> {
    pub paint: Paint,
    /// The lines of text, with the most needed first. Any that do not fit are left out.
    pub lines: &'a [&'a str],
    pub is_chosen: bool,
}

impl Plaque<'_> {
    /// Draws the plaque. Of two rows or more, the last is its lower edge, which keeps it apart from the one below.
    pub fn draw(&self, ui: &mut Ui, area: Rect) {
        let mut paint = if self.is_chosen { ui.theme.chosen } else { self.paint };
        if self.is_chosen && paint == Paint::INK && area.height > 1 {
            // Among tiles in reverse video, a hollow one stands out.
            paint.label = Style::new().bold();
        }
        let face = Rect { height: area.height - u16::from(area.height > 1), ..area };
        ui.fill(face, ' ', paint.label);
        if face.height < area.height && !ui.theme.ascii {
            let lip = Style::new().fg(paint.lip.unwrap_or(paint.face));
            ui.fill(Rect { y: face.bottom(), height: 1, ..area }, '▀', lip);
        }
        let spare = usize::from(face.height).saturating_sub(self.lines.len());
        for (nth, (row, line)) in face.rows().skip(spare.div_ceil(2)).zip(self.lines).enumerate() {
            if nth > 0 || !self.is_chosen {
                ui.centred(row, line, paint.label);
                continue;
            }
            ui.rest_cursor(row.as_position());
            if width(line) + 2 > row.width {
                ui.right(row, &format!("▶{line}"), paint.label);
            } else {
                ui.centred(row, line, paint.label);
                ui.put(row.as_position(), '▶', paint.label);
                ui.put(Position::new(row.right() - 1, row.y), '◀', paint.label);
            }
        }
    }
}

/// Equal places for plaques, centred in an area.
pub struct PlaqueGrid {
    place: Rect,
    /// The columns from one plaque to the next.
    pitch: u16,
    /// The rows of each plaque.
    rows: u16,
}

impl PlaqueGrid {
    /// Makes room for `across` by `down` plaques, each at most `widest` columns by `tallest` rows.
    pub fn new(area: Rect, (across, down): (u16, u16), (widest, tallest): (u16, u16)) -> Self {
        let pitch = ((area.width + 1) / across.max(1)).clamp(2, widest + 1);
        let rows = (area.height / down.max(1)).clamp(1, tallest);
        let cols = (across * pitch - 1).min(area.width);
        let height = (down * rows).min(area.height);
        let place = Rect::new(area.x + (area.width - cols) / 2, area.y + (area.height - height) / 2, cols, height);
        Self { place, pitch, rows }
    }

    /// Returns the area of one plaque, which is empty if it does not fit.
    pub fn cell(&self, col: u16, row: u16) -> Rect {
        let cell =
            Rect::new(self.place.x + col * self.pitch, self.place.y + row * self.rows, self.pitch - 1, self.rows);
        if cell.intersects(self.place) { cell.intersection(self.place) } else { Rect::ZERO }
    }
}
