//! Where the board and its panes go.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{self, Layout, Margin, Rect};

use crate::engine::Size;
use crate::tui::board::{Art, Scale};

const NARROWEST_SIDE: u16 = 28;
const WIDEST_SIDE: u16 = 32;
/// A board's frame and the side together are as wide as the footer needs.
const USUAL_FRAME: u16 = 52;
const NARROWEST_FRAME: u16 = 33;
/// The rows that the side needs for all its panes, and the least at which it is shown.
const USUAL_HEIGHT: u16 = 22;
const LOWEST_SIDE: u16 = 12;
/// Two boards and the side between them fill 80 columns.
const NARROWEST_OF_A_PAIR: u16 = 27;
const NARROWEST_MIDDLE: u16 = 26;

/// The parts of the screen. One that is folded away is empty.
#[derive(Default)]
pub struct Areas {
    pub board: Rect,
    pub side: Rect,
    /// A second board, to the right of the side.
    pub other: Rect,
    /// One row for the score and turn, when the side is folded away.
    pub strip: Rect,
    /// The room for messages, which is kept free when there are none.
    pub status: Rect,
    pub footer: Rect,
}

/// A message gets a second row where the screen is too narrow for a sentence, or has rows to spare.
fn status_rows(screen: Rect) -> u16 {
    if screen.height >= 30 || (screen.width < 60 && screen.height >= 15) { 2 } else { 1 }
}

/// Splits a screen into its content, the status rows and the footer.
fn split_rows(screen: Rect) -> [Rect; 3] {
    Layout::vertical([Fill(1), Length(status_rows(screen)), Length(1)]).areas(screen)
}

/// The frame around the largest board that fits `room`, or else around the smallest.
fn frame_size(art: Art, size: Size, room: Rect, ascii: bool) -> layout::Size {
    let scale = Scale::fitting(art, size, room.inner(Margin::new(1, 1)), ascii);
    let (cols, rows) = scale.extent(art, size);
    layout::Size::new(cols + 2, rows + scale.trim_rows(art) + 2)
}

impl Areas {
    /// Lays out one board. The side folds away only when the board would not fit beside it even at its smallest.
    pub fn new(screen: Rect, art: Art, size: Size, ascii: bool) -> Self {
        Self::around_board(screen, art, size, ascii, false)
    }

    /// Lays out a race. The player's board keeps its size, and the other is shown if it fits in what is left.
    pub fn for_race(screen: Rect, art: Art, size: Size, ascii: bool) -> Self {
        Self::around_board(screen, art, size, ascii, true)
    }

    fn around_board(screen: Rect, art: Art, size: Size, ascii: bool, wants_other: bool) -> Self {
        let [area, status, footer] = split_rows(screen);
        let room = Rect { width: area.width.saturating_sub(NARROWEST_SIDE), ..area };
        let frame = frame_size(art, size, room, ascii);
        let least_width = frame.width.max(NARROWEST_FRAME);
        if least_width > room.width || area.height < LOWEST_SIDE {
            let [strip, board] = Layout::vertical([Length(1), Fill(1)]).areas(area);
            return Self { board, strip, status, footer, ..Self::default() };
        }
        let height = frame.height.max(USUAL_HEIGHT).min(area.height);
        let left_over = Rect { width: room.width - least_width, height, ..room };
        let other = frame_size(art, size, left_over, ascii);
        let other = if wants_other && other.width <= left_over.width { other } else { layout::Size::ZERO };
        let widest = (frame.width + 2).max(USUAL_FRAME).min(room.width - other.width);
        // The margins to the left and the right of the tiles are equal.
        let board_width = widest - (widest - frame.width) % 2;
        let side_width = WIDEST_SIDE.min(area.width - board_width - other.width);
        let beside = side_width + other.width;

        // The board is in the middle if the rest then fits beside it. If not, they are centred together.
        let margin = if board_width + 2 * beside <= area.width { beside } else { 0 };
        let page = screen.centered(Length(margin + board_width + beside), Length(height + status.height + 1));
        let [_, page] = Layout::horizontal([Length(margin), Fill(1)]).areas(page);
        let [area, status, footer] = Layout::vertical([Fill(1), Length(status.height), Length(1)]).areas(page);
        let [board, side, rest] = Layout::horizontal([Length(board_width), Length(side_width), Fill(1)]).areas(area);
        let other = Rect { height: other.height.min(height), ..rest };
        Self { board, side, other, status, footer, ..Self::default() }
    }

    /// Lays out a match, which always shows both boards: with the side between them, if they fit so.
    pub fn for_match(screen: Rect, art: Art, size: Size, ascii: bool) -> Self {
        let [area, status, footer] = split_rows(screen);
        let least_side = NARROWEST_MIDDLE.max(area.width / 5);
        let room = Rect { width: area.width.saturating_sub(least_side) / 2, ..area };
        let frame = frame_size(art, size, room, ascii);
        let needed = frame.width.max(NARROWEST_OF_A_PAIR);
        if needed > room.width || area.height < LOWEST_SIDE {
            let [strip, area] = Layout::vertical([Length(1), Fill(1)]).areas(area);
            let [board, other] = Layout::horizontal([Length(area.width / 2), Fill(1)]).areas(area);
            return Self { board, other, strip, status, footer, ..Self::default() };
        }
        let board_width = (needed + 2).min(room.width);
        let side_width = WIDEST_SIDE.min(area.width - 2 * board_width);
        let height = frame.height.max(USUAL_HEIGHT).min(area.height);
        let page = screen.centered(Length(2 * board_width + side_width), Length(height + status.height + 1));
        let [area, status, footer] = Layout::vertical([Fill(1), Length(status.height), Length(1)]).areas(page);
        let [board, side, other] = Layout::horizontal([Length(board_width), Length(side_width), Fill(1)]).areas(area);
        Self { board, side, other, status, footer, ..Self::default() }
    }
}
