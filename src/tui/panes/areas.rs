//! Where the board and its panes go.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use crate::engine::Size;
use crate::tui::board::{self, Art, Scale};

const NARROWEST_SIDE: u16 = 28;
const WIDEST_SIDE: u16 = 54;
/// Two side columns need this much each, or one wide one serves better.
const NARROWEST_OF_TWO: u16 = 36;
const NARROWEST_BOARD: u16 = 34;
/// Two boards and the side between them fill 80 columns.
const NARROWEST_OF_A_PAIR: u16 = 27;
const NARROWEST_MIDDLE: u16 = 26;

/// The parts of the screen. One that is folded away is empty.
pub struct Areas {
    pub left: Rect,
    pub board: Rect,
    pub side: Rect,
    /// A second board, to the right of the side.
    pub other: Rect,
    /// One row for the score and turn, when the side is folded away.
    pub strip: Rect,
    pub status: Rect,
    pub footer: Rect,
}

/// Splits a screen into its content, the status row and the footer.
fn above_two_rows(screen: Rect) -> [Rect; 3] {
    Layout::vertical([Fill(1), Length(1), Length(1)]).areas(screen)
}

impl Areas {
    /// Lays out one board. The side folds away only when the board would not fit beside it even at its smallest.
    pub fn new(screen: Rect, art: Art, size: Size, ascii: bool) -> Self {
        let [area, status, footer] = above_two_rows(screen);
        let room = Rect { width: area.width.saturating_sub(NARROWEST_SIDE), ..area };
        let needed = board::extent(art, size, room.inner(Margin::new(1, 1)), ascii).0 + 2;
        if needed.max(NARROWEST_BOARD) > room.width || area.height < 12 {
            let [strip, board] = Layout::vertical([Length(1), Fill(1)]).areas(area);
            return Self { left: Rect::ZERO, board, side: Rect::ZERO, other: Rect::ZERO, strip, status, footer };
        }
        let board_width = (needed + 2).max(48).min(room.width);
        let spare = area.width - board_width;
        let has_left = spare >= 2 * NARROWEST_OF_TWO;
        let side_width = WIDEST_SIDE.min(if has_left { spare / 2 } else { spare });
        let used = if has_left { area.centered_horizontally(Length(board_width + 2 * side_width)) } else { area };
        let under = |row: Rect| Rect { x: used.x, width: used.width, ..row };
        let status = under(status);
        let footer = under(footer);
        let left_width = if has_left { side_width } else { 0 };
        let [left, board, side] = Layout::horizontal([Length(left_width), Fill(1), Length(side_width)]).areas(used);
        Self { left, board, side, other: Rect::ZERO, strip: Rect::ZERO, status, footer }
    }

    /// Two boards of one size with the side between them, if they fit with tiles of at least `tile_rows`.
    fn side_between(screen: Rect, art: Art, size: Size, ascii: bool, tile_rows: u16) -> Option<Self> {
        let [area, status, footer] = above_two_rows(screen);
        let least_side = NARROWEST_MIDDLE.max(area.width / 5);
        let room = Rect { width: area.width.saturating_sub(least_side) / 2, ..area };
        let scale = Scale::fitting(art, size, room.inner(Margin::new(1, 1)), ascii);
        let needed = (scale.extent(art, size).0 + 2).max(NARROWEST_OF_A_PAIR);
        if needed > room.width || scale.rows < tile_rows || area.height < 12 {
            return None;
        }
        let board_width = (needed + 2).min(room.width);
        let side_width = WIDEST_SIDE.min(area.width - 2 * board_width);
        let used = area.centered_horizontally(Length(2 * board_width + side_width));
        let [board, side, other] = Layout::horizontal([Length(board_width), Length(side_width), Fill(1)]).areas(used);
        let under = |row: Rect| Rect { x: used.x, width: used.width, ..row };
        Some(Self {
            left: Rect::ZERO,
            board,
            side,
            other,
            strip: Rect::ZERO,
            status: under(status),
            footer: under(footer),
        })
    }

    /// Lays out a match, which always shows both boards.
    pub fn for_match(screen: Rect, art: Art, size: Size, ascii: bool) -> Self {
        Self::side_between(screen, art, size, ascii, 1).unwrap_or_else(|| {
            let [strip, area, status, footer] =
                Layout::vertical([Length(1), Fill(1), Length(1), Length(1)]).areas(screen);
            let [board, other] = Layout::horizontal([Length(area.width / 2), Fill(1)]).areas(area);
            Self { left: Rect::ZERO, board, side: Rect::ZERO, other, strip, status, footer }
        })
    }

    /// Lays out a race. The ghost's board is shown only if the player's own stays easy to read.
    pub fn for_race(screen: Rect, art: Art, size: Size, ascii: bool) -> Self {
        Self::side_between(screen, art, size, ascii, 2).unwrap_or_else(|| Self::new(screen, art, size, ascii))
    }

    /// Shares the left column out between the board and the side.
    pub fn without_left(self) -> Self {
        if self.left.is_empty() {
            return self;
        }
        let side_width = self.side.width + self.left.width / 2;
        let [board, side] = Layout::horizontal([Fill(1), Length(side_width)]).areas(self.left.union(self.side));
        Self { left: Rect::ZERO, board, side, ..self }
    }
}
