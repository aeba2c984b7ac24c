//! A game's looks, for screens that know only its setup.

use super::Playable;
use crate::engine::{Board, Seed, Setup};
use crate::games::with_rules;
use crate::tui::board::Art;

const SAMPLE_SEED: Seed = Seed(7);

pub fn art(setup: &Setup) -> Art {
    with_rules!(setup, G => G::ART)
}

/// A board of this setup as it might look in play.
pub fn sample_board(setup: &Setup) -> Option<Board> {
    with_rules!(setup, G => G::sample_board(&setup.clone().with_seed(SAMPLE_SEED)))
}
