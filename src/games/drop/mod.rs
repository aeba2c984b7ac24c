//! Drop: letters fall into columns, and three in a line go. Read [`DropGame`] first.

mod marathon;
mod modes;
mod rules;
#[cfg(test)]
mod tests;
pub mod versus;

pub use marathon::{CLEAR_BONUS, Pace};
pub use modes::{CLASSIC, INFO, MARATHON, PUZZLES, VERSUS};
pub use rules::{Column, DropGame, EndCause, land};
