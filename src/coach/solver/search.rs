//! What the searches have in common.

use crate::engine::{Board, Direction, Size};

/// The one size that has pattern tables.
pub const TABLE_SIZE: Size = Size::new(4, 4);

/// How an exact search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exact {
    pub moves: Option<Vec<Direction>>,
    /// No solution is shorter than this.
    pub at_least: usize,
    pub nodes: u64,
}

/// A board as the searches use it: the tile on each cell, numbered by the cell where it belongs.
/// The gap is thus the highest number.
pub fn homes(board: &Board) -> Vec<u16> {
    let gap = board.size().cells() as u16;
    board.cells().iter().map(|cell| cell.map_or(gap, |tile| tile.kind()) - 1).collect()
}

/// For each cell that the gap can be on, the cell whose tile would move in each direction.
pub fn sources(size: Size) -> Vec<[Option<u16>; 4]> {
    let source = |gap, direction: Direction| size.step(gap, direction.opposite()).map(|pos| size.index(pos) as u16);
    size.positions().map(|gap| Direction::ALL.map(|direction| source(gap, direction))).collect()
}
