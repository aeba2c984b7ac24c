//! Finds the swaps that clear something, and deals boards that have at least one.

use super::{Pair, arcade};
use crate::engine::cascade::{self, would_line_up};
use crate::engine::{Board, Direction, Pos, Rng, Size};

/// Returns whether swapping two neighbours would clear anything.
pub fn clears(board: &Board, a: Pos, b: Pos) -> bool {
    let Some(first) = board[a] else { return false };
    let Some(second) = board[b] else { return false };
    if first.is_fixed() || second.is_fixed() {
        return false;
    }
    would_line_up(board, b, first.kind(), Some(a))
        || would_line_up(board, a, second.kind(), Some(b))
        || arcade::go_off_together(first, second)
}

pub fn clearing_swaps(board: &Board) -> Vec<Pair> {
    let mut swaps = Vec::new();
    for from in board.size().positions() {
        for direction in [Direction::Right, Direction::Down] {
            if board.size().step(from, direction).is_some_and(|to| clears(board, from, to)) {
                swaps.push(Pair { from, direction });
            }
        }
    }
    swaps
}

pub fn has_move(board: &Board) -> bool {
    let size = board.size();
    Pair::all(size).any(|pair| pair.cells(size).is_some_and(|(a, b)| clears(board, a, b)))
}

/// Returns whether no kind has three tiles on the board, so that no line can ever be made.
pub fn lacks_three_of_a_kind(board: &Board, types: u8) -> bool {
    board.size().cells() <= 2 * usize::from(types) && board.census().iter().all(|&count| count < 3)
}

/// Deals a full board with no line, and at least one swap that makes one.
pub fn fresh(size: Size, types: u8, rng: &mut Rng) -> Board {
    loop {
        let mut board = Board::empty(size);
        for pos in size.positions() {
            // At most two kinds are ruled out, one from above and one from the left.
            board[pos] = rng.pick(&cascade::quiet_tiles(&board, pos, types));
        }
        if has_move(&board) {
            return board;
        }
    }
}

/// Rearranges the same tiles so that there is a move, or deals new ones if that fails.
pub fn reshuffle(board: &mut Board, types: u8, rng: &mut Rng) {
    const TRIES: usize = 500;
    for _ in 0..TRIES {
        rng.shuffle(board.cells_mut());
        if cascade::lines(board).is_empty() && has_move(board) {
            return;
        }
    }
    *board = fresh(board.size(), types, rng);
}
