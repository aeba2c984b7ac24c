//! Drop: letters fall into columns, and three in a line go.

mod marathon;
mod modes;
mod rules;
#[cfg(test)]
mod tests;

pub use marathon::{CLEAR_BONUS, Pace};
pub use modes::{CLASSIC, MARATHON, PUZZLES, SPEC};
pub use rules::{Column, DropGame, Ending, land};
