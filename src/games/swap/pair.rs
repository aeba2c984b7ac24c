//! A swap and its notation, `x,y d`: column, row, direction.

use crate::engine::text::quoted;
use crate::engine::{Board, Direction, Invalid, Piece, Pos, Refusal, Report, Size, invalid};
use crate::games::words::earnings;
use std::fmt;
use std::str::FromStr;

/// A swap: a tile's cell and the way it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub from: Pos,
    pub direction: Direction,
}

impl Pair {
    /// Returns every swap on a board, each once.
    pub fn all(size: Size) -> impl Iterator<Item = Pair> {
        let ways = |from| [Pair { from, direction: Direction::Right }, Pair { from, direction: Direction::Down }];
        let pairs = size.positions().flat_map(ways);
        pairs.filter(move |pair| pair.cells(size).is_some())
    }

    /// Returns the two cells, unless one is off the board.
    #[inline]
    pub fn cells(self, size: Size) -> Option<(Pos, Pos)> {
        let to = size.step(self.from, self.direction)?;
        size.contains(self.from).then_some((self.from, to))
    }

    /// Whether `other` swaps the same two cells, from either end.
    pub fn joins_same_cells(self, other: Self, size: Size) -> bool {
        self == other || self.cells(size).is_some_and(|(from, to)| other.cells(size) == Some((to, from)))
    }

    /// Returns the cells of the two tiles, or the reason why they cannot be swapped at all.
    pub(super) fn tiles(self, board: &Board) -> Result<(Pos, Pos), Refusal> {
        let Size { rows, cols } = board.size();
        let Some((from, to)) = self.cells(board.size()) else {
            return Err(Refusal(format!("That swap goes off the board: x runs from 1 to {cols}, y from 1 to {rows}.")));
        };
        let needs_two_tiles = || Refusal("A swap needs two tiles.".into());
        let first = board[from].ok_or_else(needs_two_tiles)?;
        let second = board[to].ok_or_else(needs_two_tiles)?;
        let Some(fixed) = [first, second].into_iter().find(|tile| tile.is_fixed()) else { return Ok((from, to)) };
        let why_not = match fixed.piece() {
            None => "A locked tile cannot move. Make a line with it to open the lock.",
            Some(Piece::Moss) => "Moss cannot move. Make a line beside it to clear it.",
            Some(_) => "A crate cannot move. Make a line beside it to break it.",
        };
        Err(Refusal(why_not.into()))
    }

    /// Returns the refusal of a swap that makes no line.
    pub(super) fn bounce() -> Refusal {
        Refusal("That swap makes no line, so it bounces back for free.".into())
    }

    pub(super) fn in_words(self) -> String {
        format!("{} {}", self.position(), self.direction.name())
    }

    pub fn log_line(self, number: usize, report: Report) -> String {
        format!("{number:>3}. {} {} {}", self.position(), self.direction.arrow(), earnings(report))
    }

    fn position(self) -> String {
        format!("{},{}", u16::from(self.from.col) + 1, u16::from(self.from.row) + 1)
    }
}

/// Reads `x,y` in any of its usual spellings.
pub fn read_position(text: &str) -> Option<Pos> {
    let mut numbers = text.split(|c: char| c.is_whitespace() || ",;()[]".contains(c)).filter(|part| !part.is_empty());
    let mut index = || numbers.next()?.parse::<u8>().ok()?.checked_sub(1);
    let col = index()?;
    let row = index()?;
    numbers.next().is_none().then_some(Pos::new(row, col))
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.position(), self.direction.letter())
    }
}

impl FromStr for Pair {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let (position, word) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let not_a_swap = || {
            invalid!("{} is not a swap: give the column and row from 1, then a direction, as in 2,3 d", quoted(text))
        };
        let from = read_position(position).ok_or_else(not_a_swap)?;
        Ok(Self { from, direction: Direction::read(word)? })
    }
}
