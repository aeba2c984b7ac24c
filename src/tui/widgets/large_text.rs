//! Figures and words in large type, and the logo.

use ratatui::layout::Constraint::Length;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use crate::tui::board::{Painter, Pixels, Scale, TileFace, font};
use crate::tui::ui::Ui;

/// Writes in the middle of `area`, as large as fits, and as ordinary text where nothing larger does.
pub fn draw_large(ui: &mut Ui, area: Rect, text: &str, style: Style) {
    let cols = i32::from(area.width);
    let height = 2 * i32::from(area.height);
    let mut zoom = (cols / font::width(text).max(1)).min(height / font::HEIGHT);
    if ui.theme.ascii {
        // Without half blocks, a pixel has to be a whole row.
        zoom -= zoom % 2;
    }
    if zoom == 0 {
        let middle_row = Rect { y: area.y + area.height / 2, height: area.height.min(1), ..area };
        ui.centred(middle_row, text, style);
        return;
    }
    let spare = (height - zoom * font::HEIGHT + 1) / 2;
    let top = 2 * i32::from(area.y) + if ui.theme.ascii { spare - spare % 2 } else { spare };
    let mut pixels = Pixels::new(area);
    let corner = (i32::from(area.x) + (cols - zoom * font::width(text)) / 2, top);
    font::write(&mut pixels, corner, text, zoom, Some(style.fg.unwrap_or(Color::Reset)));
    pixels.draw(ui);
}

/// Draws a word as a row of tiles, like the logo, at most `tallest` rows each.
pub fn draw_tile_word(ui: &mut Ui, area: Rect, word: &str, tallest: u16) {
    let letters = word.len() as u16;
    let ascii = ui.theme.ascii;
    let narrow = Scale { cols: 3, ..Scale::square(2, ascii) };
    let scales = [Scale::square(4, ascii), Scale::square(2, ascii), narrow];
    let fits = |scale: &Scale| {
        scale.rows <= tallest && letters * scale.pitch() <= area.width + 1 && scale.height(1) <= area.height
    };
    let scale = scales.into_iter().find(fits).unwrap_or(Scale::square(1, ascii));
    let cols = (letters * scale.pitch()).saturating_sub(1);
    let place = area.centered(Length(cols), Length(scale.height(1)));
    let mut painter = Painter::new(place, scale).poster();
    for (nth, letter) in (0..letters).zip(word.chars()) {
        let corner = (i32::from(place.x + nth * scale.pitch()), 2 * i32::from(place.y) + scale.top());
        painter.tile(corner, &TileFace::plain(letter.into(), nth.into()), ui.theme);
    }
    painter.finish(ui);
}

const NAME: &str = "TILEFALL";
/// How far each letter of the logo still has to fall, in quarters of the spare height.
const LIFT: [i32; 8] = [0, 0, 0, 0, 1, 2, 3, 4];

fn logo_scale(screen: Rect, ascii: bool) -> Scale {
    let rows = match (screen.width, screen.height) {
        (112.., 44..) => 7,
        (66.., 24..) => 4,
        (50.., 20..) => 2,
        _ => 1,
    };
    Scale { gap: u16::from(screen.width >= 32), ..Scale::square(rows, ascii) }
}

/// The rows that the logo takes on a screen of this size.
pub fn logo_height(screen: Rect) -> u16 {
    match logo_scale(screen, false).rows {
        1 => 1,
        7 => 10,
        rows => rows + 2 - rows / 4,
    }
}

/// Draws the name of the program as tiles, of which the last are still on their way down.
pub fn draw_logo(ui: &mut Ui, area: Rect, screen: Rect) {
    let scale = logo_scale(screen, ui.theme.ascii);
    let place = area.centered_horizontally(Length(8 * scale.pitch() - scale.gap));
    let spare = 2 * i32::from(place.height) - scale.face() - scale.lip();
    let mut painter = Painter::new(place, scale).poster();
    for ((hue, letter), lift) in NAME.chars().enumerate().zip(LIFT) {
        let x = i32::from(place.x) + hue as i32 * i32::from(scale.pitch());
        let y = scale.snap((2 * i32::from(place.y) + spare - spare * lift / 4) as f32);
        painter.tile((x, y), &TileFace::plain(letter.into(), hue), ui.theme);
    }
    painter.finish(ui);
}
