//! A move in Drop, and its notation.

use crate::engine::text::quoted;
use crate::engine::{Board, Invalid, Pos, Refusal, invalid};
use std::fmt;
use std::str::FromStr;

/// The column to drop into, counted from 0 and written from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column(pub u8);

impl Column {
    /// Returns the columns that are not full.
    pub(super) fn with_room(board: &Board) -> Vec<Self> {
        (0..board.size().cols).filter(|&col| board[Pos::new(0, col)].is_none()).map(Self).collect()
    }

    /// Returns where a tile would land, or `None` if the column is full. A column off the board is refused.
    pub(super) fn landing(self, board: &Board) -> Result<Option<Pos>, Refusal> {
        let cols = board.size().cols;
        if self.0 >= cols {
            return Err(Refusal(format!("There is no column {self}: choose from 1 to {cols}.")));
        }
        Ok(board.landing(self.0))
    }

    /// Returns the refusal of a drop into this column when it is full.
    pub(super) fn full_refusal(self) -> Refusal {
        Refusal(format!("Column {self} is full. Choose another."))
    }

    pub fn full_verdict(self) -> String {
        format!("Column {self} is full. Game over!")
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", u16::from(self.0) + 1)
    }
}

impl FromStr for Column {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let index = text.trim().parse::<u8>().ok().and_then(|number| number.checked_sub(1));
        index.map(Self).ok_or_else(|| invalid!("{} is not a column", quoted(text)))
    }
}
