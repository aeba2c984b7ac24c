//! Cuts a stream of lines into boards, which may each take one line or several.

use super::cells::{GAP, is_border, open_brackets, read_rows};
use super::notation::{read_arrangement, without_comment, without_label};

use crate::files::is_fence;
use crate::games::notation::LONGEST_BOARD;

/// Room for the largest board as JSON is printed, with a line for each number and each bracket. Every line looks at
/// those before it, so this also bounds the time.
const MOST_LINES: u64 = 700;

/// The text of what is meant as one board.
#[derive(Debug, Default)]
pub struct BoardText {
    pub first_line: u64,
    pub text: String,
    /// The cells on each line that has any.
    rows: Vec<Vec<u16>>,
    open_brackets: isize,
    /// Whether no further line can belong to this board.
    is_closed: bool,
}

impl BoardText {
    fn is_whole(&self) -> bool {
        let cells = self.rows.concat();
        let highest = usize::from(cells.iter().copied().max().unwrap_or(GAP));
        // The count saves reading the text at each line. With an empty cell as its gap, a board has as many numbers as
        // its highest, and up to four more for the gap, its size and a count of boards.
        let could_be_whole = cells.len() <= highest + 4 && (cells.contains(&GAP) || cells.len() >= highest);
        could_be_whole && read_arrangement(&self.text).is_ok()
    }

    /// Returns whether the text is the first rows of a board, rather than a list that has gone wrong.
    fn is_part_of_grid(&self) -> bool {
        let is_list = matches!(&self.rows[..], [list] if list.len() > 8 && list.contains(&GAP));
        !is_list && !self.is_whole()
    }

    /// Returns whether a line with these cells continues this board. The first rows of a tall board can look like a
    /// whole one, so only the next line tells where a board ends.
    fn goes_on_with(&self, cells: &[u16]) -> bool {
        let has = |cell: &u16| self.rows.iter().any(|row| row.contains(cell));
        if cells.contains(&GAP) && has(&GAP) && self.open_brackets <= 0 {
            return false;
        }
        if !self.is_whole() {
            return true;
        }
        let could_be_next_row = if self.open_brackets > 0 {
            true
        } else if let [list] = &self.rows[..] {
            cells.len() == list.len()
        } else {
            // One number would be the size of the next board.
            cells.len() > 1
        };
        could_be_next_row && !cells.iter().any(has)
    }
}

/// Gathers lines until they make a board.
#[derive(Default)]
pub struct Splitter {
    pending: Option<BoardText>,
    lines_read: u64,
}

impl Splitter {
    /// Takes the next line, and returns the boards that are now known to have ended.
    pub fn push(&mut self, line: &str) -> Vec<BoardText> {
        self.lines_read += 1;
        let within_brackets = self.pending.as_ref().is_some_and(|board| board.open_brackets > 0);
        if is_border(line) {
            return Vec::new();
        }
        let content = without_label(without_comment(line).unwrap_or(line));
        if content.trim().is_empty() || is_fence(content) {
            return if within_brackets { Vec::new() } else { self.finish().into_iter().collect() };
        }
        let rows = read_rows(content).ok();
        let stands_alone =
            !within_brackets && open_brackets(content) <= 0 && rows.as_ref().is_none_or(|rows| rows.len() > 1);
        let cells = rows.unwrap_or_default().concat();
        let is_unreadable_row = cells.is_empty() && self.pending.as_ref().is_some_and(BoardText::is_part_of_grid);
        let goes_on = self.pending.as_ref().is_some_and(|board| board.goes_on_with(&cells));
        let mut ended = Vec::new();
        if !goes_on || (stands_alone && !is_unreadable_row) {
            ended.extend(self.finish());
        }
        let board = self.pending.get_or_insert_with(|| BoardText {
            first_line: self.lines_read,
            is_closed: stands_alone,
            ..BoardText::default()
        });
        board.text += content;
        board.text.push('\n');
        board.open_brackets += open_brackets(content);
        if !cells.is_empty() {
            board.rows.push(cells);
        }
        let is_too_long = board.text.len() > LONGEST_BOARD || self.lines_read - board.first_line > MOST_LINES;
        if board.is_closed || (within_brackets && board.open_brackets <= 0) || is_too_long {
            ended.extend(self.finish());
        }
        ended
    }

    /// Returns whether the last line was a board by itself. Someone who is typing should not have to add another line.
    pub fn holds_board_of_one_line(&self) -> bool {
        self.pending.as_ref().is_some_and(|board| board.rows.len() == 1 && board.is_whole())
    }

    /// Ends the board that is being gathered, and returns it.
    pub fn finish(&mut self) -> Option<BoardText> {
        self.pending.take()
    }

    /// Passes over a line that is too long, and returns its number.
    pub fn skip(&mut self) -> u64 {
        self.lines_read += 1;
        self.lines_read
    }
}
