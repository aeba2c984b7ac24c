//! A puzzle, a file of them, and the stars that a solution earns.

use std::sync::OnceLock;

use serde::Deserialize;

use super::GameInfo;
use crate::engine::{FullColumn, Invalid, Level, Mode, Points, PuzzleRef, Setup, SetupKind};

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

/// A file of puzzles, parsed on first use. Codes and records name them by number, so new ones go at the end.
pub struct PuzzleSet {
    text: &'static str,
    parsed: OnceLock<Vec<Puzzle>>,
}

impl PuzzleSet {
    pub const fn new(text: &'static str) -> Self {
        Self { text, parsed: OnceLock::new() }
    }

    pub fn all(&self) -> &[Puzzle] {
        #[derive(Deserialize)]
        struct File {
            puzzle: Vec<Puzzle>,
        }
        self.parsed.get_or_init(|| toml::from_str(self.text).map_or(Vec::new(), |file: File| file.puzzle))
    }
}

/// From none, for unsolved, to three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stars(pub u8);

impl Stars {
    pub const MOST: Stars = Stars(3);

    /// For a level that was passed. Any help holds it to one.
    pub fn of_level(level: &Level, score: Points, assisted: bool) -> Self {
        Self(1 + level.stars.iter().filter(|&&mark| !assisted && score >= mark).count() as u8)
    }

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
