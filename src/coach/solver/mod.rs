//! The Slide solver: optimal where that is within reach, and short everywhere else.

mod beam;
mod cache;
mod fifteen;
mod manhattan;
mod packed;
mod patterns;
mod reduce;
mod stage;
#[cfg(test)]
mod tests;

pub use cache::TableCache;
pub use manhattan::solve as solve_by_manhattan;
pub use patterns::Tables;

use super::{Limit, Progress};
use crate::engine::{Board, Direction, Size};

/// The one size that has pattern tables.
pub const TABLE_SIZE: Size = Size::new(4, 4);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The way each tile goes.
    pub moves: Vec<Direction>,
    /// Proven to be the shortest.
    pub optimal: bool,
    /// The positions that the exact search generated.
    pub nodes: u64,
}

/// How an exact search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exact {
    pub moves: Option<Vec<Direction>>,
    /// No solution is shorter than this.
    pub at_least: usize,
    pub nodes: u64,
}

/// Solves a solvable board. However early the limit is reached, the result is a valid solution.
pub fn solve(board: &Board, tables: Option<&Tables>, limit: Limit) -> Solution {
    let exact = match tables {
        Some(tables) if board.size() == TABLE_SIZE => fifteen::solve(board, tables, limit.share(0.85)),
        // The hardest 3×3 takes about a millisecond, so no limit need cut it short.
        _ if board.size().cells() <= 9 => manhattan::solve(board, Limit::new(Limit::LONGEST, &Progress::default())),
        // Small boards are within reach of Manhattan distance; larger ones only when they are nearly solved.
        _ if board.size().cells() <= 12 => manhattan::solve(board, limit.share(0.85)),
        _ => manhattan::solve(board, limit.share(0.04)),
    };
    let moves = exact.moves.unwrap_or_else(|| reduce::solve(board, limit));
    Solution { optimal: moves.len() == exact.at_least, moves, nodes: exact.nodes }
}

/// A board as the searches use it: the tile on each cell, numbered by the cell where it belongs.
/// The gap is thus the highest number.
fn homes(board: &Board) -> Vec<u16> {
    let gap = board.size().cells() as u16;
    board.cells().iter().map(|cell| cell.map_or(gap, |tile| tile.kind()) - 1).collect()
}

/// For each cell that the gap can be on, the cell whose tile would move in each direction.
fn sources(size: Size) -> Vec<[Option<u16>; 4]> {
    let source = |gap, direction: Direction| size.step(gap, direction.opposite()).map(|pos| size.index(pos) as u16);
    size.positions().map(|gap| Direction::ALL.map(|direction| source(gap, direction))).collect()
}
