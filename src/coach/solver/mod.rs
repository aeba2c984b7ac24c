//! The Slide solver: optimal where that is within reach, and short everywhere else. Read [`solve`] first.
//!
//! - `manhattan` is the exact search for any size, and `fifteen` the fast one for 4×4, on `packed` positions and the
//!   tables of `patterns`, which `cache` keeps.
//! - `reduce` solves any board a line at a time: `stage` plans the work, and `beam` searches each stage.
//! - `guided` finishes the last 5×5 in one go, on a `frame`, led by the network in `estimate`.

mod beam;
mod cache;
pub mod estimate;
mod fifteen;
pub mod frame;
pub mod guided;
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
pub use reduce::fewest_for_line;

use crate::coach::{JobHandle, Limit};
use crate::engine::{Board, Direction, Size};

/// The one size that has pattern tables.
pub const TABLE_SIZE: Size = Size::new(4, 4);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The way each tile goes.
    pub moves: Vec<Direction>,
    /// Whether the solution is proven to be the shortest.
    pub optimal: bool,
    /// The positions that the exact search generated.
    pub nodes: u64,
}

/// How an exact search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExactResult {
    /// A shortest solution, or `None` if the search gave up.
    pub moves: Option<Vec<Direction>>,
    /// No solution is shorter than this.
    pub at_least: usize,
    pub nodes: u64,
}

/// Solves a solvable board. However early the limit is reached, the result is a valid solution.
pub fn solve(board: &Board, tables: Option<&Tables>, limit: Limit) -> Solution {
    let exact = search_exactly(board, tables, limit);
    let moves = exact.moves.unwrap_or_else(|| reduce::solve(board, limit));
    Solution { optimal: moves.len() == exact.at_least, moves, nodes: exact.nodes }
}

/// Runs the exact search that suits the board, for a share of the time that suits its chances.
fn search_exactly(board: &Board, tables: Option<&Tables>, limit: Limit) -> ExactResult {
    let size = board.size();
    if let Some(tables) = tables
        && size == TABLE_SIZE
    {
        fifteen::solve(board, tables, limit.share(0.8))
    } else if size.cells() <= 9 {
        // The hardest 3×3 takes about a millisecond, so no limit need cut it short.
        manhattan::solve(board, Limit::new(Limit::LONGEST, &JobHandle::default()))
    } else if size.cells() <= 12 {
        manhattan::solve(board, limit.share(0.85))
    } else {
        // A larger board is within reach of Manhattan distance only when it is nearly solved.
        manhattan::solve(board, limit.share(0.04))
    }
}

/// Returns a board as the searches use it: the tile on each cell, numbered by the cell where it belongs.
/// The gap is thus the highest number.
pub fn homes(board: &Board) -> Vec<u16> {
    let gap = board.size().cells() as u16;
    board.cells().iter().map(|cell| cell.map_or(gap, |tile| tile.kind()) - 1).collect()
}

/// Returns, for each cell that the gap can be on, the cell whose tile would move in each direction.
fn sources(size: Size) -> Vec<[Option<u16>; 4]> {
    let source = |gap, direction: Direction| size.step(gap, direction.opposite()).map(|pos| size.index(pos) as u16);
    size.positions().map(|gap| Direction::ALL.map(|direction| source(gap, direction))).collect()
}
