//! Line mode: the same games as a dialogue, with no escape codes.

mod console;
mod dialogue;
mod drill;
mod drop;
mod game;

mod lines;
mod narration;
mod questions;

mod slide;
mod swap;

pub use console::Console;

pub use drill::drill;
pub use game::play;
pub use lines::{InputLine, Lines};
pub use narration::replay;
pub use questions::ask_dimension;
