//! The built-in puzzles, by game and number.

use super::{Puzzle, Variant, info, variants};
use crate::engine::{Game, Invalid, Setup, invalid};

/// The variant that holds a game's puzzles.
pub fn variant(game: Game) -> Option<&'static Variant> {
    variants::of_game(game).find(|variant| variant.has_puzzles())
}

pub fn all(game: Game) -> &'static [Puzzle] {
    variant(game).map_or(&[], Variant::puzzles)
}

/// The puzzle with this number, counted from 1.
pub fn get(game: Game, number: u16) -> Option<&'static Puzzle> {
    all(game).get(usize::from(number).checked_sub(1)?)
}

pub fn setup(game: Game, number: u16) -> Result<Setup, Invalid> {
    let missing = || invalid!("{} has no puzzle {number}: choose from 1 to {}", game.title(), all(game).len());
    get(game, number).ok_or_else(missing)?.setup(info(game), number)
}

/// The built-in puzzle that a setup is. A record can claim any number and par.
pub fn of(setup: &Setup) -> Option<&'static Puzzle> {
    let claimed = setup.puzzle()?;
    get(setup.game, claimed.number).filter(|puzzle| {
        puzzle.par == claimed.par && setup.board.as_ref() == Some(&puzzle.board) && setup.tiles == puzzle.tiles
    })
}
