//! A move in Slide, and its notation.

use crate::engine::text::quoted;
use crate::engine::{Direction, Invalid, invalid};
use std::fmt;
use std::str::FromStr;

/// One or more tiles pushed towards the gap. `direction` is the way the tiles go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Push {
    pub direction: Direction,
    pub tiles: u8,
}

impl From<Direction> for Push {
    fn from(direction: Direction) -> Self {
        Self { direction, tiles: 1 }
    }
}

impl fmt::Display for Push {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.direction.letter().to_ascii_uppercase())?;
        if self.tiles > 1 { write!(f, "{}", self.tiles) } else { Ok(()) }
    }
}

impl FromStr for Push {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        read_push(text).ok_or_else(|| invalid!("{} is not a move", quoted(text)))
    }
}

fn read_push(text: &str) -> Option<Push> {
    let (letter, count) = text.split_at_checked(1)?;
    let tiles = if count.is_empty() { 1 } else { count.parse().ok().filter(|&tiles| tiles > 0)? };
    Some(Push { direction: Direction::from_word(letter)?, tiles })
}

/// Writes single moves with their runs counted, as in `ULD2RU3`.
pub fn write_moves(moves: &[Direction]) -> String {
    moves.chunk_by(|a, b| a == b).map(|run| Push { direction: run[0], tiles: run.len() as u8 }.to_string()).collect()
}

/// Reads what [`write_moves`] writes.
pub fn read_pushes(text: &str) -> Option<Vec<Push>> {
    let mut pushes = Vec::new();
    let mut rest = text.trim();
    while let Some((_, tail)) = rest.split_at_checked(1) {
        let digits = tail.find(|c: char| !c.is_ascii_digit()).unwrap_or(tail.len());
        let (push, others) = rest.split_at(1 + digits);
        pushes.push(push.parse().ok()?);
        rest = others.trim_start_matches([' ', ',']);
    }
    (rest.is_empty() && !pushes.is_empty()).then_some(pushes)
}
