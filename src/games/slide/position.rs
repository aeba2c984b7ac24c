//! A Slide position: where its tiles belong, whether it can be solved, and how one is dealt.

use crate::engine::{Board, Pos, Rng, Size, Tile};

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
