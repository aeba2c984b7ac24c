//! The first screen: the games as cards, with all their modes in sight.

mod card;
mod draw;
mod screen;
mod spots;

pub use screen::Home;
