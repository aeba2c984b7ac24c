//! What a level's goals come to on a board.

use crate::engine::text::counted;
use crate::engine::{Board, Floor, Goal, Obstacle, Piece, Tile};

/// The layers of frost, the hits that the crates need, or the tiles of that sort.
pub fn count(obstacle: Obstacle, board: &Board) -> u32 {
    if obstacle == Obstacle::Frost {
        return board.floors().iter().copied().map(Floor::layers).sum();
    }
    let amount = |tile: &Tile| match (obstacle, tile.piece()) {
        (Obstacle::Crates, Some(Piece::StrongCrate)) => 2,
        (Obstacle::Crates, Some(Piece::Crate))
        | (Obstacle::Moss, Some(Piece::Moss))
        | (Obstacle::Cargo, Some(Piece::Cargo)) => 1,
        (Obstacle::Locks, _) => tile.is_locked().into(),
        _ => 0,
    };
    board.cells().iter().flatten().map(amount).sum()
}

/// Such as `Collect 3s` or `Clear frost`.
pub fn name(goal: Goal) -> String {
    match goal {
        Goal::Collect { number, .. } => format!("Collect {number}s"),
        Goal::Clear(Obstacle::Crates) => "Hit crates".into(),
        Goal::Clear(Obstacle::Locks) => "Open locks".into(),
        Goal::Clear(Obstacle::Cargo) => "Land cargo".into(),
        Goal::Clear(obstacle) => format!("Clear {}", obstacle.name()),
    }
}

/// So much of a goal, such as `4 of the 3s` or `2 locks`.
pub fn amount(goal: Goal, count: u32) -> String {
    match goal {
        Goal::Collect { number, .. } => format!("{count} of the {number}s"),
        Goal::Clear(Obstacle::Crates) => counted(count, "crate hit"),
        Goal::Clear(Obstacle::Locks) => counted(count, "lock"),
        Goal::Clear(obstacle) => format!("{count} {}", obstacle.name()),
    }
}

/// A cell that stands for a goal.
pub fn emblem(goal: Goal) -> (Option<Tile>, Floor) {
    let tile = match goal {
        Goal::Collect { number, .. } => Tile::new(number),
        Goal::Clear(Obstacle::Frost) => return (None, Floor::Frost),
        Goal::Clear(Obstacle::Crates) => Tile::of_piece(Piece::Crate),
        Goal::Clear(Obstacle::Locks) => Tile::locked(0),
        Goal::Clear(Obstacle::Cargo) => Tile::of_piece(Piece::Cargo),
        Goal::Clear(Obstacle::Moss) => Tile::of_piece(Piece::Moss),
    };
    (Some(tile), Floor::Bare)
}

/// How far one goal has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub goal: Goal,
    pub left: u32,
    /// What was left at the start. Moss can grow beyond that.
    pub total: u32,
}

/// What is left of some goals, such as `2 frost and 1 lock`.
pub fn in_words(amounts: impl Iterator<Item = (Goal, u32)>) -> String {
    let mut parts: Vec<String> =
        amounts.filter(|&(_, count)| count > 0).map(|(goal, count)| amount(goal, count)).collect();
    match parts.pop() {
        Some(last) if !parts.is_empty() => format!("{} and {last}", parts.join(", ")),
        last => last.unwrap_or_default(),
    }
}
