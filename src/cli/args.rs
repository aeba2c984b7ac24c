//! The command line.

use crate::engine::text::quoted;
use crate::engine::{Game, Invalid, Mode, Seed, invalid};
use clap::{Args, Parser, Subcommand, ValueEnum};
use jiff::civil::Date;
use std::path::PathBuf;
use std::time::Duration;

/// Three tile puzzles for the terminal. Run it with no command for the menu.
#[derive(Parser)]
#[command(name = "tilefall", version, args_override_self = true)]
pub struct Cli {
    /// Read the settings from this file
    #[arg(long, global = true, value_name = "FILE", display_order = 100)]
    pub config: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Drop letters into columns; three in a line vanish
    #[command(
        allow_negative_numbers = true,
        after_help = "Example: tilefall drop --board '..../A.../AB.C' --tiles EFCA"
    )]
    Drop {
        /// Rows, 1 to 24
        #[arg(long, value_name = "N")]
        rows: Option<String>,
        /// Columns, 1 to 24
        #[arg(long, value_name = "N", alias = "columns")]
        cols: Option<String>,
        /// Different letters, 1 to 26
        #[arg(long, value_name = "N")]
        types: Option<String>,
        /// In Marathon, rows rise from below
        #[arg(long, ignore_case = true, default_value = "classic")]
        mode: DropMode,
        /// The first tiles to come, such as EFCA; then the seed takes over
        #[arg(long)]
        tiles: Option<String>,
        #[command(flatten)]
        deal: Deal,
    },
    /// Swap neighbouring numbers to match three
    #[command(allow_negative_numbers = true, after_help = "Example: tilefall swap --board 113/321/232 --tiles 221")]
    Swap {
        /// Rows, 3 to 24
        #[arg(long, value_name = "N")]
        rows: Option<String>,
        /// Columns, 3 to 24
        #[arg(long, value_name = "N", alias = "columns")]
        cols: Option<String>,
        /// Different numbers, 3 to 9
        #[arg(long, value_name = "N")]
        types: Option<String>,
        /// The score that wins a classic game, 1 to 1000000
        #[arg(long, value_name = "N")]
        target: Option<String>,
        /// Arcade is thirty moves with special tiles
        #[arg(long, ignore_case = true, default_value = "classic")]
        mode: SwapMode,
        /// The first new tiles, such as 221; then the seed takes over
        #[arg(long)]
        tiles: Option<String>,
        #[command(flatten)]
        deal: Deal,
    },
    /// Slide the numbers into order
    #[command(allow_negative_numbers = true, after_help = "Example: tilefall slide --board '1 2 3/4 5 6/7 0 8'")]
    Slide {
        /// The side of a square board, 3 to 24
        #[arg(long, value_name = "N", conflicts_with_all = ["rows", "cols"])]
        size: Option<String>,
        /// Rows, 3 to 24
        #[arg(long, value_name = "N")]
        rows: Option<String>,
        /// Columns, 3 to 24
        #[arg(long, value_name = "N", alias = "columns")]
        cols: Option<String>,
        #[command(flatten)]
        deal: Deal,
    },
    /// Continue the latest unfinished game
    Resume {
        #[command(flatten)]
        front: Front,
    },
    /// Play the game that a share code names
    Play {
        /// The code, in any letter case
        #[arg(required = true)]
        code: Vec<String>,
        #[command(flatten)]
        front: Front,
    },
    /// Play the games of the day: a Marathon, an Arcade and a 4x4 Slide
    Daily {
        /// Without it: the calendar, or in line mode the first game still to play
        #[arg(ignore_case = true)]
        game: Option<GameName>,
        /// Another day's games
        #[arg(long, value_name = "YYYY-MM-DD", value_parser = read_date)]
        date: Option<Date>,
        #[command(flatten)]
        front: Front,
    },
    /// Play a puzzle
    Puzzle {
        /// Whose puzzles
        #[arg(ignore_case = true)]
        game: GameName,
        /// Without it: the map, or in line mode the first unsolved puzzle
        number: Option<u16>,
        #[command(flatten)]
        front: Front,
    },
    /// Watch a recorded game
    Replay {
        /// A record, as listed by 'tilefall scores --json'
        file: PathBuf,
        #[command(flatten)]
        front: Front,
    },
    /// Show bests and recent games
    Scores {
        /// Print every finished game as JSON
        #[arg(long)]
        json: bool,
    },
    /// Solve Slide boards
    #[command(
        allow_negative_numbers = true,
        after_help = "Prints LENGTH, optimal or unproven, and the moves, separated by tabs.\n\
                      A move is the way the tile goes, with a count for a run: ULD2RU3."
    )]
    Solve {
        /// Such as '1 2 3/4 5 6/7 0 8'. Without it, one board on each line of stdin
        board: Option<String>,
        /// The limit for each board; then the best solution so far is printed
        #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = read_seconds)]
        time: Duration,
    },
    /// Find, create or show the settings
    Config {
        #[command(subcommand)]
        action: ConfigAction,
    },
    /// Print a completion script for a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
pub enum ConfigAction {
    /// Print the path of the file in force
    Path,
    /// Write a commented file with the defaults; it never overwrites
    Init,
    /// Print the settings in force
    Show,
}

#[derive(Args)]
pub struct Front {
    /// Line mode: a dialogue with no escape codes
    #[arg(long)]
    pub plain: bool,
}

#[derive(Args)]
pub struct Deal {
    /// The same number gives the same game everywhere
    #[arg(long, value_name = "N", value_parser = read_seed)]
    pub seed: Option<Seed>,
    /// The starting position, with '/' between rows; it sets the size too
    #[arg(long)]
    pub board: Option<String>,
    #[command(flatten)]
    pub front: Front,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum GameName {
    #[value(alias = "marathon")]
    Drop,
    #[value(alias = "arcade")]
    Swap,
    Slide,
}

impl From<GameName> for Game {
    fn from(name: GameName) -> Game {
        Game::ALL[name as usize]
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum DropMode {
    Classic,
    Marathon,
}

impl From<DropMode> for Mode {
    fn from(mode: DropMode) -> Mode {
        [Mode::Classic, Mode::Marathon][mode as usize]
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SwapMode {
    Classic,
    Arcade,
}

impl From<SwapMode> for Mode {
    fn from(mode: SwapMode) -> Mode {
        [Mode::Classic, Mode::Arcade][mode as usize]
    }
}

fn read_seed(text: &str) -> Result<Seed, Invalid> {
    text.trim().parse().map(Seed).map_err(|_| invalid!("a seed is a whole number from 0 to {}", u64::MAX))
}

fn read_seconds(text: &str) -> Result<Duration, Invalid> {
    let seconds = text.trim().parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0);
    let time = seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    time.ok_or_else(|| invalid!("give a number of seconds, such as 1 or 0.25"))
}

fn read_date(text: &str) -> Result<Date, Invalid> {
    let date = Date::strptime("%Y-%m-%d", text.trim()).ok().filter(|date| date.year() >= 1000);
    date.ok_or_else(|| invalid!("{} is not a date: write it as YYYY-MM-DD, such as 2027-01-31", quoted(text)))
}
