//! The list of every variant. Menus, flags, settings, codes, scores and tests all read it.

use super::swap::journey::levels;
use super::{Difficulty, GameInfo, GameState, Variant, drop, slide, swap};
use crate::engine::{Board, Events, Game, Invalid, Mode, Rules, Seed, Setup, Size};

/// In the order in which they are offered. Each game's variants stand together, its default first.
pub static ALL: &[&Variant] = &[
    &drop::CLASSIC,
    &drop::MARATHON,
    &drop::VERSUS,
    &drop::PUZZLES,
    &swap::CLASSIC,
    &swap::ARCADE,
    &swap::JOURNEY,
    &swap::PUZZLES,
    &slide::CLASSIC,
    &slide::RELAY,
    &slide::SERIES,
    &slide::BLIND,
    &slide::PUZZLES,
];

/// Each game's default variant, whose board is set in the config file.
pub fn defaults() -> impl Iterator<Item = &'static Variant> + Clone {
    ALL.chunk_by(|a, b| a.game() == b.game()).map(|variants| variants[0])
}

pub fn games() -> impl Iterator<Item = Game> + Clone {
    defaults().map(Variant::game)
}

pub fn of_game(game: Game) -> impl Iterator<Item = &'static Variant> + Clone {
    ALL.iter().copied().filter(move |variant| variant.game() == game)
}

/// The variants of a game that deal their boards at random.
pub fn dealt(game: Game) -> impl Iterator<Item = &'static Variant> + Clone {
    of_game(game).filter(|variant| variant.is_dealt())
}

pub fn default_of(game: Game) -> &'static Variant {
    of_game(game).next().unwrap_or(ALL[0])
}

/// A mode that the game lacks gives the game's default.
pub fn find(game: Game, mode: Mode) -> &'static Variant {
    of_game(game).find(|variant| variant.mode == mode).unwrap_or_else(|| default_of(game))
}

pub fn variant_of(setup: &Setup) -> &'static Variant {
    find(setup.game, setup.mode)
}

pub fn info(game: Game) -> &'static GameInfo {
    default_of(game).info
}

/// A mode's Normal board. A mode without one gives that of the game's default.
pub fn standard(game: Game, mode: Mode) -> Setup {
    let normal = find(game, mode).preset(Difficulty::Normal).or_else(|| default_of(game).preset(Difficulty::Normal));
    normal.unwrap_or(Setup::new(game, mode, Size::new(0, 0), 0))
}

/// The board that a setup starts with, or what is wrong with the setup.
pub fn opening_board(setup: &Setup) -> Result<Board, Invalid> {
    GameState::deal(setup, &mut Events::ignored()).map(|state| state.board().clone())
}

/// A game of a variant, for tests and benchmarks: its Normal board, a late level, or a puzzle.
pub fn sample(variant: &Variant, seed: Seed) -> Option<Setup> {
    match variant.preset(Difficulty::Normal) {
        Some(setup) => Some(setup.with_seed(seed)),
        None if variant.has_levels() => levels::setup(58, seed).ok(),
        None => variant.puzzles().get(11)?.setup(variant.info, 12).ok(),
    }
}
