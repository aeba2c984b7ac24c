//! What stands around a board's tiles: rulers that number the rows and columns, or Drop's lanes.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Style;

use super::grid::Grid;
use super::{Art, Marks, Painter, Scale, TileFace};
use crate::engine::{Board, Pos};
use crate::tui::input::Target;
use crate::tui::ui::Ui;

/// Numbers the rows and the columns, since hints and the log refer to them by number.
pub fn draw_rulers(focus: Option<Pos>, grid: &Grid, ui: &mut Ui) {
    let theme = ui.theme;
    let style = |is_at_focus| if is_at_focus { theme.accent } else { theme.muted };
    for col in grid.visible_columns() {
        let is_at_focus = focus.is_some_and(|focus| focus.col == col);
        ui.centred(grid.over_column(col, grid.header), &(col + 1).to_string(), style(is_at_focus));
    }
    for row in grid.first.row..grid.first.row + grid.visible.rows {
        let (_, y) = grid.label_position(row.into(), 0.0);
        let place = Rect { y: y as u16, height: 1, ..grid.gutter };
        let is_at_focus = focus.is_some_and(|focus| focus.row == row);
        ui.right(place.intersection(grid.gutter), &(row + 1).to_string(), style(is_at_focus));
    }
}

/// Draws Drop's columns: their numbers, the bars between them, and the tile held over one.
/// `board` holds the tiles that are on show.
pub fn draw_lanes(art: Art, board: &Board, marks: &Marks, grid: &Grid, ui: &mut Ui) {
    let [tray, held, numbers] = Layout::vertical([Length(art.has_tray.into()), Fill(1), Length(1)]).areas(grid.header);
    draw_bars(marks, grid, ui);
    draw_tray(marks, grid, ui, tray);
    draw_headings(board, marks, grid, ui, numbers);
    draw_held_tile(art, marks, grid, ui, held);
}

fn draw_bars(marks: &Marks, grid: &Grid, ui: &mut Ui) {
    let theme = ui.theme;
    let cells = grid.cells;
    let chosen_style = if marks.ghost.is_none() { theme.warning } else { theme.accent };
    let has_floor = cells.bottom() < grid.area.bottom() && grid.first.row + grid.visible.rows == grid.size.rows;
    if has_floor {
        ui.fill(Rect { y: cells.bottom(), height: 1, ..cells }, '─', theme.border);
    }
    for nth in 0..=grid.visible.cols {
        let col = grid.first.col + nth;
        let x = cells.x + u16::from(nth) * grid.scale.pitch();
        let borders_chosen = marks.lane.is_some_and(|(chosen, _)| col == chosen || col == chosen + 1);
        let style = if borders_chosen { chosen_style } else { theme.border };
        ui.fill(Rect { x, width: 1, ..cells }, '│', style);
        if has_floor {
            let foot = if nth == 0 {
                '╰'
            } else if nth == grid.visible.cols {
                '╯'
            } else {
                '┴'
            };
            ui.put(Position::new(x, cells.bottom()), foot, theme.border);
        }
    }
}

/// Draws the stones that wait over each column.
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

fn draw_headings(board: &Board, marks: &Marks, grid: &Grid, ui: &mut Ui, numbers: Rect) {
    for col in grid.visible_columns() {
        let free_cells = (0..grid.size.rows).filter(|&row| board[Pos::new(row, col)].is_none()).count() as u8;
        let (sign, style) = heading_sign(col, free_cells, marks, ui);
        let number = (col + 1).to_string();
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
}

/// Returns the sign beside a column's number: the most important thing to know about that column.
fn heading_sign(col: u8, free_cells: u8, marks: &Marks, ui: &Ui) -> (char, Style) {
    let theme = ui.theme;
    if free_cells == 0 {
        ('✗', theme.alert)
    } else if marks.hinted_lane == Some(col) {
        ('★', theme.cheer)
    } else if free_cells == 1 && marks.rises {
        ('▲', theme.warning)
    } else if marks.lane.is_some_and(|(chosen, _)| chosen == col) {
        ('▼', theme.accent)
    } else if marks.last_lane == Some(col) {
        ('↓', theme.text.bold())
    } else {
        (' ', theme.muted)
    }
}

fn draw_held_tile(art: Art, marks: &Marks, grid: &Grid, ui: &mut Ui, area: Rect) {
    let Some((col, tile)) = marks.lane else { return };
    if !grid.visible_columns().contains(&col) {
        return;
    }
    let small = Scale { rows: 1, whole_rows: true, ..grid.scale };
    let scale = if area.height >= grid.scale.height(1) { grid.scale } else { small };
    let (x, _) = grid.corner(0.0, col.into());
    let y = 2 * i32::from(area.y) + scale.top();
    let mut painter = Painter::new(area, scale).of_art(art);
    painter.tile((x, y), &TileFace::new(art, grid.size, tile), ui.theme);
    painter.finish(ui);
}
