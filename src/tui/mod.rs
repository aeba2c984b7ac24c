//! The full-screen front end.

mod animation;
mod app;
mod board;
mod canvas;
mod colour;
mod context;
mod games;
mod screen;
mod screens;
mod simulator;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

pub use app::Opening;
pub use simulator::Simulator;
pub use terminal::{Abilities, run};
