//! A pasted board, in a game where that says all there is to say.

use super::variant::Variant;
use super::variants::standard;
use crate::engine::{Invalid, Seed, Setup};

impl Variant {
    /// Nothing is dealt after the start.
    pub fn takes_scrambles(&self) -> bool {
        self.spec.types.is_none()
    }

    /// The game on a pasted board. A line of moves after it is passed over.
    pub fn on_scramble(&self, text: &str) -> Result<Setup, Invalid> {
        let (read, mut lines) = (self.spec.read_board, text.split(['\n', '\r']));
        let first_line = lines.find(|line| !line.trim().is_empty()).unwrap_or_default();
        let board = read(text).or_else(|cause| read(first_line).map_err(|_| cause))?;
        let setup = standard(self.game(), self.mode).with_seed(Seed::fresh());
        Ok(Setup { size: board.size(), board: Some(self.spec.alphabet.write_board(&board)), ..setup })
    }
}
