//! What a step of a cascade does to the obstacles, and what moss does by itself.
//!
//! Seeds and records depend on every number here. Other numbers would be another mode.

use crate::engine::cascade::{Cells, Clearing, Line};
use crate::engine::{Board, Direction, Floor, Piece, Points, Pos, Rng, Tile};

const HIT_POINTS: Points = 20;
const CARGO_POINTS: Points = 200;

fn piece_at(board: &Board, pos: Pos) -> Option<Piece> {
    board[pos].and_then(Tile::piece)
}

fn neighbours(board: &Board, pos: Pos) -> impl Iterator<Item = Pos> {
    Direction::ALL.into_iter().filter_map(move |direction| board.size().step(pos, direction))
}

/// Returns the cargo that lies on the lowest cell of its column.
pub fn landed_cargo(board: &Board) -> impl Iterator<Item = Pos> {
    let lowest =
        |col| (0..board.size().rows).rev().map(|row| Pos::new(row, col)).find(|&pos| board.floor(pos) != Floor::Hole);
    (0..board.size().cols).filter_map(lowest).filter(|&pos| piece_at(board, pos) == Some(Piece::Cargo))
}

/// Adds the obstacles to what the lines and special tiles of one step clear. Returns `None` if nothing is cleared and
/// no cargo has landed.
pub fn hit_obstacles(board: &Board, lines: &[Line], clearing: Option<Clearing>) -> Option<Clearing> {
    if clearing.is_none() && landed_cargo(board).next().is_none() {
        return None;
    }
    let Clearing { cells, mut points, mut forged } = clearing.unwrap_or_default();
    let mut cells: Cells = cells.iter().filter(|&pos| piece_at(board, pos) != Some(Piece::Cargo)).collect();
    for pos in lines.iter().flat_map(|line| line.cells()).flat_map(|pos| neighbours(board, pos)) {
        if piece_at(board, pos).is_some_and(|piece| piece != Piece::Cargo) && cells.insert(pos) {
            points += HIT_POINTS;
        }
    }
    for pos in cells.iter() {
        let remains = match board[pos] {
            Some(tile) if tile.is_locked() => Tile::new(tile.kind()),
            Some(tile) if tile.piece() == Some(Piece::StrongCrate) => Tile::of_piece(Piece::Crate),
            _ => continue,
        };
        if forged.iter().all(|&(other, _)| other != pos) {
            forged.push((pos, remains));
        }
    }
    for pos in landed_cargo(board) {
        cells.insert(pos);
        points += CARGO_POINTS;
    }
    Some(Clearing { cells, points, forged })
}

/// Picks the plain tile beside the moss that the moss spreads to.
pub fn next_moss_cell(board: &Board, rng: &mut Rng) -> Option<Pos> {
    let moss = board.tiles().filter(|(_, tile)| tile.piece() == Some(Piece::Moss));
    let beside = moss.flat_map(|(pos, _)| neighbours(board, pos));
    let open: Cells = beside.filter(|&pos| board[pos].is_some_and(Tile::is_plain)).collect();
    let in_reading_order: Vec<Pos> = open.iter().collect();
    rng.pick(&in_reading_order)
}
