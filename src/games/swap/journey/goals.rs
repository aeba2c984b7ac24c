//! A level's goals: how they are counted on a board, and how they are put in words.

use crate::engine::text::{capitalised, counted, listed};
use crate::engine::{Board, Floor, Goal, GoalProgress, Level, Obstacle, Piece, Tile};
use strum::VariantArray;

/// Counts an obstacle on a board: the layers of frost, the hits that the crates need, or else the tiles of that sort.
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

/// Returns a goal's name, such as `Collect 3s` or `Clear frost`.
pub fn name(goal: Goal) -> String {
    match goal {
        Goal::Collect { number, .. } => format!("Collect {number}s"),
        Goal::Clear(Obstacle::Crates) => "Hit crates".into(),
        Goal::Clear(Obstacle::Locks) => "Open locks".into(),
        Goal::Clear(Obstacle::Cargo) => "Land cargo".into(),
        Goal::Clear(obstacle) => format!("Clear {}", obstacle.name()),
    }
}

/// Writes an amount of a goal, such as `4 of the 3s` or `2 locks`.
fn amount(goal: Goal, count: u32) -> String {
    match goal {
        Goal::Collect { number, .. } => format!("{count} of the {number}s"),
        Goal::Clear(Obstacle::Crates) => counted(count, "crate hit"),
        Goal::Clear(Obstacle::Locks) => counted(count, "lock"),
        Goal::Clear(obstacle) => format!("{count} {}", obstacle.name()),
    }
}

/// Describes progress on a goal, such as `opens 2 locks`.
pub fn deed(goal: Goal, count: u32) -> String {
    match goal {
        Goal::Collect { .. } => format!("collects {}", amount(goal, count)),
        Goal::Clear(Obstacle::Crates) => format!("makes {} on crates", counted(count, "hit")),
        Goal::Clear(Obstacle::Locks) => format!("opens {}", amount(goal, count)),
        Goal::Clear(Obstacle::Cargo) => format!("lands {}", amount(goal, count)),
        Goal::Clear(_) => format!("clears {}", amount(goal, count)),
    }
}

/// Returns what a goal is counted in.
pub fn unit(goal: Goal) -> &'static str {
    match goal {
        Goal::Clear(Obstacle::Frost) => "layer",
        Goal::Clear(Obstacle::Crates) => "hit",
        Goal::Clear(Obstacle::Locks) => "lock",
        Goal::Collect { .. } | Goal::Clear(Obstacle::Cargo | Obstacle::Moss) => "tile",
    }
}

/// Says what a level asks, as in `Clear the frost and collect 2s in 20 moves`.
pub fn mission(level: &Level) -> String {
    let mut numbers = Vec::new();
    let mut tasks = Vec::new();
    for goal in &level.goals {
        match goal {
            &Goal::Collect { count, .. } if level.goals.len() == 1 => {
                tasks.push(format!("collect {}", amount(*goal, count)));
            }
            Goal::Collect { number, .. } => numbers.push(format!("{number}s")),
            Goal::Clear(Obstacle::Crates) => tasks.push("break the crates".into()),
            Goal::Clear(Obstacle::Locks) => tasks.push("open the locks".into()),
            Goal::Clear(Obstacle::Cargo) => tasks.push("land the cargo".into()),
            Goal::Clear(obstacle) => tasks.push(format!("clear the {}", obstacle.name())),
        }
    }
    if !numbers.is_empty() {
        tasks.push(format!("collect {}", listed(numbers)));
    }
    capitalised(&format!("{} in {}", listed(tasks), counted(level.moves, "move")))
}

/// Says where to play for a goal.
pub fn advice(goal: Goal) -> String {
    match goal {
        Goal::Collect { number, .. } => format!("Line up {number}s before any other number."),
        Goal::Clear(Obstacle::Frost) => "Make your lines on the frost.".into(),
        Goal::Clear(Obstacle::Locks) => "Make lines that include the locked tiles.".into(),
        Goal::Clear(Obstacle::Cargo) => "Clear the tiles under the cargo.".into(),
        Goal::Clear(obstacle) => format!("Make your lines beside the {}.", obstacle.name()),
    }
}

pub fn has_doubles(goal: Goal, board: &Board) -> bool {
    match goal {
        Goal::Clear(Obstacle::Frost) => board.floors().contains(&Floor::DeepFrost),
        Goal::Clear(Obstacle::Crates) => board.tiles().any(|(_, tile)| tile.piece() == Some(Piece::StrongCrate)),
        _ => false,
    }
}

/// Returns the cell that is drawn to stand for what is left of a goal: the toughest of its kind on the board.
pub fn picture(standing: GoalProgress) -> (Option<Tile>, Floor) {
    match standing.goal {
        Goal::Clear(Obstacle::Frost) if standing.has_doubles => (None, Floor::DeepFrost),
        Goal::Clear(Obstacle::Crates) if standing.has_doubles => {
            (Some(Tile::of_piece(Piece::StrongCrate)), Floor::Bare)
        }
        goal => emblem(goal),
    }
}

/// Returns the cell that stands for a kind of goal.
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

/// Lists what is left of some goals, such as `2 frost and 1 lock`.
pub fn in_words(standings: impl Iterator<Item = GoalProgress>) -> String {
    let unmet = standings.filter(|standing| standing.left > 0);
    listed(unmet.map(|standing| amount(standing.goal, standing.left)).collect())
}

fn rule(obstacle: Obstacle) -> &'static str {
    match obstacle {
        Obstacle::Frost => "~ is frost, and = two layers of it: clear the tile on it.",
        Obstacle::Crates => "X is a crate, and XX takes two hits: make a line beside it.",
        Obstacle::Locks => "| is a lock: the tile cannot move until it has been in a line.",
        Obstacle::Cargo => "$ is cargo: bring it to the bottom of its column.",
        Obstacle::Moss => "% is moss: make a line beside it, or it spreads.",
    }
}

/// Returns a line of help for each sort of obstacle on a board, in the order of the chapters.
pub fn legend(board: &Board) -> impl Iterator<Item = &'static str> {
    Obstacle::VARIANTS.iter().copied().filter(|&obstacle| count(obstacle, board) > 0).map(rule)
}
