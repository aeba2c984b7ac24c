//! The game screen, for every variant.

mod clipboard;
mod coaching;
mod draw;
mod end_card;
mod ghost;
mod guide;
mod opponent;
mod panel;
mod past;
mod result_words;
mod screen;
mod state;

pub use state::Play;
