//! Chooses the search that suits a board.

use super::{TABLE_SIZE, Tables, fifteen, manhattan, reduce};
use crate::coach::{JobHandle, Limit};
use crate::engine::{Board, Direction};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The way each tile goes.
    pub moves: Vec<Direction>,
    /// Proven to be the shortest.
    pub optimal: bool,
    /// The positions that the exact search generated.
    pub nodes: u64,
}

/// Solves a solvable board. However early the limit is reached, the result is a valid solution.
pub fn solve(board: &Board, tables: Option<&Tables>, limit: Limit) -> Solution {
    let exact = match tables {
        Some(tables) if board.size() == TABLE_SIZE => fifteen::solve(board, tables, limit.share(0.8)),
        // The hardest 3×3 takes about a millisecond, so no limit need cut it short.
        _ if board.size().cells() <= 9 => manhattan::solve(board, Limit::new(Limit::LONGEST, &JobHandle::default())),
        // Small boards are within reach of Manhattan distance; larger ones only when they are nearly solved.
        _ if board.size().cells() <= 12 => manhattan::solve(board, limit.share(0.85)),
        _ => manhattan::solve(board, limit.share(0.04)),
    };
    let moves = exact.moves.unwrap_or_else(|| reduce::solve(board, limit));
    Solution { optimal: moves.len() == exact.at_least, moves, nodes: exact.nodes }
}
