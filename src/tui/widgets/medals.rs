//! The three medals side by side, with what each takes.

use super::{Plaque, PlaqueGrid};
use crate::games::{Medal, Medals};
use crate::tui::ui::Ui;
use ratatui::layout::Rect;
use strum::VariantArray;

/// Those up to `earned` are lit and ticked.
pub fn draw_medals(ui: &mut Ui, area: Rect, medals: Medals, earned: Option<Medal>) {
    let grid = PlaqueGrid::new(area, (3, 1), (15, 5));
    for (col, &medal) in (0..).zip(Medal::VARIANTS) {
        let (paint, name) = if Some(medal) <= earned {
            (ui.theme.medal(medal), format!("✓{medal}"))
        } else {
            (ui.theme.dim_medal(medal), medal.to_string())
        };
        Plaque { paint, lines: &[&name, &medals.mark(medal).to_string()], is_chosen: false }
            .draw(ui, grid.cell(col, 0));
    }
}
