//! The full-screen front end.

mod abilities;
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
mod table;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

pub use abilities::Abilities;
pub use app::Opening;
pub use simulator::Simulator;
pub use terminal::run;
