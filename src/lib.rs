//! Three tile puzzles for the terminal. The supported interface is the `tilefall` command, which is [`run`].
//!
//! Each layer imports only from those before it: `platform`, `engine`, `games`, `coach`, `store`, the front ends
//! `plain` and `tui`, and `cli`.

mod cli;
mod coach;
mod engine;
mod games;
mod plain;
mod platform;
mod stop;
mod store;
mod tui;

pub use cli::run;

#[doc(hidden)]
pub mod workshop;
