//! Three tile puzzles for the terminal. The supported interface is the `tilefall` command, which is [`run`].
//!
//! `docs/architecture.md` lists the layers, each of which imports only from those before it.

mod cli;
mod clock;
mod coach;
mod engine;
mod files;
mod friend;
mod games;
mod jobs;
mod plain;
mod platform;
mod progress;
mod route;
mod session;
mod settings;
mod stop;
mod store;
mod tui;

pub use cli::run;

#[doc(hidden)]
pub mod workshop;
