//! Swap and Journey on the full screen.

use strum::VariantArray;

use super::Cursor;
use crate::engine::text::counted;
use crate::engine::{Board, Floor, Obstacle, Points, Rules, Status};
use crate::games::swap::journey::{JourneyGame, goals};
use crate::games::swap::{Pair, SwapGame};
use crate::settings::Action;
use crate::tui::board::{Look, Marks};
use crate::tui::input::{Input, Target};
use crate::tui::widgets::{ARROWS, Meter, PUSHES, Tip};

/// Moves the cursor, and returns the swap that this input completes. After a swap the cursor stays where it is.
pub fn control(board: &Board, cursor: &mut Cursor, input: Input) -> Option<Pair> {
    let direction = match input {
        Input::Act(Action::Push(direction)) => direction,
        Input::Act(Action::Move(direction)) if cursor.is_holding => direction,
        Input::Drag(pos) if cursor.is_holding => cursor.at.direction_to(pos)?,
        Input::Click(Target::Cell(pos)) if cursor.is_holding && cursor.at.distance(pos) == 1 => {
            cursor.at.direction_to(pos)?
        }
        _ => {
            move_cursor(board, cursor, input);
            return None;
        }
    };
    cursor.is_holding = false;
    Some(Pair { from: cursor.at, direction })
}

fn move_cursor(board: &Board, cursor: &mut Cursor, input: Input) {
    match input {
        Input::Act(Action::Move(direction)) => cursor.at = board.size().step(cursor.at, direction).unwrap_or(cursor.at),
        Input::Act(Action::Select) => cursor.is_holding = !cursor.is_holding && board[cursor.at].is_some(),
        Input::Click(Target::Cell(pos)) => {
            let puts_down = cursor.is_holding && cursor.at == pos;
            *cursor = Cursor { at: pos, is_holding: !puts_down && board[pos].is_some() };
        }
        _ => {}
    }
}

pub fn key_tips(cursor: Cursor) -> Vec<Tip> {
    if cursor.is_holding {
        vec![Tip::new(ARROWS, "swap"), Tip::new(&[Action::Select], "put down")]
    } else {
        vec![Tip::new(ARROWS, "move"), Tip::new(&[Action::Select], "pick up"), Tip::new(PUSHES, "swap at once")]
    }
}

pub fn marks(board: &Board, cursor: Option<Cursor>, hint: Option<Pair>) -> Marks {
    let mut looks = Vec::new();
    if let Some(pair) = hint
        && let Some((from, to)) = pair.cells(board.size())
    {
        looks.push((from, Look::Hinted(pair.direction)));
        looks.push((to, Look::Hinted(pair.direction.opposite())));
    }
    if let Some(cursor) = cursor {
        looks.push((cursor.at, if cursor.is_holding { Look::Picked } else { Look::Cursor }));
    }
    Marks { focus: looks.first().map(|&(pos, _)| pos), looks, ..Marks::default() }
}

/// The moves left in Arcade, or the way to the target in Classic.
pub fn meter(game: &SwapGame, score: Points) -> Option<Meter> {
    if let Some(left) = game.moves_left() {
        return Some(moves_meter(left, game.turns()));
    }
    let target = game.target()?;
    let to_go = target.saturating_sub(score);
    Some(Meter::new("Target", score, target, format!("{} to go", counted(to_go, "point"))))
}

/// The meter of a level that shows `left` moves.
pub fn level_meter(game: &JourneyGame, left: u32) -> Meter {
    let meter = moves_meter(left, game.turns() + game.moves_left() - left);
    Meter { is_urgent: meter.is_urgent && game.status() != Status::Won, ..meter }
}

fn moves_meter(left: u32, made: u32) -> Meter {
    let meter = Meter::new("Moves", left.into(), (left + made).into(), format!("{left} left"));
    Meter { is_urgent: left <= 5, brief: counted(left, "move"), ..meter }
}

const LEVEL_HELP: &str = "# Meet the goals in time
Swap neighbours to line up three. Longer lines leave special tiles. Spare moves go off at the end, and the score decides the stars.";
const HOLE_HELP: &str = "Tiles fall past the holes in this board, and no line crosses one.";

fn obstacle_help(obstacle: Obstacle) -> &'static str {
    match obstacle {
        Obstacle::Frost => "| 1~ _ 2=\nFrost: clear the tile on it, twice for =.",
        Obstacle::Crates => {
            "| X _ XX\nCrates: make a line beside them, twice for XX, or hit them with a special tile. They hold up what lies on them."
        }
        Obstacle::Locks => {
            "| 3|\nA lock: make a line with its tile, or hit it with a special tile. Until then the tile neither swaps nor falls."
        }
        Obstacle::Cargo => {
            "| $\nCargo: bring it to the bottom of its column. It falls and swaps, but nothing clears it."
        }
        Obstacle::Moss => {
            "| %\nMoss: make a line beside it, or hit it with a special tile. It spreads after each move that clears none."
        }
    }
}

/// The passages of help for a level that starts on `board`. They explain only what is on it.
pub fn level_help(board: &Board) -> Vec<&'static str> {
    let obstacles = Obstacle::VARIANTS.iter().copied().filter(|&obstacle| goals::count(obstacle, board) > 0);
    let holes = board.floors().contains(&Floor::Hole).then_some(HOLE_HELP);
    [LEVEL_HELP].into_iter().chain(obstacles.map(obstacle_help)).chain(holes).collect()
}
