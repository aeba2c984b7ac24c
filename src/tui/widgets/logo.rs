//! The name, as tiles of which the last are still on their way down.

use ratatui::layout::Rect;

use crate::tui::board::{Painter, Scale, TileFace};
use crate::tui::ui::{Ui, middle};

const NAME: &str = "TILEFALL";
/// How far each letter still has to fall, in quarters of the spare height.
const LIFT: [i32; 8] = [0, 0, 0, 0, 1, 2, 3, 4];

fn scale(area: Rect, ascii: bool) -> Scale {
    let rows = match (area.width, area.height) {
        (112.., 44..) => 7,
        (66.., 24..) => 4,
        (50.., 20..) => 2,
        _ => 1,
    };
    Scale { gap: u16::from(area.width >= 32), ..Scale::square(rows, ascii) }
}

/// The rows that the logo takes on a screen of this size.
pub fn logo_height(screen: Rect) -> u16 {
    match scale(screen, false).rows {
        1 => 1,
        7 => 10,
        rows => rows + 2 - rows / 4,
    }
}

pub fn logo(ui: &mut Ui, area: Rect, screen: Rect) {
    let scale = scale(screen, ui.theme.ascii);
    let place = middle(area, 8 * scale.pitch() - scale.gap, area.height);
    let spare = 2 * i32::from(place.height) - scale.face() - scale.lip();
    let mut painter = Painter::new(place, scale).poster();
    for ((hue, letter), lift) in NAME.chars().enumerate().zip(LIFT) {
        let x = i32::from(place.x) + hue as i32 * i32::from(scale.pitch());
        let y = scale.snap((2 * i32::from(place.y) + spare - spare * lift / 4) as f32);
        painter.tile((x, y), &TileFace::plain(letter.into(), hue), ui.theme);
    }
    painter.finish(ui);
}
