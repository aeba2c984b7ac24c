//! The rules, modes and notation of each game. Nothing here touches the terminal, the clock or a file.

pub mod code;
pub mod daily;
mod dimension;
pub mod drop;
pub mod help;
mod info;
pub mod lessons;
mod log;
mod measure;
mod medal;
mod notation;
mod puzzle;
pub mod puzzles;
mod scramble;
pub mod slide;

pub mod swap;
pub mod syllabus;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod titles;
mod variant;
pub mod variants;

pub use dimension::Dimension;
pub use info::GameInfo;
pub use measure::Measure;
pub use medal::{Medal, Medals};
pub use notation::{Alphabet, LONGEST_BOARD};
pub use puzzle::{Puzzle, Stars};
pub use scramble::on_scramble;
pub use variant::{Clock, Difficulty, Figure, Variant};
pub(crate) use variants::with_rules;
pub use variants::{info, opening_board, standard, variant_of};
