//! Slide: the sliding puzzle. Read [`SlideGame`] first: [`SlideRun`] and [`BlindGame`] wrap it.

mod batch;
mod blind;
mod cells;
mod modes;
mod notation;
mod position;
mod rules;
mod run;
#[cfg(test)]
mod tests;

pub use batch::Splitter;
pub use blind::BlindGame;
pub use modes::{BLIND, CLASSIC, PUZZLES, RELAY, SERIES};
pub use notation::{GapGoal, find_board, read_board, without_label};
pub use position::{OuterLine, Region, gap, home, is_home};
pub use rules::{Push, SlideGame, Split, SplitEnd, Transcript, read_pushes, write_moves};
pub use run::SlideRun;
