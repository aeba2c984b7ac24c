//! Three tile puzzles for the terminal. The supported interface is the `tilefall` command, which is [`run`].
//!
//! Each layer imports only from those before it: `platform`, `clock`, `files`, `engine`, `games`, `coach`, `settings`, `store`,
//! `progress`, `friend`, `session`, the front ends `plain` and `tui`, and `cli`.

mod cli;
mod clock;
mod coach;
mod engine;
mod files;
mod friend;
mod games;
mod plain;
mod platform;
mod progress;
mod session;
mod settings;
mod stop;
mod store;
mod tui;

pub use cli::run;

#[doc(hidden)]
pub mod workshop;
