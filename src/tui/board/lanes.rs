//! Drop's columns: their numbers, the bars between them, and the tile held over one.

use super::grid::Grid;
use super::{Art, Marks, Painter, TileFace};
use crate::engine::Pos;
use crate::tui::input::Target;
use crate::tui::ui::Ui;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Style;

fn chosen_style(marks: &Marks, ui: &Ui) -> Style {
    if marks.warning.is_some() { ui.theme.warning } else { ui.theme.accent }
}

fn draw_bars(marks: &Marks, grid: &Grid, ui: &mut Ui) {
    let (theme, cells) = (ui.theme, grid.cells);
    let has_floor = cells.bottom() < grid.area.bottom() && grid.first.row + grid.visible.rows == grid.size.rows;
    if has_floor {
        ui.fill(Rect { y: cells.bottom(), height: 1, ..cells }, '─', theme.border);
    }
    for nth in 0..=grid.visible.cols {
        let (col, x) = (grid.first.col + nth, cells.x + u16::from(nth) * grid.scale.pitch());
        let borders_chosen = marks.lane.is_some_and(|(chosen, _)| col == chosen || col == chosen + 1);
        let style = if borders_chosen { chosen_style(marks, ui) } else { theme.border };
        ui.fill(Rect { x, width: 1, ..cells }, '│', style);
        let foot = match nth {
            0 => '╰',
            _ if nth == grid.visible.cols => '╯',
            _ => '┴',
        };
        if has_floor {
            ui.put(Position::new(x, cells.bottom()), foot, theme.border);
        }
    }
}

pub fn draw(art: Art, marks: &Marks, grid: &Grid, ui: &mut Ui) {
    draw_bars(marks, grid, ui);
    let (theme, scale, chosen_style) = (ui.theme, grid.scale, chosen_style(marks, ui));
    let [held, pointers, numbers] = Layout::vertical([Fill(1), Length(1), Length(1)]).areas(grid.header);
    for nth in 0..grid.visible.cols {
        let col = grid.first.col + nth;
        let over = |row: Rect| Rect { x: grid.cells.x + u16::from(nth) * scale.pitch() + 1, width: scale.cols, ..row };
        let (is_chosen, is_hinted) =
            (marks.lane.is_some_and(|(chosen, _)| chosen == col), marks.hinted_lane == Some(col));
        let mut style = if is_chosen { chosen_style } else { theme.muted };
        if is_hinted {
            style = theme.cheer;
            ui.fill(over(numbers), ' ', style);
            ui.centred(over(pointers), if scale.cols >= 5 { "★ ★" } else { "★" }, theme.good);
        }
        ui.centred(over(numbers), &format!("{:>1$}", col + 1, if scale.cols == 2 { 2 } else { 1 }), style);
        if is_chosen && !(is_hinted && scale.cols < 5) {
            ui.centred(over(pointers), if marks.warning.is_some() { "✗" } else { "▼" }, chosen_style);
        }
        ui.hit(over(grid.header), Target::Cell(Pos::new(0, col)));
    }
    if let Some((col, tile)) = marks.lane
        && grid.shows(grid.first.row.into(), col.into())
    {
        let mut painter = Painter::new(held, scale);
        let corner = (grid.corner(0.0, col.into()).0, 2 * i32::from(held.y) + scale.top());
        painter.tile(corner, &TileFace::new(art, grid.size, tile, theme), theme);
        painter.finish(ui);
    }
}
