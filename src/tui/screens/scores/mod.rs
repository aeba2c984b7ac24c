//! An overview of all bests, then a page for each board and for each game's puzzles.

mod screen;
mod sheet;

pub use screen::Scores;
