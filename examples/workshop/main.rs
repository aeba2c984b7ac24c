//! The tools that make Tilefall's assets and measure its coach: `cargo run --release --example workshop -- TOOL`.
//!
//! They are one example so that `cargo test` compiles and links only one.

mod bots;
mod habits;
mod journey;
mod judgement;
mod pictures;
mod puzzles;
mod recording;
mod svg;
mod train;
mod versus;

use std::error::Error;
use std::path::PathBuf;

use clap::Parser;

/// Makes Tilefall's assets and measures its coach
#[derive(Parser)]
#[command(name = "workshop")]
enum Tool {
    /// Play the three bots on every preset
    Bots {
        #[arg(default_value_t = 200)]
        seeds: u64,
    },
    /// Play bots with and without each habit, and count what their reviews tell them
    Habits {
        #[arg(default_value_t = 200)]
        games: u64,
    },
    /// Report how the bots do on Journey's levels
    Journey {
        #[command(subcommand)]
        action: Option<journey::Action>,
    },
    /// Test the coach's forecasts, or the costs that it gives
    Judgement {
        #[arg(default_value = "forecasts")]
        table: judgement::Table,
        /// Only this mode, such as drop-marathon
        mode: Option<String>,
    },
    /// Draw the README's pictures
    Pictures,
    /// Write the banks of rated and daily puzzles
    Puzzles,
    /// Compare the puzzles' ratings with the failures of another kind of solver
    Ratings,
    /// Film the README's recording
    Recording {
        #[arg(default_value = "target/release/tilefall")]
        binary: PathBuf,
    },
    /// Train a network and fit its curves
    Train {
        /// slide, or a model such as drop-marathon
        name: String,
        /// Keep the network, and only fit its curves
        #[arg(value_parser = ["curves"])]
        only: Option<String>,
    },
    /// Play the opponents of Versus against each other
    Versus {
        #[arg(default_value_t = 200)]
        seeds: u64,
    },
}

fn main() -> Result<(), Box<dyn Error>> {
    match Tool::parse() {
        Tool::Bots { seeds } => bots::run(seeds),
        Tool::Habits { games } => habits::run(games),
        Tool::Journey { action } => journey::run(action),
        Tool::Judgement { table, mode } => judgement::run(table, mode.as_deref()),
        Tool::Pictures => pictures::run()?,
        Tool::Puzzles => puzzles::write()?,
        Tool::Ratings => puzzles::check(),
        Tool::Recording { binary } => recording::run(&binary)?,
        Tool::Train { name, only } => train::run(&name, only.is_some()),
        Tool::Versus { seeds } => versus::run(seeds),
    }
    Ok(())
}
