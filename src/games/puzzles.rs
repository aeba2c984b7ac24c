//! The built-in puzzles, and the stars that a solution earns.

use super::spec;
use crate::engine::{FullColumn, Game, Invalid, Mode, PuzzleRef, Setup, invalid};
use serde::Deserialize;
use std::sync::OnceLock;

#[derive(Clone, Debug, Deserialize)]
pub struct Puzzle {
    pub name: String,
    pub board: String,
    pub par: u32,
    pub tiles: Option<String>,
}

impl Puzzle {
    pub fn setup(&self, game: Game, number: u16) -> Result<Setup, Invalid> {
        let spec = spec(game);
        let size = (spec.read_board)(&self.board)?.size();
        let types = spec.types.as_ref().map_or(0, |types| *types.end());
        Ok(Setup {
            full_column: if self.tiles.is_some() { FullColumn::Refuse } else { FullColumn::End },
            board: Some(self.board.clone()),
            tiles: self.tiles.clone(),
            puzzle: Some(PuzzleRef { number, par: self.par }),
            ..Setup::new(game, Mode::Puzzle, size, types, 0)
        })
    }
}

/// A game's puzzles in order. Codes and records name them by number, so new ones go at the end.
pub fn all(game: Game) -> &'static [Puzzle] {
    #[derive(Deserialize)]
    struct File {
        puzzle: Vec<Puzzle>,
    }
    static PARSED: [OnceLock<Vec<Puzzle>>; 3] = [const { OnceLock::new() }; 3];
    let text = match game {
        Game::Drop => include_str!("../../assets/puzzles/drop.toml"),
        Game::Swap => include_str!("../../assets/puzzles/swap.toml"),
        Game::Slide => include_str!("../../assets/puzzles/slide.toml"),
    };
    PARSED[game as usize].get_or_init(|| toml::from_str(text).map_or(Vec::new(), |file: File| file.puzzle))
}

/// The puzzle with this number, counted from 1.
pub fn get(game: Game, number: u16) -> Option<&'static Puzzle> {
    all(game).get(usize::from(number).checked_sub(1)?)
}

pub fn setup(game: Game, number: u16) -> Result<Setup, Invalid> {
    let missing = || invalid!("{} has no puzzle {number}: choose from 1 to {}", game.title(), all(game).len());
    get(game, number).ok_or_else(missing)?.setup(game, number)
}

/// From none, for unsolved, to three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stars(pub u8);

impl Stars {
    pub const MOST: Stars = Stars(3);

    /// Three at par, two within half as many moves again, and one for any other solution or one with hints.
    pub fn earned(par: u32, moves: u32, hinted: bool) -> Self {
        match moves {
            _ if hinted => Self(1),
            _ if moves <= par => Self::MOST,
            _ if moves <= par.saturating_add(par.div_ceil(2)) => Self(2),
            _ => Self(1),
        }
    }
}

impl std::fmt::Display for Stars {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (0..Self::MOST.0).try_for_each(|star| f.write_str(if star < self.0 { "★" } else { "☆" }))
    }
}
