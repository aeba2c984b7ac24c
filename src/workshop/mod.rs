//! What this repository's benchmarks, examples and fuzzer need. It is not for other programs, and can change in any
//! release.

mod evaluate;
mod generator;
mod judgement;
mod matches;
mod parallel;
mod parsers;
mod samples;
mod trainer;
mod tuner;

pub use crate::coach::bots::Bot;
pub use crate::coach::solver::{Tables, solve, solve_by_manhattan};
pub use crate::coach::{JobHandle, Limit};
pub use crate::engine::{Board, Event, Events, Game, Mode, Opponent, Round, Rules, Seed, Setup, SetupKind, Size};
pub use crate::games::puzzles::setup as puzzle_setup;
pub use crate::games::swap::journey::levels;
pub use crate::games::{Difficulty, GameState, info, opening_board, standard, variants};
pub use crate::tui::Simulator;
pub use generator::puzzle_file;
pub use judgement::{Flag, flags, forecasts};
pub use matches::{Contender, play_match};
pub use parallel::for_each_number;
pub use parsers::{PARSERS, exercise};
pub use samples::{
    BotResult, bot_record, code_of_each_variant, hint_times, long_record, play_bot, review_time, short_record,
};
pub use trainer::{calibrate_model, model_names, train_estimator, train_model};
pub use tuner::{Tuning, passes, tune, unlimited_level};
