//! A scramble from another program.

use super::modes::{CLASSIC, SPEC};
use super::notation::read_board;
use crate::engine::{Invalid, Seed, Setup};

/// The classic game on a pasted board. A line of moves after it is passed over.
pub fn pasted_scramble(text: &str) -> Result<Setup, Invalid> {
    let first_line = || text.split(['\n', '\r']).find(|line| !line.trim().is_empty()).unwrap_or_default();
    let board = read_board(text).or_else(|cause| read_board(first_line()).map_err(|_| cause))?;
    let setup = Setup::new(SPEC.game, CLASSIC.mode, board.size(), 0, 0).with_seed(Seed::fresh());
    Ok(Setup { board: Some(SPEC.alphabet.write_board(&board)), ..setup })
}
