//! The sizes that a tile comes in.
//!
//! Heights are in pixels, two to a row, as half blocks can draw them. A pixel is then about square.

use ratatui::layout::Rect;

use super::{Art, Edge};
use crate::engine::Size;

const TALLEST: u16 = 16;
/// Tiles of at least this many rows have their labels drawn in pixels.
pub const LARGE: u16 = 5;

/// The columns and rows that a board needs to the left of its tiles and above them.
pub fn margins(art: Art, size: Size) -> (u16, u16) {
    match art.edge {
        Edge::Bare => (0, 0),
        // A row for the held tile, and one for the column numbers.
        Edge::Lanes => (0, 2 + u16::from(art.has_tray)),
        Edge::Rulers => (if size.rows < 10 { 1 } else { 2 }, 1),
    }
}

/// The size of a tile, and its spacing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    /// The rows from one tile to the next.
    pub rows: u16,
    /// The columns of a tile.
    pub cols: u16,
    /// The columns between two tiles.
    pub gap: u16,
    /// Without half blocks, tiles start and end on whole rows.
    pub whole_rows: bool,
}

impl Scale {
    /// A tile that is about square.
    pub fn square(rows: u16, ascii: bool) -> Self {
        let cols = match rows {
            1 => 3,
            2 => 5,
            3 => 7,
            _ => 2 * rows - 1,
        };
        Self { rows, cols, gap: 1, whole_rows: ascii || rows == 1 }
    }

    /// Returns the scales that a board may use, from the largest to the smallest.
    fn candidates(art: Art, size: Size, ascii: bool) -> impl Iterator<Item = Scale> {
        let is_numbered = art.home.is_some();
        // Two characters sit in the middle only of an even width.
        let has_two_digits = is_numbered && (11..=100).contains(&size.cells());
        let square = (2..=TALLEST).rev().flat_map(move |rows| {
            let scale = Self::square(rows, ascii);
            let [roomy, tight] = if has_two_digits && (rows < LARGE || ascii) {
                [2 * rows; 2]
            } else if has_two_digits {
                [2 * rows + 1, 2 * rows - 1]
            } else if rows <= 3 {
                [scale.cols, 5]
            } else {
                [scale.cols; 2]
            };
            [Self { cols: roomy, ..scale }, Self { cols: tight, ..scale }]
        });
        let small = Self::square(1, ascii);
        let tightest = if art.edge == Edge::Lanes {
            Self { cols: 2, ..small }
        } else if is_numbered {
            small
        } else {
            Self { gap: 0, ..small }
        };
        let roomy = has_two_digits.then_some(Self { cols: 4, ..small });
        let narrow = Self { cols: 3, ..Self::square(2, ascii) };
        square.chain([narrow]).chain(roomy).chain([small, tightest])
    }

    /// The largest scale at which the whole board fits. If it has to scroll, tiles are one row high.
    pub fn fitting(art: Art, size: Size, area: Rect, ascii: bool) -> Self {
        let fits = |scale: &Scale| {
            let (cols, rows) = scale.extent(art, size);
            // Small tiles cannot spare the rows: the next size down is much harder to read.
            let trim = if scale.rows > 3 { scale.trim_rows(art) } else { 0 };
            cols <= area.width && (rows + trim <= area.height || scale.rows == 1)
        };
        let tightest = || Self::candidates(art, size, ascii).last().unwrap_or(Self::square(1, ascii));
        Self::candidates(art, size, ascii).find(fits).unwrap_or_else(tightest)
    }

    /// The columns from one tile to the next.
    pub fn pitch(self) -> u16 {
        self.cols + self.gap
    }

    /// The columns and rows of a whole board, with its outer gaps.
    pub fn extent(self, art: Art, size: Size) -> (u16, u16) {
        let (left, top) = margins(art, size);
        (left + u16::from(size.cols) * self.pitch() + self.gap, top + self.height(size.rows.into()))
    }

    /// The rows above a board's extent that it uses if it has them.
    pub fn headroom(self, art: Art) -> u16 {
        match art.edge {
            // The held tile at its full size.
            Edge::Lanes => self.height(1) - 1,
            // The cursor's frame on the top row.
            Edge::Rulers => u16::from(self.has_half_rows() && self.top() == 0),
            Edge::Bare => 0,
        }
    }

    /// All the rows beyond its extent that a board needs to look its best: its headroom, and the floor of its lanes.
    pub fn trim_rows(self, art: Art) -> u16 {
        self.headroom(art) + u16::from(art.edge == Edge::Lanes)
    }

    /// The rows that so many tiles take, one above the other.
    pub fn height(self, tiles: u16) -> u16 {
        let overhangs = self.top() + self.face() + self.lip() > 2 * i32::from(self.rows);
        tiles * self.rows + u16::from(overhangs)
    }

    /// How far down its rows a tile starts, chosen so that the label has a whole row to itself.
    pub fn top(self) -> i32 {
        self.label_offset() % 2
    }

    /// The height of a tile's face, in pixels.
    pub fn face(self) -> i32 {
        let pixels = 2 * i32::from(self.rows);
        if self.rows == 1 {
            pixels
        } else if self.is_flush() {
            pixels - 1
        } else {
            pixels - 2
        }
    }

    /// Whether tiles are too small for a gap below them, so that only their lip keeps them apart.
    pub fn is_flush(self) -> bool {
        !self.whole_rows && self.rows <= 3
    }

    /// The height of a tile's darker lower edge, in pixels.
    pub fn lip(self) -> i32 {
        (!self.whole_rows).into()
    }

    /// How many pixels down the face the label is.
    pub fn label_offset(self) -> i32 {
        if self.whole_rows { (self.face() - 2) / 4 * 2 } else { (self.face() - 1) / 2 }
    }

    /// Rounds a height on the screen to the nearest that this scale can draw.
    pub fn snap(self, pixels: f32) -> i32 {
        if self.whole_rows { (pixels / 2.0).round() as i32 * 2 } else { pixels.round() as i32 }
    }

    /// Whether a tile has the room for cut corners to look meant.
    pub fn has_shapes(self) -> bool {
        self.has_half_rows() && self.rows >= LARGE
    }

    pub fn has_half_rows(self) -> bool {
        !self.whole_rows
    }
}
