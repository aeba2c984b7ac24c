//! The two goals that people solve towards. The game and the solver know only the first.

use super::notation::read_arrangement;
use super::position::is_solvable;
use crate::engine::{Board, Direction, Invalid, invalid};
use strum::{EnumString, IntoStaticStr, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum GapGoal {
    GapLast,
    GapFirst,
}

impl GapGoal {
    /// The same problem with the gap last: the board turned half round, and its tiles numbered backwards.
    fn with_gap_last(self, board: &Board) -> Board {
        if self == Self::GapLast {
            return board.clone();
        }
        let count = board.size().cells() as u16;
        Board::from_kinds(
            board.size(),
            board.cells().iter().rev().map(|cell| cell.map_or(0, |tile| count - tile.kind())),
        )
    }

    /// Reads a board that is meant for this goal, and gives it as the solver needs it.
    pub fn read(self, text: &str) -> Result<Board, Invalid> {
        let written = read_arrangement(text)?;
        let board = self.with_gap_last(&written);
        if is_solvable(&board) {
            return Ok(board);
        }
        let (here, other, there) = match self {
            Self::GapLast => ("last", Self::GapFirst, "first"),
            Self::GapFirst => ("first", Self::GapLast, "last"),
        };
        let remedy = if is_solvable(&other.with_gap_last(&written)) {
            format!("if its goal has the gap {there}, use --goal {}; if not, swap any two tiles", <&str>::from(other))
        } else {
            "swap any two tiles to make it solvable".into()
        };
        Err(invalid!("the board is unsolvable with the gap {here}: {remedy}"))
    }

    /// One of the solver's moves, on the board as it was written.
    pub fn as_written(self, direction: Direction) -> Direction {
        if self == Self::GapLast { direction } else { direction.opposite() }
    }
}
