//! The title screen.

mod choice;
mod screen;

pub use screen::Menu;
