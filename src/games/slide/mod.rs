//! Slide: the sliding puzzle.

mod batch;
mod blind;
mod cells;
mod drills;
mod modes;
mod notation;
mod position;
mod push;
mod region;
mod rules;
mod run;

#[cfg(test)]
mod tests;

pub use batch::Splitter;
pub use blind::BlindGame;
pub use modes::{BLIND, CLASSIC, PUZZLES, RELAY, SERIES};
pub use notation::{GapGoal, read_board};
pub use position::{gap, home};
pub use push::{Push, read_pushes, write_moves};
pub use region::{OuterLine, Region, is_home};
pub use rules::{SlideGame, Split, SplitEnd, Transcript};
pub use run::SlideRun;
