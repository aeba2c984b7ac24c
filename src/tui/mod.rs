//! The full-screen front end.

mod abilities;
mod app;
mod board;
mod board_view;
mod boards;
mod colour;
mod context;
mod games;
mod input;
mod panes;
mod playback;
mod screen;
mod screens;

mod simulator;

mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod ui;
mod widgets;

pub use abilities::{Abilities, Glyphs};
pub use screen::Route;
pub use simulator::Simulator;
pub use terminal::run;
