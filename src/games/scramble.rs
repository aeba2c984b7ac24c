//! A pasted board, in a game where that says all there is to say.

use super::variants::{opening_board, standard, variant_of};
use crate::engine::{Invalid, Seed, Setup, SetupKind};

/// A game like `setup` on a pasted board. A line of moves after the board is passed over.
pub fn on_scramble(setup: &Setup, text: &str) -> Result<Setup, Invalid> {
    let info = variant_of(setup).info;
    let first_line = text.split(['\n', '\r']).find(|line| !line.trim().is_empty()).unwrap_or_default();
    let board = (info.read_board)(text).or_else(|cause| (info.read_board)(first_line).map_err(|_| cause))?;
    // A series keeps its length, and a puzzle gives way to Classic.
    let kind = if setup.is_puzzle() { SetupKind::Dealt } else { setup.kind.clone() };
    let alike = Setup { kind, seed: Seed::fresh(), ..standard(setup.game, setup.mode) };
    let pasted = Setup { size: board.size(), board: Some(info.alphabet.write_board(&board)), ..alike };
    opening_board(&pasted).map(|_| pasted)
}
