//! The numbers of a board's rows and columns, since hints and the log speak in them.

use super::grid::Grid;
use crate::engine::Pos;
use crate::tui::ui::Ui;
use ratatui::layout::Rect;

pub fn draw(focus: Option<Pos>, grid: &Grid, ui: &mut Ui) {
    let theme = ui.theme;
    let style = |is_at_focus| if is_at_focus { theme.accent } else { theme.muted };
    for col in grid.visible_columns() {
        let is_at_focus = focus.is_some_and(|focus| focus.col == col);
        ui.centred(grid.over_column(col, grid.header), &(col + 1).to_string(), style(is_at_focus));
    }
    for row in grid.first.row..grid.first.row + grid.visible.rows {
        let place = Rect { y: grid.middle(row.into(), 0.0).1 as u16, height: 1, ..grid.gutter };
        let is_at_focus = focus.is_some_and(|focus| focus.row == row);
        ui.right(place.intersection(grid.gutter), &(row + 1).to_string(), style(is_at_focus));
    }
}
