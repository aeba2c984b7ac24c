//! The rules, modes and notation of each game. Nothing here touches the terminal, the clock or a file.
//!
//! Read [`GameState`] (in `state.rs`) first, which is a game of any mode in play, and then [`Variant`], which describes
//! a mode to the rest of the program. [`drop`](mod@drop), [`swap`] and [`slide`] each hold their rules in `rules.rs`
//! and their variants in `modes.rs`.

pub mod code;
mod dimension;
pub mod drop;
pub mod lessons;
mod medal;
mod notation;
mod puzzle_theme;
pub mod puzzles;
pub mod record;
pub mod slide;
mod state;
pub mod swap;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod variant;
pub mod variants;
mod words;

pub use dimension::Dimension;
pub use drop::versus::Seat;
pub use medal::{Measure, Medal, Medals};
pub use notation::{Alphabet, LONGEST_BOARD};
pub use puzzles::{Puzzle, Stars};
pub use state::{GameState, Move, split_times};
pub use variant::{Clock, Difficulty, Figure, GameInfo, Hints, Variant};
pub use variants::{Daily, info, is_same_deal, on_scramble, opening_board, showcase, standard, variant_of};
pub use words::{help, log_lines, titles};
