//! The full-screen front end.
//!
//! Read `App` (in `app.rs`) first: it sends input to a stack of `Screen`s and draws the top one through a `Ui`. Screens
//! share a `Context`, and ask for one another by [`Route`](crate::route::Route). [`run`] drives the `App` on a real terminal, and
//! [`Simulator`] without one.

mod abilities;
mod app;
mod board;
mod board_view;
mod boards;
mod colour;
mod context;
mod duel;
mod games;
mod input;
mod panes;
mod paste;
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
pub use simulator::Simulator;
pub use terminal::run;
