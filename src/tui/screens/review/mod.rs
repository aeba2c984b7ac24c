//! The coach's look back over a game.

mod boards;
mod play_out;
mod screen;
mod stages;
mod summary;

pub use screen::ReviewScreen;
