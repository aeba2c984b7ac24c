//! Slide boards as people publish them, for either goal.

use super::cells::{GAP, read_rows};
use super::position::is_solvable;
use crate::engine::text::quoted;
use crate::engine::{Board, Direction, Invalid, Size, invalid};
use crate::games::notation::{assemble, check_length};
use strum::{EnumString, IntoStaticStr, VariantNames};

/// Reads a board that can be solved with the gap last.
pub fn read_board(text: &str) -> Result<Board, Invalid> {
    let board = read_arrangement(text)?;
    if !is_solvable(&board) {
        return Err(invalid!("the board is unsolvable with the gap last: swap any two tiles to make it solvable"));
    }
    Ok(board)
}

/// Reads a board that has each tile once, whether or not it can be solved.
pub fn read_arrangement(text: &str) -> Result<Board, Invalid> {
    check_length(text)?;
    let lines: Result<Vec<&str>, Invalid> = text.lines().map(without_comment).collect();
    let text = lines?.join("\n");
    let whole = read_exactly(&text);
    // Lists of benchmarks give each board's length after a tab.
    match text.trim().split_once('\t') {
        Some((board, length)) if whole.is_err() && length.trim().parse::<u32>().is_ok() => read_exactly(board),
        _ => whole,
    }
}

/// Returns a line up to its `#`. Fails if the `#` is part of a Fifteen seed.
pub fn without_comment(line: &str) -> Result<&str, Invalid> {
    let Some((before, _)) = line.split_once('#') else { return Ok(line) };
    if before.contains('x') && read_size(before).is_some() {
        let seed = quoted(line.trim());
        return Err(invalid!("{seed} is a random seed of Fifteen: give the game ID, with ':', from its Specific menu"));
    }
    Ok(before)
}

fn read_exactly(text: &str) -> Result<Board, Invalid> {
    let rows = match text.split_once(':') {
        Some((size, cells)) => game_id_rows(size, &read_rows(cells)?.concat())?,
        None => board_rows(read_rows(text)?)?,
    };
    let board = assemble(rows.clone())?;
    let size = board.size();
    if size.rows.min(size.cols) < 3 {
        return Err(invalid!("the board is {size}: Slide needs at least 3 rows and 3 columns"));
    }
    check_numbers(&rows.concat(), size)?;
    Ok(board)
}

/// Returns the rows of the board itself: without a first line that states its size, and cut to a square if they are one
/// list.
fn board_rows(rows: Vec<Vec<u16>>) -> Result<Vec<Vec<u16>>, Invalid> {
    let is_size_line = matches!(&rows[..], [first, second, ..] if first.len() <= 2 && second.len() > first.len());
    if !is_size_line {
        return if let [list] = &rows[..] { cut_into_square(list) } else { Ok(rows) };
    }
    let board = if let [_, list] = &rows[..] { cut_into_square(list)? } else { rows[1..].to_vec() };
    let height = board.len() as u16;
    let width = board[0].len() as u16;
    match rows[0][..] {
        [side] if side == height && side == width => Ok(board),
        [a, b] if [a, b] == [height, width] || [b, a] == [height, width] => Ok(board),
        [side] if board.iter().all(|row| row.len() == board[0].len()) => {
            Err(invalid!("the first line gives the size as {side}, but the board is {height}×{width}"))
        }
        // It was a short first row after all.
        _ => Ok(rows),
    }
}

fn cut_into_square(list: &[u16]) -> Result<Vec<Vec<u16>>, Invalid> {
    let count = list.len();
    let side = count.isqrt();
    if side * side == count {
        Ok(list.chunks(side).map(<[u16]>::to_vec).collect())
    } else if side >= 3 && side * side + 1 == count {
        Err(invalid!(
            "{count} numbers are one too many for a {side}×{side} board: leave out a number of the instance before \
             it or a length after it, or put '/' between the rows"
        ))
    } else if !list.contains(&GAP) && (side + 1).pow(2) == count + 1 {
        Err(invalid!("{count} numbers leave out the gap: write it as 0"))
    } else {
        Err(invalid!("{count} numbers do not make a square: put '/' between the rows"))
    }
}

/// Reads the size in a Fifteen game ID, which has the width first.
fn read_size(text: &str) -> Option<Size> {
    let side = |text: &str| text.trim_start_matches('\u{feff}').trim().parse::<u8>().ok().filter(|&side| side > 0);
    let (cols, rows) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    Some(Size::new(side(rows)?, side(cols)?))
}

fn game_id_rows(size: &str, list: &[u16]) -> Result<Vec<Vec<u16>>, Invalid> {
    let size = read_size(size).ok_or_else(|| invalid!("{} is not a size: a game ID starts like 4x4:", quoted(size)))?;
    if size.cells() != list.len() {
        return Err(invalid!("a {}x{} board needs {} numbers, not {}", size.cols, size.rows, size.cells(), list.len()));
    }
    Ok(list.chunks(size.cols.into()).map(<[u16]>::to_vec).collect())
}

/// Checks that no number is out of range or repeated.
fn check_numbers(numbers: &[u16], size: Size) -> Result<(), Invalid> {
    let mut seen = vec![false; size.cells()];
    let highest = size.cells() - 1;
    for &number in numbers {
        match seen.get_mut(usize::from(number)) {
            None => {
                return Err(invalid!("{number} is out of range: a {size} board has 1 to {highest}, and 0 for the gap"));
            }
            Some(true) => return Err(invalid!("the number {number} is repeated: use each of 0 to {highest} once")),
            Some(seen) => *seen = true,
        }
    }
    Ok(())
}

/// The two goals that people solve towards. The game and the solver know only the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum GapGoal {
    GapLast,
    GapFirst,
}

impl GapGoal {
    /// Returns the same problem with the gap last. For `GapFirst` the board is turned half round, and its tiles are
    /// numbered backwards.
    fn with_gap_last(self, board: &Board) -> Board {
        if self == Self::GapLast {
            return board.clone();
        }
        let count = board.size().cells() as u16;
        let kinds = board.cells().iter().rev().map(|cell| cell.map_or(0, |tile| count - tile.kind()));
        Board::from_kinds(board.size(), kinds)
    }

    /// Reads a board that is meant for this goal, and returns it as the solver needs it.
    pub fn read(self, text: &str) -> Result<Board, Invalid> {
        let written = read_arrangement(text)?;
        let board = self.with_gap_last(&written);
        if is_solvable(&board) {
            return Ok(board);
        }
        let other = if self == Self::GapLast { Self::GapFirst } else { Self::GapLast };
        let remedy = if is_solvable(&other.with_gap_last(&written)) {
            let there = other.gap_place();
            format!("if its goal has the gap {there}, use --goal {}; if not, swap any two tiles", <&str>::from(other))
        } else {
            "swap any two tiles to make it solvable".into()
        };
        Err(invalid!("the board is unsolvable with the gap {}: {remedy}", self.gap_place()))
    }

    fn gap_place(self) -> &'static str {
        match self {
            Self::GapLast => "last",
            Self::GapFirst => "first",
        }
    }

    /// Translates one of the solver's moves to the board as it was written.
    pub fn as_written(self, direction: Direction) -> Direction {
        if self == Self::GapLast { direction } else { direction.opposite() }
    }
}
