//! What this repository's benchmarks, examples and fuzzer need. It is not for other programs, and can change in any
//! release.
//!
//! Each file is a tool of its own. Start from the subcommand in `examples/workshop` that runs it.

mod bots;
mod generator;
mod judgement;
mod parsers;
mod samples;
mod trainer;
mod tuner;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use crate::coach::bots::Bot;
pub use crate::coach::solver::{Tables, solve, solve_by_manhattan};
pub use crate::coach::{JobHandle, Limit};
pub use crate::engine::{Board, Event, Events, Game, Mode, Opponent, Round, Rules, Seed, Setup, SetupKind, Size};
pub use crate::games::puzzles::setup as puzzle_setup;
pub use crate::games::swap::journey::levels;
pub use crate::games::{Difficulty, GameState, info, opening_board, standard, variants};
pub use crate::tui::Simulator;
pub use bots::{BotResult, Contender, play_bot, play_match};
pub use generator::puzzle_file;
pub use judgement::{Flag, flags, forecasts};
pub use parsers::{PARSERS, exercise};
pub use samples::{bot_record, code_of_each_variant, hint_times, long_record, review_time, short_record};
pub use trainer::{calibrate_model, model_names, train_estimator, train_model};
pub use tuner::{Tuning, passes, tune, unlimited_level};

/// Calls `work` with each number below `count`, on all cores, and returns the results in order.
pub fn for_each_number<T: Send>(count: u64, work: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let next = AtomicU64::new(0);
    let do_some = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&number| number < count);
        numbers.map(|number| (number, work(number))).collect::<Vec<_>>()
    };
    let mut results: Vec<(u64, T)> = std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(do_some)).collect();
        threads
            .into_iter()
            .flat_map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    results.sort_by_key(|&(number, _)| number);
    results.into_iter().map(|(_, result)| result).collect()
}
