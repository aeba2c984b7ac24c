//! The order in which people solve a board: a line at a time, from the outside in.

use crate::engine::{Board, Direction, Pos, Size};

/// The unsolved part of a board: everything below and to the right of `corner`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub size: Size,
    pub corner: Pos,
}

/// The top row or the left column of a region.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OuterLine {
    pub region: Region,
    pub is_row: bool,
}

/// Whether the tile that belongs on a cell is there.
pub fn is_home(board: &Board, cell: Pos) -> bool {
    usize::from(board.kind(cell)) == board.size().index(cell) + 1
}

impl Region {
    pub fn whole(size: Size) -> Self {
        Self { size, corner: Pos::default() }
    }

    /// What is left of a board without the lines that are finished. It is 2×2 at the least.
    pub fn unsolved(board: &Board) -> Self {
        let mut region = Self::whole(board.size());
        while let Some(line) = region.finished_line(board) {
            region = line.rest();
        }
        region
    }

    pub fn extent(self) -> Size {
        Size::new(self.size.rows - self.corner.row, self.size.cols - self.corner.col)
    }

    pub fn contains(self, pos: Pos) -> bool {
        pos.row >= self.corner.row && pos.col >= self.corner.col
    }

    pub fn cells(self) -> impl Iterator<Item = Pos> {
        self.size.positions().filter(move |&pos| self.contains(pos))
    }

    /// The lines that can be solved by themselves: the last two tiles of one need three cells of depth.
    fn lines(self) -> impl Iterator<Item = OuterLine> {
        let Size { rows, cols } = self.extent();
        let depths = [(true, rows), (false, cols)].into_iter();
        depths.filter(|&(_, depth)| depth >= 3).map(move |(is_row, _)| OuterLine { region: self, is_row })
    }

    pub fn finished_line(self, board: &Board) -> Option<OuterLine> {
        self.lines().find(|line| line.is_finished(board))
    }

    /// The line that the method takes next: rows and columns in turn.
    pub fn next_line(self) -> Option<OuterLine> {
        let is_turn_of_row = self.corner.row <= self.corner.col;
        self.lines().min_by_key(|line| line.is_row != is_turn_of_row)
    }

    /// Whether only the last 2×3 or 3×2 is left, or less.
    pub fn is_ending(self) -> bool {
        self.extent().cells() <= 6
    }
}

impl OuterLine {
    /// The cell so far along the line, and so far into the region.
    pub fn at(self, along: u8, inward: u8) -> Pos {
        let (down, right) = if self.is_row { (inward, along) } else { (along, inward) };
        Pos::new(self.region.corner.row + down, self.region.corner.col + right)
    }

    pub fn length(self) -> u8 {
        if self.is_row { self.region.extent().cols } else { self.region.extent().rows }
    }

    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        (0..self.length()).map(move |along| self.at(along, 0))
    }

    pub fn is_finished(self, board: &Board) -> bool {
        self.cells().all(|cell| is_home(board, cell))
    }

    /// The way from its end to its start, and from within the region towards it.
    pub fn backwards_and_outwards(self) -> (Direction, Direction) {
        if self.is_row { (Direction::Left, Direction::Up) } else { (Direction::Up, Direction::Left) }
    }

    /// The region that it leaves.
    pub fn rest(self) -> Region {
        Region { corner: self.at(0, 1), ..self.region }
    }

    /// Such as `Row 1`.
    pub fn name(self) -> String {
        let Pos { row, col } = self.region.corner;
        if self.is_row { format!("Row {}", row + 1) } else { format!("Column {}", col + 1) }
    }
}
