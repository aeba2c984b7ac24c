//! Drop's columns: their numbers, the bars between them, and the tile held over one.

use super::layout::Layout;
use super::{Dressed, Painter, Scene};
use crate::engine::Pos;
use crate::tui::canvas::{Canvas, take_bottom};
use crate::tui::screen::Target;
use ratatui::layout::Rect;

pub fn draw(scene: &Scene, layout: &Layout, canvas: &mut Canvas) {
    let (theme, grid, marks) = (canvas.theme, layout.grid, &scene.marks);
    let mut held = layout.header;
    let (numbers, pointers) = (take_bottom(&mut held, 1), take_bottom(&mut held, 1));
    let chosen = marks.lane.map(|(col, _)| col);
    let chosen_style = if marks.warning.is_some() { theme.warning } else { theme.accent };
    let has_floor = grid.bottom() < layout.area.bottom() && layout.first.row + layout.visible.rows == scene.size.rows;
    if has_floor {
        (grid.left()..grid.right()).for_each(|x| canvas.put(x, grid.bottom(), '─', theme.border));
    }
    for nth in 0..=layout.visible.cols {
        let (col, x) = (layout.first.col + nth, grid.x + u16::from(nth) * layout.scale.pitch());
        let borders_chosen = chosen.is_some_and(|chosen| (chosen..=chosen + 1).contains(&col));
        (grid.top()..grid.bottom())
            .for_each(|y| canvas.put(x, y, '│', if borders_chosen { chosen_style } else { theme.border }));
        let is_last = nth == layout.visible.cols;
        if has_floor {
            canvas.put(
                x,
                grid.bottom(),
                if nth == 0 {
                    '╰'
                } else if is_last {
                    '╯'
                } else {
                    '┴'
                },
                theme.border,
            );
        }
        if is_last {
            break;
        }
        let over = |row: Rect| Rect { x: x + 1, width: layout.scale.cols, ..row };
        let is_hinted = marks.hinted_lane == Some(col);
        let number_style = if is_hinted {
            theme.cheer
        } else if chosen == Some(col) {
            chosen_style
        } else {
            theme.muted
        };
        if is_hinted {
            canvas.fill(over(numbers), number_style);
            canvas.centred(over(pointers), if layout.scale.cols >= 5 { "★ ★" } else { "★" }, theme.good);
        }
        canvas.centred(
            over(numbers),
            &format!("{:>1$}", col + 1, if layout.scale.cols == 2 { 2 } else { 1 }),
            number_style,
        );
        if chosen == Some(col) && !(is_hinted && layout.scale.cols < 5) {
            canvas.centred(over(pointers), if marks.warning.is_some() { "✗" } else { "▼" }, chosen_style);
        }
        canvas.hit(over(layout.header), Target::Cell(Pos::new(0, col)));
    }
    if let Some((col, tile)) = marks.lane.filter(|&(col, _)| layout.shows(layout.first.row.into(), col.into())) {
        let mut painter = Painter::new(held, layout.scale);
        let corner = (layout.corner(0.0, col.into()).0, 2 * i32::from(held.y) + layout.scale.top());
        painter.tile(corner, &Dressed::new(scene.art, scene.size, tile, theme), theme);
        painter.finish(canvas);
    }
}
