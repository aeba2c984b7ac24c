//! The built-in puzzles, by game and number, and the stars that a solution earns. Read [`Puzzle`] first.
//!
//! Each game has its classics, which have names and are on the map. The rated ones follow, and those and the daily ones
//! come from its `bank`.

mod bank;
pub mod daily;
#[cfg(test)]
mod tests;

use std::fmt;
use std::time::Duration;

use jiff::Timestamp;
use serde::Deserialize;

use super::record::{Header, Playthrough};
use super::{GameInfo, Variant, info, variants};
use crate::engine::{Events, FullColumn, Game, Invalid, Level, Mode, Points, PuzzleRef, Setup, SetupKind, invalid};

pub use super::puzzle_theme::Theme;
pub use bank::{Appraisal, Rating};

/// How many rated puzzles each game has.
pub const RATED: usize = 1000;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Puzzle {
    pub name: Option<String>,
    pub board: String,
    pub par: u32,
    pub tiles: Option<String>,
    /// The classics have none.
    #[serde(skip)]
    pub appraisal: Option<Appraisal>,
}

impl Puzzle {
    pub fn rating(&self) -> Option<Rating> {
        self.appraisal.as_ref().map(|appraisal| appraisal.rating)
    }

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

/// Parses a built-in file of classics.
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

pub fn classics(game: Game) -> &'static [Puzzle] {
    variant(game).map_or(&[], Variant::puzzles)
}

/// Returns a game's rated puzzles with their numbers, which go on from those of the classics.
pub fn rated(game: Game) -> impl Iterator<Item = (u16, &'static Puzzle)> {
    (classics(game).len() as u16 + 1..).zip(bank::of(game).iter().take(RATED))
}

/// The highest number that a player can ask for.
pub fn count(game: Game) -> usize {
    classics(game).len() + RATED
}

/// Returns the puzzle with this number, counted from 1.
pub fn get(game: Game, number: u16) -> Option<&'static Puzzle> {
    if let Some(nth) = number.checked_sub(daily::FIRST_NUMBER) {
        return bank::of(game).get(RATED + usize::from(nth));
    }
    let index = usize::from(number).checked_sub(1).filter(|&index| index < count(game))?;
    classics(game).get(index).or_else(|| bank::of(game).get(index - classics(game).len()))
}

/// Returns the setup of a classic or a rated puzzle. A daily one is asked for by its date.
pub fn setup(game: Game, number: u16) -> Result<Setup, Invalid> {
    if number >= daily::FIRST_NUMBER { Err(missing(game, number)) } else { setup_of_code(game, number) }
}

/// Like [`setup`], for a share code, which can also name a daily puzzle.
pub(super) fn setup_of_code(game: Game, number: u16) -> Result<Setup, Invalid> {
    get(game, number).ok_or_else(|| missing(game, number))?.setup(info(game), number)
}

fn missing(game: Game, number: u16) -> Invalid {
    invalid!("{} has no puzzle {number}: choose from 1 to {}", game.title(), count(game))
}

/// Returns the built-in puzzle that `setup` matches in full, since a record can claim any number and par.
pub fn of(setup: &Setup) -> Option<&'static Puzzle> {
    let claimed = setup.puzzle()?;
    get(setup.game, claimed.number).filter(|puzzle| {
        puzzle.par == claimed.par && setup.board.as_ref() == Some(&puzzle.board) && setup.tiles == puzzle.tiles
    })
}

/// Returns what is known of a rated or a daily puzzle.
pub fn appraisal(setup: &Setup) -> Option<&'static Appraisal> {
    of(setup)?.appraisal.as_ref()
}

pub fn is_rated(setup: &Setup) -> bool {
    appraisal(setup).is_some() && setup.puzzle().is_some_and(|puzzle| puzzle.number < daily::FIRST_NUMBER)
}

/// Plays the solution of a rated or a daily puzzle.
pub fn solved(header: &Header) -> Option<Playthrough> {
    let events = &mut Events::ignored();
    let mut played = Playthrough::deal(header.clone(), events).ok()?;
    for text in appraisal(&header.setup)?.solution.split(';') {
        let choice = played.state().read_move(text).ok()?;
        played.round.play(choice, Duration::ZERO, events).ok()?;
    }
    Some(played)
}

/// Says the idea of a rated or a daily puzzle in a sentence.
pub fn idea(setup: &Setup) -> Option<String> {
    idea_of(&solved(&Header::new(setup.clone(), Timestamp::UNIX_EPOCH))?)
}

/// Says the idea of the moves that solved a puzzle, if they show one.
pub fn idea_of(solved: &Playthrough) -> Option<String> {
    let moves: Vec<_> = solved.round.steps().iter().map(|step| step.choice).collect();
    Theme::of_solution(solved.round.start(), &moves).map(|(_, sentence)| sentence)
}
