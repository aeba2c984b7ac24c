//! Slide boards as people publish them, for either goal.

use super::cells::{GAP, is_border, read_rows_with_gap};
use super::position::is_solvable;
use super::rules::read_pushes;
use crate::engine::text::quoted;
use crate::engine::{Board, Direction, Invalid, Size, invalid};
use crate::files::unfenced;
use crate::games::notation::{assemble, check_length};
use strum::{EnumString, IntoStaticStr, VariantNames};

const FEWEST_TILES: usize = 8;

/// Reads a board that can be solved with the gap last.
pub fn read_board(text: &str) -> Result<Board, Invalid> {
    check_solvable(read_arrangement(text)?)
}

fn check_solvable(board: Board) -> Result<Board, Invalid> {
    if !is_solvable(&board) {
        return Err(invalid!(
            "the board is unsolvable with the gap last: the only goal here is the numbers in order, row by row, and no \
             spiral; if that is its goal, swap any two tiles"
        ));
    }
    Ok(board)
}

/// Reads a board that has each tile once, whether or not it can be solved.
pub fn read_arrangement(text: &str) -> Result<Board, Invalid> {
    check_length(text)?;
    let text = unfenced(text);
    let lines: Result<Vec<&str>, Invalid> = text.lines().filter(|line| !is_border(line)).map(without_comment).collect();
    let text = lines?.join("\n");
    let text = without_label(&text);
    if read_pushes(text).is_some() {
        return Err(moves_are_no_board(text));
    }
    let whole = read_exactly(text);
    // Lists of benchmarks give each board's length after a tab.
    match text.trim().split_once('\t') {
        Some((board, length)) if whole.is_err() && length.trim().parse::<u32>().is_ok() => read_exactly(board),
        _ => whole,
    }
}

/// Reads the board in a message, which may have lines of words or of moves before and after it.
pub fn find_board(message: &str) -> Result<Board, Invalid> {
    let text = unfenced(message);
    let starts_word = |symbol: char| symbol == '#' || (symbol.is_alphabetic() && !symbol.eq_ignore_ascii_case(&'x'));
    let is_words = |line: &str| line.trim_start().starts_with(starts_word);
    let is_before_board = |line: &&str| is_words(without_label(line)) || !line.contains(|c: char| c.is_ascii_digit());
    let mut lines = text.lines().skip_while(is_before_board);
    let first_line = lines.next().unwrap_or_default();
    let block: Vec<&str> = std::iter::once(first_line).chain(lines.take_while(|line| !is_words(line))).collect();
    let block = block.join("\n");
    // The words around a board are not what is wrong with it, unless they cut it short.
    let is_whole_block = block.matches(|c: char| c.is_ascii_digit()).count() >= FEWEST_TILES;
    let board =
        read_arrangement(message).or_else(|cause| if is_whole_block { read_arrangement(&block) } else { Err(cause) });
    check_solvable(board.or_else(|cause| read_arrangement(first_line).map_err(|_| cause))?)
}

fn moves_are_no_board(text: &str) -> Invalid {
    invalid!("{} is a run of moves, not a board: give the board that they start from", quoted(text.trim()))
}

/// Returns what follows a label such as `Scramble:`. The size in a game ID starts with a digit, and so is no label.
pub fn without_label(text: &str) -> &str {
    match text.trim_start().split_once(':') {
        Some((label, rest)) if label.starts_with(char::is_alphabetic) && !label.contains('\n') => rest,
        _ => text,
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
        Some((size, cells)) => game_id_rows(size, &read_rows_with_gap(cells)?.concat())?,
        None => board_rows(read_rows_with_gap(text)?)?,
    };
    let board = assemble(rows.clone()).map_err(|cause| {
        let lacks_gap = !rows.is_empty() && !rows.concat().contains(&GAP);
        if lacks_gap { invalid!("{cause}, and no cell is the gap: write it as 0") } else { cause }
    })?;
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
    match &rows[..] {
        // A file of boards may state their number as well as their size, in either order.
        [first, second, third, ..] if first.len() + second.len() <= 3 && third.len() >= 3 => {
            let without = |nth: usize| board_rows([&rows[..nth], &rows[nth + 1..]].concat()).ok();
            let is_grid = |rows: &Vec<Vec<u16>>| rows.iter().all(|row| row.len() == rows[0].len());
            if let Some(board) = (0..2).filter(|&nth| rows[nth].len() == 1).filter_map(without).find(is_grid) {
                return Ok(board);
            }
        }
        [first, second] if first.len() + second.len() <= 3 => {
            return Err(invalid!("this looks like a size and a count of boards, without a board: leave them out"));
        }
        _ => {}
    }
    let is_size_line = matches!(&rows[..], [first, second, ..] if first.len() <= 2 && second.len() > first.len());
    if !is_size_line {
        return if let [list] = &rows[..] { cut_into_square(list) } else { Ok(rows) };
    }
    if let [size, list] = &rows[..]
        && let [height, width] = size[..]
        && usize::from(height) * usize::from(width) == list.len()
    {
        return Ok(list.chunks(width.into()).map(<[u16]>::to_vec).collect());
    }
    let board = if let [_, list] = &rows[..] { cut_into_square(list)? } else { rows[1..].to_vec() };
    let height = board.len() as u16;
    let width = board[0].len() as u16;
    match rows[0][..] {
        [side] if side == height && side == width => Ok(board),
        [a, b] if [a, b] == [height, width] || [b, a] == [height, width] => Ok(board),
        [side] if board.iter().all(|row| row.len() == board[0].len()) => Err(invalid!(
            "the first line gives the size as {side}, but the board is {height}×{width}; if it is a count of boards, leave it out"
        )),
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
        let mut remedy = String::from("if it is meant for this one, swap any two tiles");
        if is_solvable(&other.with_gap_last(&written)) {
            remedy += &format!("; if its goal has the gap {}, use --goal {}", other.gap_place(), <&str>::from(other));
        }
        Err(invalid!(
            "the board is unsolvable with the gap {}: the only goals known are the numbers in order, row by row, with \
             the gap last or first, and no spiral; {remedy}",
            self.gap_place()
        ))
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
