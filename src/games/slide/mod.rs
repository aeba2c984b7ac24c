//! Slide: the sliding puzzle.

mod batch;
mod cells;
mod goal;
mod modes;
mod notation;
mod position;
mod push;
mod rules;
#[cfg(test)]
mod tests;

pub use batch::Splitter;
pub use goal::Goal;
pub use modes::{CLASSIC, PUZZLES};
pub use notation::read_board;
pub use position::{gap, home};
pub use push::{Push, read_pushes, write_moves};
pub use rules::SlideGame;
