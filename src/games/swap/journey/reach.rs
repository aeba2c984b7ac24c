//! Finds the goals of a level that no play could meet, from the shape of its board alone.
//!
//! Every doubt counts in the level's favour, so a level without a warning may still be impossible.

use super::{goals, layout};
use crate::engine::{Board, Direction, Floor, Goal, Obstacle, Piece, Pos, Setup, Tile};

/// The lengths of the row and of the column that run through a cell, as far as the nearest holes.
fn spans(board: &Board, pos: Pos) -> [usize; 2] {
    let cells_towards = |direction| {
        let cells = std::iter::successors(Some(pos), |&at| board.size().step(at, direction));
        cells.take_while(|&at| board.floor(at) != Floor::Hole).count()
    };
    [Direction::Left, Direction::Up].map(|way| (cells_towards(way) + cells_towards(way.opposite())).saturating_sub(1))
}

fn can_be_in_line(board: &Board, pos: Pos) -> bool {
    spans(board, pos).into_iter().any(|span| span >= 3)
}

fn can_be_in_or_beside_line(board: &Board, pos: Pos) -> bool {
    let neighbours = Direction::ALL.into_iter().filter_map(|direction| board.size().step(pos, direction));
    neighbours.chain([pos]).any(|at| can_be_in_line(board, at))
}

/// Returns whether a special tile is given, or has room to be made. Its burst crosses holes.
fn can_have_special_tile(board: &Board) -> bool {
    let has_room = |pos| {
        let [across, down] = spans(board, pos);
        across.max(down) >= 4 || across.min(down) >= 3
    };
    board.tiles().any(|(_, tile)| tile.power().is_some()) || board.size().positions().any(has_room)
}

/// Returns whether a cell has this obstacle, and no line can ever clear it.
fn is_stranded(obstacle: Obstacle, board: &Board, pos: Pos) -> bool {
    let piece = board[pos].and_then(Tile::piece);
    match obstacle {
        Obstacle::Frost => {
            // Crates, moss and cargo can leave a cell that is in no line.
            let has_pieces = board.tiles().any(|(_, tile)| tile.piece().is_some());
            board.floor(pos).layers() > 0 && !has_pieces && !can_be_in_line(board, pos)
        }
        Obstacle::Locks => board[pos].is_some_and(Tile::is_locked) && !can_be_in_line(board, pos),
        Obstacle::Crates => {
            matches!(piece, Some(Piece::Crate | Piece::StrongCrate)) && !can_be_in_or_beside_line(board, pos)
        }
        Obstacle::Moss => piece == Some(Piece::Moss) && !can_be_in_or_beside_line(board, pos),
        Obstacle::Cargo => {
            let mut way_down = (pos.row..board.size().rows).map(|row| Pos::new(row, pos.col));
            piece == Some(Piece::Cargo) && !way_down.any(|at| can_be_in_or_beside_line(board, at))
        }
    }
}

/// Returns a sentence for each goal of a level that is plainly out of reach.
pub fn unreachable_goals(setup: &Setup) -> Vec<String> {
    let Some(level) = setup.level() else { return Vec::new() };
    let Ok(board) = layout::read(&level.board) else { return Vec::new() };
    if can_have_special_tile(&board) {
        return Vec::new();
    }
    let warning = |&goal: &Goal| {
        let Goal::Clear(obstacle) = goal else { return None };
        let pos = board.size().positions().find(|&pos| is_stranded(obstacle, &board, pos))?;
        let name = goals::name(goal);
        let row = pos.row + 1;
        let col = pos.col + 1;
        Some(format!("This level cannot be won: '{name}' is out of reach of any line at row {row}, column {col}."))
    };
    level.goals.iter().filter_map(warning).collect()
}
