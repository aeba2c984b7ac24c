//! What this repository's benchmarks, examples and fuzzer need. It is not for other programs, and can change in any
//! release.
//!
//! Each file is a tool of its own. Start from the subcommand in `examples/workshop` that runs it.

mod bots;
mod costs;
mod group;
mod habits;
mod judgement;
mod parsers;
mod puzzles;
mod samples;
mod trainer;
mod tuner;

pub use crate::clock::Now;
pub use crate::coach::bots::Bot;
pub use crate::coach::solver::{Tables, solve, solve_by_manhattan};
pub use crate::coach::{JobHandle, Limit, for_each_number};
pub use crate::engine::{Board, Event, Events, Game, Mode, Opponent, Rng, Round, Rules, Seed, Setup, SetupKind, Size};
pub use crate::games::puzzles::setup as puzzle_setup;
pub use crate::games::swap::journey::levels;
pub use crate::games::{Difficulty, GameState, info, opening_board, standard, variants};
pub use crate::tui::Simulator;
pub use bots::{BotResult, Contender, bot_move, play_bot, play_match};
pub use costs::{Flag, flags};
pub use group::day_tokens;
pub use habits::{HabitBot, HabitTrial, habit_trial, habits_of};
pub use judgement::forecasts;
pub use parsers::{PARSERS, exercise};
pub use puzzles::{RatingCheck, bank_file, check_ratings};
pub use samples::{bot_record, code_of_each_variant, hint_times, long_record, review_time, short_record};
pub use trainer::{calibrate_model, model_names, train_estimator, train_model};
pub use tuner::{Tuning, passes, tune, unlimited_level};
