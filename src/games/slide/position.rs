//! A Slide position: where its tiles belong, whether it can be solved, how one is dealt, and the order in which people
//! solve it, a line at a time from the outside in.

use crate::engine::{Board, Direction, Pos, Rng, Size, Tile};

/// Returns the cell where a tile belongs.
pub fn home(size: Size, tile: Tile) -> Pos {
    size.pos(usize::from(tile.kind()) - 1)
}

pub fn gap(board: &Board) -> Pos {
    let index = board.cells().iter().position(Option::is_none).unwrap_or(0);
    board.size().pos(index)
}

/// Returns whether the goal can be reached. Each move swaps the gap with a tile and moves it one step, so the parities
/// of the permutation and of the gap's distance from home have to agree.
pub(super) fn is_solvable(board: &Board) -> bool {
    let size = board.size();
    let last = size.cells() - 1;
    let mut homes: Vec<usize> =
        board.cells().iter().map(|cell| cell.map_or(last, |tile| usize::from(tile.kind()) - 1)).collect();
    let mut swaps = 0;
    for index in 0..homes.len() {
        while homes[index] != index {
            let target = homes[index];
            homes.swap(index, target);
            swaps += 1;
        }
    }
    swaps % 2 == usize::from(gap(board).distance(size.pos(last))) % 2
}

pub(super) fn count_misplaced(board: &Board) -> usize {
    board.tiles().filter(|&(pos, tile)| home(board.size(), tile) != pos).count()
}

/// Deals a board, uniformly from the solvable positions other than the goal.
pub(super) fn shuffled(size: Size, rng: &mut Rng) -> Board {
    let mut board = Board::from_kinds(size, 1..size.cells() as u16);
    loop {
        rng.shuffle(board.cells_mut());
        if is_solvable(&board) && count_misplaced(&board) > 0 {
            return board;
        }
    }
}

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

/// Returns whether the tile that belongs on a cell is there.
pub fn is_home(board: &Board, cell: Pos) -> bool {
    usize::from(board.kind(cell)) == board.size().index(cell) + 1
}

impl Region {
    pub fn whole(size: Size) -> Self {
        Self { size, corner: Pos::default() }
    }

    /// Returns what is left of a board without its finished lines, which is at least 2×2.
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

    /// Returns the outer lines that can be solved by themselves. The last two tiles of a line need three cells of
    /// depth.
    fn lines(self) -> impl Iterator<Item = OuterLine> {
        let Size { rows, cols } = self.extent();
        let row = (rows >= 3).then_some(OuterLine { region: self, is_row: true });
        let column = (cols >= 3).then_some(OuterLine { region: self, is_row: false });
        row.into_iter().chain(column)
    }

    pub fn finished_line(self, board: &Board) -> Option<OuterLine> {
        self.lines().find(|line| line.is_finished(board))
    }

    /// Returns the line that the method takes next: rows and columns in turn.
    pub fn next_line(self) -> Option<OuterLine> {
        let is_turn_of_row = self.corner.row <= self.corner.col;
        self.lines().min_by_key(|line| line.is_row != is_turn_of_row)
    }

    /// Returns whether only the last 2×3 or 3×2 is left, or less.
    pub fn is_ending(self) -> bool {
        self.extent().cells() <= 6
    }
}

impl OuterLine {
    /// Returns the cell `along` steps from the start of the line and `inward` steps into the region.
    pub fn at(self, along: u8, inward: u8) -> Pos {
        let Pos { row, col } = self.region.corner;
        if self.is_row { Pos::new(row + inward, col + along) } else { Pos::new(row + along, col + inward) }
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

    /// Returns the direction from the line's end to its start, and the direction from within the region to the line.
    pub fn backwards_and_outwards(self) -> (Direction, Direction) {
        if self.is_row { (Direction::Left, Direction::Up) } else { (Direction::Up, Direction::Left) }
    }

    /// Returns the region without this line.
    pub fn rest(self) -> Region {
        Region { corner: self.at(0, 1), ..self.region }
    }

    /// Returns a name such as `Row 1`.
    pub fn name(self) -> String {
        let Pos { row, col } = self.region.corner;
        if self.is_row { format!("Row {}", row + 1) } else { format!("Column {}", col + 1) }
    }
}
