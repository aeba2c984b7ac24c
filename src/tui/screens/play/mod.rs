//! The game screen, for every variant.

mod clipboard;
mod coaching;
mod draw;
mod end_card;

mod guide;
mod panel;
mod past;
mod result_words;
mod rival;
mod screen;
mod state;

pub use state::Play;
