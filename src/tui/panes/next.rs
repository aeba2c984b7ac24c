//! The pane of the tiles to come.

use ratatui::layout::Rect;

use crate::engine::{Size, Tile};
use crate::tui::board::{Art, Look, Painter, Scale, TileFace};
use crate::tui::ui::{Ui, middle, split_top};

/// Takes the top of `side`, unless there are no tiles, and gives the rest.
pub fn draw_next(ui: &mut Ui, side: Rect, art: Art, size: Size, tiles: &[Tile], look: Look) -> Rect {
    let theme = ui.theme;
    if tiles.is_empty() {
        return side;
    }
    let count = tiles.len().min(usize::from(side.width)) as u16;
    let tallest = match side.height {
        40.. => 3,
        20.. => 2,
        _ => 1,
    };
    let tight = Scale { gap: 0, ..Scale::square(1, theme.ascii) };
    let mut scales = (1..=tallest).rev().map(|rows| Scale::square(rows, theme.ascii)).chain([tight]);
    let scale = scales.find(|scale| count * scale.pitch() + 2 <= side.width).unwrap_or(Scale { cols: 2, ..tight });
    let (pane, rest) = split_top(side, scale.height(1) + 2);
    let place = middle(ui.pane(pane, "Next"), count * scale.pitch() - scale.gap, pane.height);
    let mut painter = Painter::new(place, scale);
    for (nth, &tile) in (0..count).zip(tiles) {
        let corner = (i32::from(place.x + nth * scale.pitch()), 2 * i32::from(place.y) + scale.top());
        let face = TileFace { look, ..TileFace::new(art, size, tile) };
        painter.tile(corner, &face, theme);
    }
    painter.finish(ui);
    rest
}
