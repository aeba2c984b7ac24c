//! Setups and games for the tests of every layer.

use std::str::FromStr;

use proptest::test_runner::{Config, RngSeed};

use super::{info, standard, variants};
use crate::engine::{Events, Game, Invalid, Mode, Rules, Seed, Setup};

/// Returns a game of every variant: its Normal board, a level, or a puzzle.
pub fn every_mode(seed: Seed) -> Vec<Setup> {
    variants::ALL.iter().map(|variant| variants::sample(variant, seed).unwrap()).collect()
}

/// Returns the setup of a game on `board`, with `tiles` to come first.
pub fn arranged(game: Game, mode: Mode, board: &str, tiles: &str) -> Setup {
    let size = (info(game).read_board)(board).unwrap().size();
    Setup { size, board: Some(board.into()), tiles: (!tiles.is_empty()).then(|| tiles.into()), ..standard(game, mode) }
}

pub fn deal<G: Rules>(setup: &Setup) -> G {
    G::deal(setup, &mut Events::ignored()).unwrap()
}

/// Plays moves that are written as in a record and separated by `;`.
pub fn play<G: Rules<Move: FromStr<Err = Invalid>>>(game: &mut G, moves: &str) -> Vec<crate::engine::Event> {
    let mut events = Events::kept();
    for choice in moves.split(';') {
        game.play(choice.parse().unwrap(), &mut events).unwrap();
    }
    events.into_vec()
}

/// Returns a configuration under which proptest tries the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
