//! A swap and its notation, `x,y d`: column, row, direction.

use crate::engine::text::quoted;
use crate::engine::{Direction, Invalid, Pos, Size, invalid};
use std::fmt;
use std::str::FromStr;

/// A tile and the way it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub from: Pos,
    pub direction: Direction,
}

impl Pair {
    /// Every swap on a board, each once.
    pub fn all(size: Size) -> impl Iterator<Item = Pair> {
        let ways = [Direction::Right, Direction::Down];
        let pairs = size.positions().flat_map(move |from| ways.map(|direction| Pair { from, direction }));
        pairs.filter(move |pair| pair.cells(size).is_some())
    }

    /// The two cells, unless one is off the board.
    pub fn cells(self, size: Size) -> Option<(Pos, Pos)> {
        size.step(self.from, self.direction).filter(|_| size.contains(self.from)).map(|to| (self.from, to))
    }

    pub(super) fn position(self) -> String {
        format!("{},{}", u16::from(self.from.col) + 1, u16::from(self.from.row) + 1)
    }
}

/// Reads `x,y` in any of its usual spellings.
pub fn read_position(text: &str) -> Option<Pos> {
    let mut numbers = text.split(|c: char| c.is_whitespace() || ",;()[]".contains(c)).filter(|part| !part.is_empty());
    let mut index = || numbers.next()?.parse::<u8>().ok()?.checked_sub(1);
    let (col, row) = (index()?, index()?);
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
        Ok(Self { from: read_position(position).ok_or_else(not_a_swap)?, direction: Direction::read(word)? })
    }
}
