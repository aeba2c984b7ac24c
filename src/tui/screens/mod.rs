//! A file or a folder for each screen. None imports another.

mod board;
mod code;
mod daily;
mod drill;
mod help;
mod home;
mod ladder;
mod learn;
mod levels;
mod play;
mod puzzles;
mod replay;
mod review;
mod router;
mod saves;
mod scores;
mod settings;

pub use router::{home, open};
