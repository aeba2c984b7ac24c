//! The game screen, for every variant.

mod coaching;
mod draw;
mod panel;
mod past;
mod screen;
mod state;

pub use state::Play;
