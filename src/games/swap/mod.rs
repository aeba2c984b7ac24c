//! Swap: neighbouring numbers change places, and three in a line go. Read [`SwapGame`] first.

mod arcade;
mod deal;
pub mod journey;
mod modes;
mod pair;
mod rules;
#[cfg(test)]
mod tests;

pub use modes::{ARCADE, CLASSIC, INFO, JOURNEY, PUZZLES};
pub use pair::{Pair, read_position};
pub use rules::SwapGame;
