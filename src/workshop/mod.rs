//! What this repository's benchmarks, examples and fuzzer need. It is not for other programs, and can change in any
//! release.

mod generator;
mod parsers;
mod samples;

pub use crate::coach::bots::Bot;
pub use crate::coach::solver::{Tables, solve, solve_by_manhattan};
pub use crate::coach::{Limit, Progress};
pub use crate::engine::{Board, Game, Mode, Seed, Setup, Size};
pub use crate::games::puzzles::setup as puzzle_setup;
pub use crate::games::{Level, opening_board, spec, standard, variants};
pub use crate::tui::Simulator;
pub use generator::puzzle_file;
pub use parsers::{PARSERS, exercise};
pub use samples::{BotResult, hint_times, long_record, play_bot, short_record};
