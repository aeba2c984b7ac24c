//! Where the board and its panes go.

use crate::engine::Size;
use crate::tui::board::{self, Art};
use crate::tui::canvas::{centre, take_bottom, take_left, take_right, take_top};
use ratatui::layout::{Margin, Rect};

const NARROWEST_SIDE: u16 = 28;
const WIDEST_SIDE: u16 = 42;
const NARROWEST_BOARD: u16 = 34;

/// The parts of the screen. One that is folded away is empty.
pub struct Areas {
    pub left: Rect,
    pub board: Rect,
    pub side: Rect,
    /// One row for the score and turn, when the side is folded away.
    pub strip: Rect,
    pub status: Rect,
    pub footer: Rect,
}

impl Areas {
    /// The side folds away only when the board would not fit beside it even at its smallest.
    pub fn new(mut area: Rect, art: Art, size: Size, ascii: bool) -> Self {
        let (footer, status) = (take_bottom(&mut area, 1), take_bottom(&mut area, 1));
        let room = Rect { width: area.width.saturating_sub(NARROWEST_SIDE), ..area };
        let needed = board::extent(art, size, room.inner(Margin::new(1, 1)), ascii).0 + 2;
        if needed.max(NARROWEST_BOARD) > room.width || area.height < 12 {
            let strip = take_top(&mut area, 1);
            return Self { left: Rect::default(), board: area, side: Rect::default(), strip, status, footer };
        }
        let board_width = (needed + needed / 8).max(48).min(room.width);
        let spare = area.width - board_width;
        let has_left = spare >= 2 * NARROWEST_SIDE;
        let side_width = WIDEST_SIDE.min(if has_left { spare / 2 } else { spare });
        let mut used = if has_left { centre(area, board_width + 2 * side_width, area.height) } else { area };
        let under = |row: Rect| Rect { x: used.x, width: used.width, ..row };
        let (status, footer) = (under(status), under(footer));
        let (left, side) =
            (take_left(&mut used, if has_left { side_width } else { 0 }), take_right(&mut used, side_width));
        Self { left, board: used, side, strip: Rect::default(), status, footer }
    }

    /// Shares the left column out between the board and the side.
    pub fn without_left(self) -> Self {
        let mut all = Rect {
            x: self.board.x - self.left.width,
            width: self.left.width + self.board.width + self.side.width,
            ..self.board
        };
        let side = take_right(&mut all, self.side.width + self.left.width / 2);
        Self { left: Rect::default(), board: all, side, ..self }
    }
}
