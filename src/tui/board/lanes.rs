//! Drop's columns: their numbers, the bars between them, and the tile held over one.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::grid::Grid;
use super::{Art, Marks, Painter, Scale, TileFace};
use crate::engine::{Board, Pos};
use crate::tui::input::Target;
use crate::tui::ui::{Ui, split_bottom, split_top};

fn chosen_style(marks: &Marks, ui: &Ui) -> Style {
    if marks.ghost.is_none() { ui.theme.warning } else { ui.theme.accent }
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

/// The sign beside the number of a column, for whatever the player should know of it.
fn heading(col: u8, free_cells: u8, marks: &Marks, ui: &Ui) -> (char, Style) {
    let theme = ui.theme;
    match free_cells {
        0 => ('✗', theme.alert),
        _ if marks.hinted_lane == Some(col) => ('★', theme.cheer),
        1 if marks.rises => ('▲', theme.warning),
        _ if marks.lane.is_some_and(|(chosen, _)| chosen == col) => ('▼', theme.accent),
        _ if marks.last_lane == Some(col) => ('↓', theme.text.bold()),
        _ => (' ', theme.muted),
    }
}

/// A full circle falls after the next drop, and an open one a drop later.
fn draw_tray(marks: &Marks, grid: &Grid, ui: &mut Ui, row: Rect) {
    for col in grid.visible_columns() {
        let Some(&overhead) = marks.tray.get(usize::from(col)).filter(|overhead| overhead.total() > 0) else {
            continue;
        };
        let place = grid.over_column(col, row);
        let (sign, style) = if overhead.next > 0 { ('●', ui.theme.alert) } else { ('○', ui.theme.warning) };
        let text = if overhead.total() <= place.width.into() {
            "●".repeat(overhead.next as usize) + &"○".repeat(overhead.later as usize)
        } else {
            format!("{sign}{}", overhead.total())
        };
        ui.fill(place, ' ', style);
        ui.centred(place, &text, style);
    }
}

/// `board` holds the tiles that are on show.
pub fn draw(art: Art, board: &Board, marks: &Marks, grid: &Grid, ui: &mut Ui) {
    draw_bars(marks, grid, ui);
    let (tray, rest) = split_top(grid.header, art.has_tray.into());
    let (held, numbers) = split_bottom(rest, 1);
    draw_tray(marks, grid, ui, tray);
    for col in grid.visible_columns() {
        let free_cells = (0..grid.size.rows).filter(|&row| board[Pos::new(row, col)].is_none()).count() as u8;
        let ((sign, style), number) = (heading(col, free_cells, marks, ui), (col + 1).to_string());
        let place = grid.over_column(col, numbers);
        ui.fill(place, ' ', style);
        // The next rise would push a full column over the top.
        let after = if free_cells == 0 && marks.rises { '!' } else { sign };
        let text = match place.width.saturating_sub(number.len() as u16) {
            2.. => format!("{sign}{number}{after}"),
            1 => format!("{sign}{number}"),
            0 if free_cells == 0 => format!("{sign}{after}"),
            0 => number,
        };
        ui.centred(place, &text, style);
        ui.hit(grid.over_column(col, grid.header), Target::Cell(Pos::new(0, col)));
    }
    if let Some((col, tile)) = marks.lane
        && grid.visible_columns().contains(&col)
    {
        let small = Scale { rows: 1, whole_rows: true, ..grid.scale };
        let scale = if held.height >= grid.scale.height(1) { grid.scale } else { small };
        let mut painter = Painter::new(held, scale);
        let corner = (grid.corner(0.0, col.into()).0, 2 * i32::from(held.y) + scale.top());
        painter.tile(corner, &TileFace::new(art, grid.size, tile), ui.theme);
        painter.finish(ui);
    }
}
