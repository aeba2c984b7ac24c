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
pub mod record;
mod scramble;
pub mod slide;
mod state;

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
pub use drop::versus::Seat;
pub use info::GameInfo;
pub use log::log_lines;
pub use measure::Measure;
pub use medal::{Medal, Medals};
pub use notation::{Alphabet, LONGEST_BOARD};
pub use puzzle::{Puzzle, Stars};
pub use scramble::on_scramble;
pub use state::{GameState, Move, split_times};
pub use variant::{Clock, Difficulty, Figure, Hints, Variant};
pub use variants::{info, opening_board, standard, variant_of};
