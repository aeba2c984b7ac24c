//! The command line. The doc comments on the clap types are the help text.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueHint};

use jiff::civil::Date;
use strum::VariantNames;

use super::request::{Request, read_seed};
use crate::engine::text::quoted;
use crate::engine::{Game, Invalid, Mode, Seed, invalid};
use crate::friend::{Address, Hosting};
use crate::games::slide::GapGoal;
use crate::games::{Daily, variants};

/// Three tile puzzles for the terminal. Run it with no command for the menu.
#[derive(Parser)]
#[command(name = "tilefall", version, args_override_self = true, max_term_width = 80)]
pub struct Cli {
    /// Read the settings from this file
    #[arg(long, global = true, value_name = "FILE", display_order = 100)]
    pub config: Option<PathBuf>,
    #[command(flatten)]
    pub front: Front,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Deal(Request),
    /// Continue the latest unfinished game
    Resume {
        /// Take the win in the latest live game, whose other side is gone
        #[arg(long)]
        claim: bool,
        /// Remove the latest live game, so that it counts for nobody
        #[arg(long, conflicts_with = "claim")]
        call_off: bool,
        #[command(flatten)]
        hosting: HostingFlags,
        #[command(flatten)]
        front: Front,
    },
    /// Play a share code, a challenge, an invitation, a Slide board or a record
    Play {
        /// The text, which may be a whole message, or a file that holds it
        #[arg(required = true, value_name = "TEXT|FILE", value_hint = ValueHint::FilePath)]
        text: Vec<String>,
        #[command(flatten)]
        front: Front,
    },
    /// Play the games of the day: a puzzle, a Marathon, an Arcade and a 4x4 Slide
    Daily {
        /// Without it: the table, or in line mode the first game still to play, and the puzzle last
        #[arg(ignore_case = true, value_parser = daily_names())]
        game: Option<Daily>,
        /// Another day's games
        #[arg(long, value_name = "YYYY-MM-DD", value_parser = read_date)]
        date: Option<Date>,
        #[command(flatten)]
        front: Front,
    },
    /// Play a puzzle
    Puzzle {
        /// Whose puzzles
        #[arg(ignore_case = true, value_parser = game_names())]
        game: Game,
        /// Without it: the map, or in line mode the first unsolved puzzle
        number: Option<u16>,
        /// The next puzzle at your rating
        #[arg(long, conflicts_with = "number")]
        rated: bool,
        #[command(flatten)]
        front: Front,
    },
    /// Play a level of Swap with goals and obstacles
    Journey {
        /// Without it: the map, or in line mode the first level that is not passed
        #[arg(value_parser = read_level_number)]
        level: Option<u16>,
        /// A level of your own
        #[arg(long, value_name = "FILE", conflicts_with = "level")]
        file: Option<PathBuf>,
        /// The same number gives the same tiles everywhere
        #[arg(long, value_name = "N", value_parser = read_seed)]
        seed: Option<Seed>,
        #[command(flatten)]
        invite: InviteFlags,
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
    /// Play a finished game's deal beside its ghost
    Race {
        /// A record of your own or a friend's. Without it: your last game
        file: Option<PathBuf>,
        /// Race the coach on that deal instead
        #[arg(long)]
        coach: bool,
        #[command(flatten)]
        front: Front,
    },
    /// Save a game under a readable name, or print a challenge or your day, to send to a friend
    Share {
        /// A record. Without it: your last game
        file: Option<PathBuf>,
        /// Print a message for a chat, which dares a friend to beat the game
        #[arg(long)]
        challenge: bool,
        /// Print a message for a chat, with the results of your dailies
        #[arg(long, conflicts_with_all = ["file", "challenge"])]
        day: bool,
        /// Another day's results
        #[arg(long, value_name = "YYYY-MM-DD", value_parser = read_date, requires = "day")]
        date: Option<Date>,
    },
    /// Show the friends' table of a day and its week, or add friends to it
    #[command(args_conflicts_with_subcommands = true)]
    Friends {
        /// Print it as JSON
        #[arg(long)]
        json: bool,
        /// Another day's table
        #[arg(long, value_name = "YYYY-MM-DD", value_parser = read_date)]
        date: Option<Date>,
        #[command(subcommand)]
        action: Option<FriendsAction>,
    },
    /// Print the coach's review of a recorded game
    Review {
        /// A record, as listed by 'tilefall scores --json'
        file: PathBuf,
        /// Print it as JSON
        #[arg(long)]
        json: bool,
    },
    /// Take a short, playable lesson
    Learn {
        /// Whose lessons
        #[arg(ignore_case = true, value_parser = game_names())]
        game: Option<Game>,
        /// Without it: the list, and in line mode then the game's first lesson that is not done
        number: Option<u16>,
        #[command(flatten)]
        front: Front,
    },
    /// Solve the positions that you got wrong
    Practice {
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
        /// Such as '1 2 3/4 5 6/7 0 8'. Without it, the boards on stdin
        #[arg(allow_hyphen_values = true)]
        board: Option<String>,
        /// The goal is the numbers in order, with the gap after them or before them
        #[arg(long, default_value = "gap-last", ignore_case = true)]
        #[arg(value_parser = PossibleValuesParser::new(GapGoal::VARIANTS).try_map(|name| name.parse::<GapGoal>()))]
        goal: GapGoal,
        /// The limit for each board; then the best solution so far is printed
        #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = read_seconds)]
        time: Duration,
    },
    /// Find, create or show the settings
    Config {
        #[command(subcommand)]
        action: ConfigAction,
    },
    /// Print the manual page
    #[command(after_help = "Read it with: tilefall man | man -l -")]
    Man,
    /// Print a completion script for a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
pub enum FriendsAction {
    /// Take in every day and challenge in a message or a whole chat
    Add {
        /// The text, the files that hold it, or - for stdin
        #[arg(required = true, value_name = "TEXT|FILE|-", value_hint = ValueHint::FilePath)]
        text: Vec<String>,
    },
    /// Share your name and your dailies through a folder, and read the others'
    Join {
        #[arg(value_hint = ValueHint::DirPath)]
        folder: PathBuf,
    },
    /// Stop sharing through a folder
    Leave {
        #[arg(value_hint = ValueHint::DirPath)]
        folder: PathBuf,
    },
    /// Give a friend a name that only you see
    Rename { friend: String, name: String },
    /// Take a friend out of your table
    Remove { friend: String },
    /// Make one friend of two who are the same person
    Merge { friend: String, into: String },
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

#[derive(Args, Default)]
pub struct InviteFlags {
    /// Wait for a friend at another computer: a match in Versus, and else a race
    #[arg(long)]
    pub invite: bool,
    #[command(flatten)]
    pub hosting: HostingFlags,
}

#[derive(Args, Clone, Default)]
pub struct HostingFlags {
    /// Where a host waits; port 0 takes a free one. Without it: port 7457, on every address
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = read_listen_address)]
    listen: Option<SocketAddr>,
    /// What the invitation names instead, for a tunnel or a forwarded port
    #[arg(long, value_name = "HOST:PORT", value_parser = str::parse::<Address>)]
    address: Option<Address>,
}

fn read_listen_address(text: &str) -> Result<SocketAddr, Invalid> {
    let numeric = text.trim().replace("localhost:", "127.0.0.1:");
    numeric
        .parse()
        .map_err(|_| invalid!("give an address of this computer and a port, such as 0.0.0.0:7457 or [::]:7457"))
}

/// Returns a parser for the names of the games. A daily game also goes by the name of its mode.
fn game_name(game: Game) -> PossibleValue {
    let alias = Some(Daily::mode_of(game)).filter(|&mode| mode != variants::default_of(game).mode);
    PossibleValue::new(game.name()).aliases(alias.map(Mode::name))
}

fn game_named(typed: &str) -> Option<Game> {
    variants::games().find(|&game| game_name(game).matches(typed, true))
}

fn game_names() -> impl TypedValueParser<Value = Game> {
    let names = PossibleValuesParser::new(variants::games().map(game_name));
    names.try_map(|typed| game_named(&typed).ok_or("there is no such game"))
}

fn daily_names() -> impl TypedValueParser<Value = Daily> {
    let names = std::iter::once(PossibleValue::new(Daily::Puzzle.key())).chain(variants::games().map(game_name));
    PossibleValuesParser::new(names).map(|typed| game_named(&typed).map_or(Daily::Puzzle, Daily::Game))
}

fn read_level_number(text: &str) -> Result<u16, Invalid> {
    text.trim().parse().map_err(|_| invalid!("give the number of a level, or --file before a file of your own"))
}

fn read_seconds(text: &str) -> Result<Duration, Invalid> {
    match text.trim().parse::<f64>() {
        Ok(seconds) if seconds.is_finite() && seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err(invalid!("give a number of seconds, such as 1 or 0.25")),
    }
}

fn read_date(text: &str) -> Result<Date, Invalid> {
    let date = Date::strptime("%Y-%m-%d", text.trim()).ok().filter(|date| date.year() >= 1000);
    date.ok_or_else(|| invalid!("{} is not a date: write it as YYYY-MM-DD, such as 2027-01-31", quoted(text)))
}

impl Command {
    /// Where to wait for a friend, as far as the flags say.
    pub fn hosting(&self) -> Result<Hosting, Invalid> {
        let flags = match self {
            Self::Deal(Request { invite, .. }) | Self::Journey { invite, .. } => {
                if !invite.invite && (invite.hosting.listen.is_some() || invite.hosting.address.is_some()) {
                    return Err(invalid!("--listen and --address are for a live game: add --invite"));
                }
                &invite.hosting
            }
            Self::Resume { hosting, .. } => hosting,
            _ => return Ok(Hosting::default()),
        };
        Ok(Hosting { listen: flags.listen, address: flags.address.clone() })
    }

    pub fn is_plain(&self) -> bool {
        match self {
            Self::Deal(request) => request.plain,
            Self::Resume { front, .. }
            | Self::Play { front, .. }
            | Self::Daily { front, .. }
            | Self::Puzzle { front, .. }
            | Self::Journey { front, .. }
            | Self::Replay { front, .. }
            | Self::Learn { front, .. }
            | Self::Race { front, .. }
            | Self::Practice { front } => front.plain,
            _ => false,
        }
    }
}
