//! What all the modes of one game have in common.

use std::ops::RangeInclusive;

use super::Alphabet;
use super::lessons::Course;
use crate::engine::text::counted;
use crate::engine::{Board, Game, Invalid, Points};

pub struct GameInfo {
    pub game: Game,
    /// One line for `--help`, and the flags of its example.
    pub about: &'static str,
    pub example: &'static str,
    pub shortest_side: u8,
    /// The board is usually square, and chosen by one number.
    pub square: bool,
    /// Absent where every tile is different.
    pub types: Option<TileTypes>,
    pub alphabet: Alphabet,
    /// What a turn is called.
    pub turn: &'static str,
    /// What a race counts, and whether a board alone defines a game, so that one can be pasted.
    pub race_unit: &'static str,
    pub takes_scrambles: bool,
    pub showcase: Script,
    pub course: Option<&'static Course>,
    pub read_board: fn(&str) -> Result<Board, Invalid>,
}

/// A few moves on a small board, which show what the game is.
pub struct Script {
    pub board: &'static str,
    pub tiles: &'static str,
    /// In the notation of records.
    pub moves: &'static [&'static str],
}

/// The kinds of tile in a game that deals them at random.
pub struct TileTypes {
    pub range: RangeInclusive<u8>,
    /// What one is called.
    pub noun: &'static str,
    /// Why fewer are refused, where that is not obvious.
    pub why_not_fewer: Option<&'static str>,
    /// What `--tiles` gives.
    pub given: &'static str,
}

impl GameInfo {
    /// Such as `61 points in 90 drops`.
    pub fn standing(&self, score: Points, turns: u32) -> String {
        format!("{} in {}", counted(score, "point"), counted(turns, self.turn))
    }
}
