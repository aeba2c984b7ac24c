//! What makes a level playable, whether it comes from a file or from a record.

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
pub enum Part {
    Name,
    Types,
    Moves,
    Stars,
    Goal(usize),
    /// A line of the board, counted from 0.
    Board(usize),
}

pub struct Fault {
    pub part: Part,
    pub cause: Invalid,
}

fn require(holds: bool, part: Part, cause: impl FnOnce() -> Invalid) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault { part, cause: cause() }) }
}

/// Gives the level's layout.
pub fn check(level: &Level, types: u8) -> Result<Board, Fault> {
    let Level { name, moves, stars: [second, third], .. } = level;
    let is_a_name = (1..=LONGEST_NAME).contains(&name.trim().chars().count()) && !name.contains(is_unprintable);
    require(is_a_name, Part::Name, || invalid!("a name has 1 to {LONGEST_NAME} printable characters"))?;
    Dimension::Types.check(&INFO, types.into()).map_err(|cause| Fault { part: Part::Types, cause })?;
    require((1..=MOST_MOVES).contains(moves), Part::Moves, || {
        invalid!("moves must be from 1 to {MOST_MOVES}, not {moves}")
    })?;
    require(second <= third, Part::Stars, || invalid!("the third star must take at least the score of the second"))?;
    let board = layout::read(&level.board).map_err(|flaw| Fault { part: Part::Board(flaw.line), cause: flaw.cause })?;
    check_tiles(level, &board, types)?;
    check_goals(&level.goals, &board, types)?;
    Ok(board)
}

fn check_tiles(level: &Level, board: &Board, types: u8) -> Result<(), Fault> {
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
    Err(Fault { part: Part::Board(line), cause: invalid!("cell {}: {cause}", col + 1) })
}

fn check_goals(all: &[Goal], board: &Board, types: u8) -> Result<(), Fault> {
    require(!all.is_empty(), Part::Goal(0), || {
        invalid!("there is no goal: add one such as collect = {{ 1 = 20 }} or clear = [\"frost\"]")
    })?;
    require(all.len() <= MOST_GOALS, Part::Goal(MOST_GOALS), || invalid!("a level has at most {MOST_GOALS} goals"))?;
    for (nth, &goal) in all.iter().enumerate() {
        let part = Part::Goal(nth);
        let is_new = all[..nth].iter().all(|&earlier| goals::emblem(earlier) != goals::emblem(goal));
        require(is_new, part, || invalid!("this goal is given twice"))?;
        match goal {
            Goal::Collect { number, count } => {
                let exists = (1..=types.into()).contains(&number);
                require(exists, part, || {
                    invalid!("the level has the numbers 1 to {types}, so there is no {number} to collect")
                })?;
                let is_in_range = (1..=MOST_TO_COLLECT).contains(&count);
                require(is_in_range, part, || {
                    invalid!("collect from 1 to {MOST_TO_COLLECT} of a number, not {count}")
                })?;
            }
            Goal::Clear(obstacle) => {
                require(goals::count(obstacle, board) > 0, part, || {
                    invalid!("the board has no {} to clear", obstacle.name())
                })?;
            }
        }
    }
    Ok(())
}
