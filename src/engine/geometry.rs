//! Sizes, positions and directions.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::text::quoted;
use super::{Invalid, invalid};

/// The rows and columns of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Size {
    pub rows: u8,
    pub cols: u8,
}

impl Size {
    pub const LONGEST_SIDE: u8 = 24;

    #[inline]
    pub const fn new(rows: u8, cols: u8) -> Self {
        Self { rows, cols }
    }

    #[inline]
    pub fn cells(self) -> usize {
        usize::from(self.rows) * usize::from(self.cols)
    }

    #[inline]
    pub fn contains(self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.cols
    }

    /// Returns the index of `pos` in reading order.
    #[inline]
    pub fn index(self, pos: Pos) -> usize {
        usize::from(pos.row) * usize::from(self.cols) + usize::from(pos.col)
    }

    /// Returns the position with this index in reading order.
    #[inline]
    pub fn pos(self, index: usize) -> Pos {
        let cols = usize::from(self.cols);
        Pos::new((index / cols) as u8, (index % cols) as u8)
    }

    /// Returns every position, in reading order.
    #[inline]
    pub fn positions(self) -> impl Iterator<Item = Pos> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Pos::new(row, col)))
    }

    /// Returns the neighbour of `pos`, unless that is off the board.
    #[inline]
    pub fn step(self, pos: Pos, direction: Direction) -> Option<Pos> {
        let (down, right) = direction.offset();
        let next = Pos::new(pos.row.checked_add_signed(down)?, pos.col.checked_add_signed(right)?);
        self.contains(next).then_some(next)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.rows, self.cols)
    }
}

/// A cell, counted from 0 at the top left. Players see positions counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    pub row: u8,
    pub col: u8,
}

impl Pos {
    #[inline]
    pub const fn new(row: u8, col: u8) -> Self {
        Self { row, col }
    }

    /// Returns the Manhattan distance between two cells.
    #[inline]
    pub fn distance(self, other: Pos) -> u8 {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// Returns the way to `other`, if it is a different cell of the same row or column.
    pub fn direction_to(self, other: Pos) -> Option<Direction> {
        use std::cmp::Ordering::{Equal, Greater, Less};
        match (other.row.cmp(&self.row), other.col.cmp(&self.col)) {
            (Less, Equal) => Some(Direction::Up),
            (Greater, Equal) => Some(Direction::Down),
            (Equal, Less) => Some(Direction::Left),
            (Equal, Greater) => Some(Direction::Right),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Direction; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The order in which arrow keys are listed.
    pub const READING: [Direction; 4] = [Self::Left, Self::Up, Self::Down, Self::Right];

    #[inline]
    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// Returns the matching direction on a board whose rows and columns are exchanged.
    pub fn transposed(self) -> Self {
        match self {
            Self::Up => Self::Left,
            Self::Down => Self::Right,
            Self::Left => Self::Up,
            Self::Right => Self::Down,
        }
    }

    /// Returns the change in row and in column.
    #[inline]
    pub fn offset(self) -> (i8, i8) {
        match self {
            Self::Up => (-1, 0),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn arrow(self) -> char {
        match self {
            Self::Up => '↑',
            Self::Down => '↓',
            Self::Left => '←',
            Self::Right => '→',
        }
    }

    pub fn letter(self) -> char {
        char::from(self.name().as_bytes()[0])
    }

    pub fn read(word: &str) -> Result<Self, Invalid> {
        Self::from_word(word.trim()).ok_or_else(|| invalid!("{} is not a direction: use u, d, l or r", quoted(word)))
    }

    /// Reads a name or its first letter, in any case.
    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| {
            let name = direction.name();
            word.eq_ignore_ascii_case(name) || word.eq_ignore_ascii_case(&name[..1])
        })
    }
}

/// Which way to go through a row of choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Towards {
    Previous,
    Next,
}

impl Towards {
    /// Returns the neighbour of `index` among `count` choices, wrapping round.
    pub fn cycle(self, index: usize, count: usize) -> usize {
        let count = count.max(1);
        match self {
            Self::Previous => (index + count - 1) % count,
            Self::Next => (index + 1) % count,
        }
    }

    /// Returns the neighbour of `current` among `choices`, wrapping round.
    pub fn neighbour<T: Clone + PartialEq>(self, current: &T, choices: &[T]) -> T {
        let index = choices.iter().position(|choice| choice == current).unwrap_or(0);
        choices.get(self.cycle(index, choices.len())).unwrap_or(current).clone()
    }
}
