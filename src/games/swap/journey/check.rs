//! What makes a level playable, whether it comes from a file or from a record.

use unicode_segmentation::UnicodeSegmentation;

use super::{goals, layout, obstacles};
use crate::engine::text::is_unprintable;
use crate::engine::{Board, Goal, Invalid, Level, Pos, cascade, invalid};
use crate::games::Dimension;
use crate::games::swap::INFO;

const LONGEST_NAME: usize = 30;
const MOST_MOVES: u32 = 99;
const MOST_GOALS: usize = 4;
const MOST_TO_COLLECT: u32 = 999;

/// Where in a level something is wrong.
#[derive(Clone, Copy)]
pub enum LevelPart {
    Name,
    Types,
    Moves,
    Stars,
    Goal(usize),
    /// A line of the board, counted from 0.
    Board(usize),
}

pub struct LevelFault {
    pub part: LevelPart,
    pub cause: Invalid,
}

impl LevelPart {
    fn fault(self, cause: Invalid) -> LevelFault {
        LevelFault { part: self, cause }
    }
}

/// Checks that a level is playable, and returns its layout.
pub fn check(level: &Level, types: u8) -> Result<Board, LevelFault> {
    let Level { name, moves, stars: [second, third], .. } = level;
    let is_a_name = (1..=LONGEST_NAME).contains(&name.trim().graphemes(true).count()) && !name.contains(is_unprintable);
    if !is_a_name {
        return Err(LevelPart::Name.fault(invalid!("a name has 1 to {LONGEST_NAME} printable characters")));
    }
    Dimension::Types.check(&INFO, types.into()).map_err(|cause| LevelPart::Types.fault(cause))?;
    if !(1..=MOST_MOVES).contains(moves) {
        return Err(LevelPart::Moves.fault(invalid!("moves must be from 1 to {MOST_MOVES}, not {moves}")));
    }
    if second > third {
        return Err(LevelPart::Stars.fault(invalid!("the third star must take at least the score of the second")));
    }
    let board = layout::read(&level.board).map_err(|error| LevelPart::Board(error.line).fault(error.cause))?;
    check_tiles(level, &board, types)?;
    check_goals(&level.goals, &board, types)?;
    Ok(board)
}

fn check_tiles(level: &Level, board: &Board, types: u8) -> Result<(), LevelFault> {
    let (pos, cause) = if let Some((pos, tile)) = board.tiles().find(|(_, tile)| tile.kind() > types.into()) {
        (pos, format!("the level has only {types} types, so there is no {}", tile.kind()))
    } else if let Some(line) = cascade::lines(board).first() {
        (line.start, format!("a line of {} is standing", line.len))
    } else if let Some(pos) = obstacles::landed_cargo(board).next() {
        (pos, "this cargo is at the bottom already".into())
    } else {
        return Ok(());
    };
    let Pos { row, col } = pos;
    let line = layout::rows(&level.board).nth(row.into()).map_or(0, |(line, _)| line);
    Err(LevelPart::Board(line).fault(invalid!("cell {}: {cause}", col + 1)))
}

fn check_goals(all: &[Goal], board: &Board, types: u8) -> Result<(), LevelFault> {
    if all.is_empty() {
        let cause = invalid!("there is no goal: add one such as collect = {{ 1 = 20 }} or clear = [\"frost\"]");
        return Err(LevelPart::Goal(0).fault(cause));
    }
    if all.len() > MOST_GOALS {
        return Err(LevelPart::Goal(MOST_GOALS).fault(invalid!("a level has at most {MOST_GOALS} goals")));
    }
    for (nth, &goal) in all.iter().enumerate() {
        check_goal(goal, &all[..nth], board, types).map_err(|cause| LevelPart::Goal(nth).fault(cause))?;
    }
    Ok(())
}

fn check_goal(goal: Goal, earlier: &[Goal], board: &Board, types: u8) -> Result<(), Invalid> {
    if earlier.iter().any(|&other| goals::emblem(other) == goals::emblem(goal)) {
        return Err(invalid!("this goal is given twice"));
    }
    match goal {
        Goal::Collect { number, .. } if !(1..=types.into()).contains(&number) => {
            Err(invalid!("the level has the numbers 1 to {types}, so there is no {number} to collect"))
        }
        Goal::Collect { count, .. } if !(1..=MOST_TO_COLLECT).contains(&count) => {
            Err(invalid!("collect from 1 to {MOST_TO_COLLECT} of a number, not {count}"))
        }
        Goal::Clear(obstacle) if goals::count(obstacle, board) == 0 => {
            Err(invalid!("the board has no {} to clear", obstacle.name()))
        }
        _ => Ok(()),
    }
}
