//! The built-in puzzles, by game and number, and the stars that a solution earns.

use std::fmt;

use serde::Deserialize;

use super::{GameInfo, Variant, info, variants};
use crate::engine::{FullColumn, Game, Invalid, Level, Mode, Points, PuzzleRef, Setup, SetupKind, invalid};

#[derive(Clone, Debug, Deserialize)]
pub struct Puzzle {
    pub name: String,
    pub board: String,
    pub par: u32,
    pub tiles: Option<String>,
}

impl Puzzle {
    pub fn setup(&self, info: &GameInfo, number: u16) -> Result<Setup, Invalid> {
        let size = (info.read_board)(&self.board)?.size();
        let types = info.types.as_ref().map_or(0, |types| *types.range.end());
        Ok(Setup {
            full_column: if self.tiles.is_some() { FullColumn::Refuse } else { FullColumn::End },
            board: Some(self.board.clone()),
            tiles: self.tiles.clone(),
            kind: SetupKind::Puzzle(PuzzleRef { number, par: self.par }),
            ..Setup::new(info.game, Mode::Puzzle, size, types)
        })
    }
}

/// Parses a built-in file of puzzles. Codes and records name them by number, so new ones go at the end.
///
/// Panics if the file is malformed, which is a bug: the tests read every one.
pub(super) fn parse(file_name: &str, text: &str) -> Vec<Puzzle> {
    #[derive(Deserialize)]
    struct PuzzleFile {
        puzzle: Vec<Puzzle>,
    }
    let file: PuzzleFile = toml::from_str(text).unwrap_or_else(|error| panic!("{file_name}: {error}"));
    file.puzzle
}

/// The rating of a puzzle or a level: from no stars, while it is unsolved, to three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stars(pub u8);

impl Stars {
    pub const MOST: Stars = Stars(3);

    /// Returns the stars for a level that was passed. Any help holds them to one.
    pub fn of_level(level: &Level, score: Points, assisted: bool) -> Self {
        if assisted {
            return Self(1);
        }
        let marks_reached = level.stars.iter().filter(|&&mark| score >= mark).count();
        Self(1 + marks_reached as u8)
    }

    /// Returns the stars for a solved puzzle: three at par, two within half as many moves again, and one for a longer
    /// solution or one with hints.
    pub fn earned(par: u32, moves: u32, hinted: bool) -> Self {
        if hinted || moves > par.saturating_add(par.div_ceil(2)) {
            Self(1)
        } else if moves > par {
            Self(2)
        } else {
            Self::MOST
        }
    }
}

impl fmt::Display for Stars {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for star in 0..Self::MOST.0 {
            f.write_str(if star < self.0 { "★" } else { "☆" })?;
        }
        Ok(())
    }
}

/// Returns the variant that holds a game's puzzles.
pub fn variant(game: Game) -> Option<&'static Variant> {
    variants::of_game(game).find(|variant| variant.has_puzzles())
}

pub fn all(game: Game) -> &'static [Puzzle] {
    variant(game).map_or(&[], Variant::puzzles)
}

/// Returns the puzzle with this number, counted from 1.
pub fn get(game: Game, number: u16) -> Option<&'static Puzzle> {
    all(game).get(usize::from(number).checked_sub(1)?)
}

pub fn setup(game: Game, number: u16) -> Result<Setup, Invalid> {
    let missing = || invalid!("{} has no puzzle {number}: choose from 1 to {}", game.title(), all(game).len());
    get(game, number).ok_or_else(missing)?.setup(info(game), number)
}

/// Returns the built-in puzzle that `setup` matches in full, since a record can claim any number and par.
pub fn of(setup: &Setup) -> Option<&'static Puzzle> {
    let claimed = setup.puzzle()?;
    get(setup.game, claimed.number).filter(|puzzle| {
        puzzle.par == claimed.par && setup.board.as_ref() == Some(&puzzle.board) && setup.tiles == puzzle.tiles
    })
}
