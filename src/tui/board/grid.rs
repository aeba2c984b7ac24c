//! Where each cell of a board goes, and which cells are in view.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::scale::margins;
use super::{Art, Edge, Scale};
use crate::engine::{Direction, Pos, Size};

/// Cells kept in view beyond the focus, so that the player sees where the cursor is going.
const LOOK_AHEAD: u8 = 2;
const PAN_STEP: i8 = 4;

/// The first cell in view of a board that is too large for its pane.
#[derive(Clone, Copy, Debug, Default)]
pub struct Viewport {
    first: Pos,
    /// The focus and the size of the view when the view last followed.
    /// The view follows the focus only when that moves, so that the mouse can look elsewhere.
    followed: Option<(Pos, Size)>,
}

impl Viewport {
    pub fn pan(&mut self, direction: Direction) {
        let (down, right) = direction.offset();
        self.first.row = self.first.row.saturating_add_signed(down * PAN_STEP);
        self.first.col = self.first.col.saturating_add_signed(right * PAN_STEP);
    }

    fn follow(&mut self, focus: Option<Pos>, size: Size, visible: Size) {
        if let Some(focus) = focus
            && self.followed != Some((focus, visible))
        {
            let track = |first: u8, focus: u8, visible: u8| {
                let margin = LOOK_AHEAD.min((visible - 1) / 2);
                first.min(focus.saturating_sub(margin)).max((focus + margin + 1).saturating_sub(visible))
            };
            self.first.row = track(self.first.row, focus.row, visible.rows);
            self.first.col = track(self.first.col, focus.col, visible.cols);
            self.followed = Some((focus, visible));
        }
        self.first.row = self.first.row.min(size.rows - visible.rows);
        self.first.col = self.first.col.min(size.cols - visible.cols);
    }
}

/// The layout of one board in one frame.
pub struct Grid {
    pub scale: Scale,
    /// The cells in view, with the gaps around them.
    pub cells: Rect,
    /// Where tiles and their frames may be painted.
    pub clip: Rect,
    /// The rows above the cells, for the column numbers, and whatever else the edge needs.
    pub header: Rect,
    /// The columns to the left of the cells, for the row numbers.
    pub gutter: Rect,
    /// All the room that the board was offered.
    pub area: Rect,
    /// The top left cell in view.
    pub first: Pos,
    /// How many rows and columns are in view.
    pub visible: Size,
    pub size: Size,
}

impl Grid {
    pub fn new(art: Art, size: Size, area: Rect, ascii: bool, viewport: &mut Viewport, focus: Option<Pos>) -> Self {
        let scale = Scale::fitting(art, size, area, ascii);
        let (gutter_cols, header_rows) = margins(art, size);
        let count = |room: u16, pitch: u16, most: u8| (room / pitch).clamp(1, most.into()) as u8;
        let visible = Size::new(
            count(area.height.saturating_sub(header_rows), scale.rows, size.rows),
            count(area.width.saturating_sub(scale.gap + gutter_cols), scale.pitch(), size.cols),
        );
        viewport.follow(focus, size, visible);
        let (cols, rows) = scale.extent(art, visible);
        let wanted_rows = scale.headroom(art);
        let extra_rows = if rows + wanted_rows <= area.height { wanted_rows } else { 0 };
        // An odd row to spare goes below, where lanes have their floor.
        let above = area.height.saturating_sub(rows + extra_rows) / 2;
        let whole = Rect { y: area.y + above, height: rows + extra_rows, ..area.centered_horizontally(Length(cols)) };
        let whole = whole.intersection(area);
        let [header, below] = Layout::vertical([Length(header_rows + extra_rows), Fill(1)]).areas(whole);
        let [gutter, cells] = Layout::horizontal([Length(gutter_cols), Fill(1)]).areas(below);
        // A frame reaches one pixel beyond its tile.
        let has_frames = art.edge != Edge::Lanes && scale.has_half_rows();
        let clip = if has_frames { cells.outer(Margin::new(0, 1)).intersection(area) } else { cells };
        Self { scale, cells, clip, header, gutter, area, first: viewport.first, visible, size }
    }

    /// The part of `row` that lies over the tiles of a column.
    pub fn over_column(&self, col: u8, row: Rect) -> Rect {
        let (x, _) = self.corner(0.0, col.into());
        Rect { x: x as u16, width: self.scale.cols, ..row }.intersection(row)
    }

    pub fn visible_columns(&self) -> std::ops::Range<u8> {
        self.first.col..self.first.col + self.visible.cols
    }

    /// Whether any part of a tile at this place is in view.
    pub fn shows(&self, row: f32, col: f32) -> bool {
        let within = |at: f32, first: u8, count: u8| at > f32::from(first) - 1.0 && at < f32::from(first + count);
        within(row, self.first.row, self.visible.rows) && within(col, self.first.col, self.visible.cols)
    }

    /// The top left of a tile's face: a column of the screen, and a height in pixels.
    pub fn corner(&self, row: f32, col: f32) -> (i32, i32) {
        let x = f32::from(self.cells.x + self.scale.gap)
            + (col - f32::from(self.first.col)) * f32::from(self.scale.pitch());
        let y = 2.0 * (f32::from(self.cells.y) + (row - f32::from(self.first.row)) * f32::from(self.scale.rows));
        (x.round() as i32, self.scale.snap(y) + self.scale.top())
    }

    /// The column and row of the screen where a tile's label is.
    pub fn label_position(&self, row: f32, col: f32) -> (i32, i32) {
        let (x, y) = self.corner(row, col);
        (x + i32::from(self.scale.cols / 2), (y + self.scale.label_offset()).div_euclid(2))
    }

    /// The part of the screen that counts as a cell for the mouse.
    pub fn cell(&self, pos: Pos) -> Rect {
        let (x, y) = self.corner(pos.row.into(), pos.col.into());
        Rect::new(x.max(0) as u16, (y / 2).max(0) as u16, self.scale.pitch(), self.scale.height(1))
            .intersection(self.cells)
    }

    /// Returns how many rows or columns are out of view on one side.
    pub fn hidden_towards(&self, direction: Direction) -> u8 {
        match direction {
            Direction::Up => self.first.row,
            Direction::Down => self.size.rows - self.first.row - self.visible.rows,
            Direction::Left => self.first.col,
            Direction::Right => self.size.cols - self.first.col - self.visible.cols,
        }
    }
}
