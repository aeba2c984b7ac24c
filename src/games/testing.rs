//! Setups and games for the tests of every layer.

use super::{puzzles, spec, standard};
use crate::engine::{Events, Game, Mode, Rules, Seed, Setup};
use proptest::test_runner::{Config, RngSeed};

/// The default game of every mode, and a puzzle of each game.
pub fn every_mode(seed: Seed) -> Vec<Setup> {
    let dealt = |game| spec(game).modes.iter().map(move |mode| standard(game, mode.mode).with_seed(seed));
    Game::ALL.into_iter().flat_map(|game| dealt(game).chain([puzzles::setup(game, 12).unwrap()])).collect()
}

pub fn arranged(game: Game, mode: Mode, board: &str, tiles: &str) -> Setup {
    let size = (spec(game).read_board)(board).unwrap().size();
    Setup { size, board: Some(board.into()), tiles: (!tiles.is_empty()).then(|| tiles.into()), ..standard(game, mode) }
}

pub fn deal<G: Rules>(setup: &Setup) -> G {
    G::deal(setup, &mut Events::ignored()).unwrap()
}

/// Plays moves that are written as in a record and separated by `;`.
pub fn play<G: Rules>(game: &mut G, moves: &str) -> Vec<crate::engine::Event> {
    let mut events = Events::kept();
    for choice in moves.split(';') {
        game.play(choice.parse().unwrap(), &mut events).unwrap();
    }
    events.into_vec()
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
