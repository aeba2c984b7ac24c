//! Figures and words in large type.

use crate::tui::board::{Painter, Pixels, Scale, TileFace, font};
use crate::tui::ui::Ui;
use ratatui::layout::Constraint::Length;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

/// Writes in the middle of `area`, as large as fits, and as ordinary text where nothing larger does.
pub fn draw_large(ui: &mut Ui, area: Rect, text: &str, style: Style) {
    let (cols, height) = (i32::from(area.width), 2 * i32::from(area.height));
    let mut zoom = (cols / font::width(text).max(1)).min(height / font::HEIGHT);
    if ui.theme.ascii {
        // Without half blocks, a pixel has to be a whole row.
        zoom -= zoom % 2;
    }
    if zoom == 0 {
        ui.centred(Rect { y: area.y + area.height / 2, height: area.height.min(1), ..area }, text, style);
        return;
    }
    let spare = (height - zoom * font::HEIGHT + 1) / 2;
    let top = 2 * i32::from(area.y) + if ui.theme.ascii { spare - spare % 2 } else { spare };
    let mut pixels = Pixels::new(area);
    let corner = (i32::from(area.x) + (cols - zoom * font::width(text)) / 2, top);
    font::write(&mut pixels, corner, text, zoom, Some(style.fg.unwrap_or(Color::Reset)));
    pixels.draw(ui);
}

/// A word as a row of tiles, like the logo, at most `tallest` rows each.
pub fn draw_tile_word(ui: &mut Ui, area: Rect, word: &str, tallest: u16) {
    let (letters, ascii) = (word.len() as u16, ui.theme.ascii);
    let narrow = Scale { cols: 3, ..Scale::square(2, ascii) };
    let scales = [4, 2].into_iter().map(|rows| Scale::square(rows, ascii)).chain([narrow]);
    let fits = |scale: &Scale| {
        scale.rows <= tallest && letters * scale.pitch() <= area.width + 1 && scale.height(1) <= area.height
    };
    let scale = scales.into_iter().find(fits).unwrap_or(Scale::square(1, ascii));
    let place = area.centered(Length((letters * scale.pitch()).saturating_sub(1)), Length(scale.height(1)));
    let mut painter = Painter::new(place, scale).poster();
    for (nth, letter) in (0..letters).zip(word.chars()) {
        let corner = (i32::from(place.x + nth * scale.pitch()), 2 * i32::from(place.y) + scale.top());
        painter.tile(corner, &TileFace::plain(letter.into(), nth.into()), ui.theme);
    }
    painter.finish(ui);
}
