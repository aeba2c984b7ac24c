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
mod store;
mod tui;

pub use cli::run;

/// What this repository's benchmarks and examples need. It is not for other programs, and can change in any release.
#[doc(hidden)]
pub mod workshop {
    pub use crate::coach::bots::{Bot, Outing};
    pub use crate::coach::generator::puzzle_file;
    pub use crate::coach::solver::{Tables, solve, solve_by_manhattan};
    pub use crate::coach::{Limit, Progress};
    pub use crate::engine::{Board, Game, Mode, Seed, Setup, Size};
    pub use crate::games::{PRESET_NAMES, opening_board, spec};
    pub use crate::tui::Simulator;
}
