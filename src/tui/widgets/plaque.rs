//! A tile with words on it: a medal, a puzzle, a day.

use crate::tui::theme::Paint;
use crate::tui::ui::{Ui, width};
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

pub struct Plaque<'a> {
    pub paint: Paint,
    /// The most needed first. Those that do not fit are left out.
    pub lines: &'a [&'a str],
    pub is_chosen: bool,
}

impl Plaque<'_> {
    /// Of two rows or more, the last is the tile's lower edge, which keeps it apart from the tile below.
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
            } else if width(line) + 2 > row.width {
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
    pitch: u16,
    rows: u16,
}

impl PlaqueGrid {
    /// Room for `across` by `down` plaques, each at most `largest` columns and rows.
    pub fn new(area: Rect, (across, down): (u16, u16), largest: (u16, u16)) -> Self {
        let pitch = ((area.width + 1) / across.max(1)).clamp(2, largest.0 + 1);
        let rows = (area.height / down.max(1)).clamp(1, largest.1);
        let (cols, height) = ((across * pitch - 1).min(area.width), (down * rows).min(area.height));
        let place = Rect::new(area.x + (area.width - cols) / 2, area.y + (area.height - height) / 2, cols, height);
        Self { place, pitch, rows }
    }

    pub fn cell(&self, col: u16, row: u16) -> Rect {
        let cell =
            Rect::new(self.place.x + col * self.pitch, self.place.y + row * self.rows, self.pitch - 1, self.rows);
        if cell.intersects(self.place) { cell.intersection(self.place) } else { Rect::ZERO }
    }
}
