//! The rule of thumb for a level: about how many moves its goals will still take.

use crate::engine::{Board, Direction, Floor, Goal, Obstacle, Piece, Pos, Rules, Tile};
use crate::games::swap::journey::JourneyGame;

/// In moves: for each tile to collect, and for each row under cargo.
const TILE: f32 = 0.2;
const ROW: f32 = 0.45;
/// What each side without a neighbour adds: few lines pass through a corner.
const WALL: f32 = 0.6;

/// What a cell has on it or under it that ought to go.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumCount)]
pub enum Need {
    Frost,
    DeepFrost,
    Crate,
    StrongCrate,
    Lock,
    Moss,
    Cargo,
    /// An obstacle that is no goal.
    InTheWay,
}

impl Need {
    fn moves(self) -> f32 {
        match self {
            Self::Frost => 0.18,
            Self::DeepFrost => 0.36,
            Self::Crate => 0.24,
            Self::StrongCrate => 0.48,
            Self::Lock => 0.36,
            Self::Moss => 0.32,
            Self::Cargo => 0.0,
            Self::InTheWay => 0.1,
        }
    }
}

pub fn needs(game: &JourneyGame) -> Vec<(Pos, Need)> {
    let (board, mut needs) = (game.board(), Vec::with_capacity(64));
    let wants = |obstacle| game.has_goal(Goal::Clear(obstacle));
    let wanted = |obstacle, need| if wants(obstacle) { need } else { Need::InTheWay };
    for (pos, (cell, floor)) in board.size().positions().zip(board.cells().iter().zip(board.floors())) {
        let on_it = match cell.and_then(Tile::piece) {
            Some(Piece::Crate) => Some(wanted(Obstacle::Crates, Need::Crate)),
            Some(Piece::StrongCrate) => Some(wanted(Obstacle::Crates, Need::StrongCrate)),
            Some(Piece::Moss) => Some(wanted(Obstacle::Moss, Need::Moss)),
            Some(Piece::Cargo) => Some(wanted(Obstacle::Cargo, Need::Cargo)),
            None | Some(Piece::Stone | Piece::FaceDown) => {
                cell.filter(|tile| tile.is_locked()).map(|_| wanted(Obstacle::Locks, Need::Lock))
            }
        };
        needs.extend(on_it.map(|need| (pos, need)));
        if floor.layers() > 0 && wants(Obstacle::Frost) {
            needs.push((pos, if *floor == Floor::Frost { Need::Frost } else { Need::DeepFrost }));
        }
    }
    needs
}

/// The sides of a cell that have no neighbour.
pub fn walls(board: &Board, pos: Pos) -> usize {
    let is_wall =
        |&direction: &Direction| board.size().step(pos, direction).is_none_or(|next| board.floor(next) == Floor::Hole);
    Direction::ALL.into_iter().filter(is_wall).count()
}

/// The cells that cargo at `pos` has yet to pass.
pub fn rows_under(board: &Board, pos: Pos) -> impl Iterator<Item = Pos> {
    (pos.row + 1..board.size().rows)
        .map(move |row| Pos::new(row, pos.col))
        .filter(|&under| board.floor(under) != Floor::Hole)
}

/// The same for all the cargo.
pub fn rows_under_cargo(board: &Board) -> u32 {
    let cargo = board.tiles().filter(|(_, tile)| tile.piece() == Some(Piece::Cargo));
    cargo.flat_map(|(pos, _)| rows_under(board, pos)).count() as u32
}

pub fn work(game: &JourneyGame, needs: &[(Pos, Need)]) -> f32 {
    let board = game.board();
    let to_collect: u32 = game.to_collect().map(|(_, left)| left).sum();
    let of_cell = |&(pos, need): &(Pos, Need)| match need {
        Need::Cargo => ROW * rows_under(board, pos).count() as f32,
        _ => need.moves() * (1.0 + WALL * walls(board, pos) as f32),
    };
    TILE * to_collect as f32 + needs.iter().map(of_cell).sum::<f32>()
}
