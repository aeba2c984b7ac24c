//! A level's goals, each with its emblem and its count.

use crate::engine::{GoalProgress, Size};
use crate::games::swap::journey::goals;
use crate::games::swap::journey::layout::write_cell;
use crate::tui::board::{Art, Painter, Scale, TileFace};
use crate::tui::ui::{Ui, split};
use ratatui::layout::Rect;

pub fn draw_goals(ui: &mut Ui, area: Rect, art: Art, standings: &[GoalProgress]) {
    let theme = ui.theme;
    for (row, standing) in area.rows().zip(standings) {
        let (tile, floor) = goals::emblem(standing.goal);
        let mut painter = Painter::new(row, Scale::square(1, theme.ascii));
        let face = tile.map(|tile| TileFace::new(art, Size::new(3, 3), tile));
        painter.cell((row.x.into(), 2 * i32::from(row.y)), face, floor, theme);
        painter.finish(ui);
        let (_, words) = split(row, 4);
        ui.text(words, &goals::name(standing.goal), if standing.left == 0 { theme.muted } else { theme.text });
        match standing.left {
            0 => ui.right(words, "✓ done", theme.good),
            left => ui.right(words, &left.to_string(), theme.text.bold()),
        };
    }
}

/// For where there is room for only a few characters: each goal's sign, and its count.
pub fn goals_in_brief(standings: &[GoalProgress]) -> impl Iterator<Item = (String, u32)> {
    standings.iter().map(|standing| (write_cell(goals::emblem(standing.goal)).replace('.', "") + ":", standing.left))
}
