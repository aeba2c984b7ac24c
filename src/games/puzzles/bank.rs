//! The puzzles that the workshop makes, and the lines of `assets/puzzles/GAME.tsv` that hold them.
//!
//! A line has the board, the tiles to come, the rating, the theme and a solution at par. The rated puzzles come first,
//! and then the daily ones.

use std::fmt;
use std::sync::LazyLock;

use serde::Serialize;

use super::{Puzzle, Theme};
use crate::engine::Game;

/// The strength of a player, or the difficulty of a puzzle, on Elo's scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Rating(pub u16);

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What the workshop found out about a puzzle.
#[derive(Clone, Debug, PartialEq)]
pub struct Appraisal {
    pub rating: Rating,
    pub theme: Theme,
    /// The moves in the notation of records, with `;` between them.
    pub solution: String,
}

/// Returns a game's bank, which is read when it is first needed.
pub(super) fn of(game: Game) -> &'static [Puzzle] {
    static DROP: LazyLock<Vec<Puzzle>> = LazyLock::new(|| parse(include_str!("../../../assets/puzzles/drop.tsv")));
    static SWAP: LazyLock<Vec<Puzzle>> = LazyLock::new(|| parse(include_str!("../../../assets/puzzles/swap.tsv")));
    static SLIDE: LazyLock<Vec<Puzzle>> = LazyLock::new(|| parse(include_str!("../../../assets/puzzles/slide.tsv")));
    match game {
        Game::Drop => &DROP,
        Game::Swap => &SWAP,
        Game::Slide => &SLIDE,
    }
}

/// Panics if a line is malformed, which is a bug: the tests read every one.
fn parse(text: &str) -> Vec<Puzzle> {
    text.lines().map(|line| Puzzle::of_bank_line(line).unwrap_or_else(|| panic!("not a puzzle: {line}"))).collect()
}

impl Puzzle {
    fn of_bank_line(line: &str) -> Option<Self> {
        let [board, tiles, rating, theme, solution] = line.split('\t').collect::<Vec<_>>()[..] else { return None };
        let appraisal =
            Appraisal { rating: Rating(rating.parse().ok()?), theme: theme.parse().ok()?, solution: solution.into() };
        Some(Self {
            name: None,
            board: board.into(),
            par: solution.split(';').count() as u32,
            tiles: (!tiles.is_empty()).then(|| tiles.into()),
            appraisal: Some(appraisal),
        })
    }

    /// Returns the puzzle's line in a bank. One that has not been appraised has only its board.
    pub fn bank_line(&self) -> String {
        let Some(Appraisal { rating, theme, solution }) = &self.appraisal else { return self.board.clone() };
        format!("{}\t{}\t{rating}\t{theme}\t{solution}", self.board, self.tiles.as_deref().unwrap_or_default())
    }
}
