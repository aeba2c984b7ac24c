//! The subcommand of each game, whose flags are made from the list of variants, and the setup that they ask for.

use clap::builder::PossibleValuesParser;
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, Subcommand};

use super::args::InviteFlags;
use crate::engine::{Game, Invalid, Mode, Seed, Setup, invalid};
use crate::games::{Dimension, GameInfo, Variant, info, opening_board, variants};
use crate::plain::{self, Console};
use crate::settings::Settings;
use crate::stop::Stop;

/// The flags of `tilefall drop`, `swap` or `slide`.
pub struct Request {
    pub variant: &'static Variant,
    /// The numeric flags, as they were typed.
    pub numbers: Vec<(Dimension, String)>,
    pub tiles: Option<String>,
    pub board: Option<String>,
    pub seed: Option<Seed>,
    pub plain: bool,
    pub invite: InviteFlags,
}

impl Request {
    /// Returns the setup. Whatever the flags leave open comes from the settings, or in line mode from the player.
    pub fn setup(&self, settings: &Settings, console: Option<&mut Console>) -> Result<Setup, Stop> {
        let mut setup = self.apply_flags(settings.setup(self.variant.game(), self.variant.mode))?;
        if self.board.is_none()
            && let Some(console) = console
        {
            self.ask_the_rest(&mut setup, console)?;
        }
        opening_board(&setup)?;
        Ok(setup)
    }

    /// Whether line mode asks the player for this dimension.
    fn should_ask(&self, dimension: Dimension) -> bool {
        // A match is tuned for its one board.
        if self.variant.is_match() {
            return false;
        }
        let is_given = |wanted| self.numbers.iter().any(|&(given, _)| given == wanted);
        match dimension {
            Dimension::Rows | Dimension::Cols => !is_given(dimension) && !is_given(Dimension::Side),
            Dimension::Types => !is_given(dimension),
            _ => false,
        }
    }

    fn apply_flags(&self, mut setup: Setup) -> Result<Setup, Invalid> {
        let info = self.variant.info;
        setup.seed = self.seed.unwrap_or_else(Seed::fresh);
        setup.tiles.clone_from(&self.tiles);
        if let Some(text) = &self.board {
            let board = (info.read_board)(text)?;
            setup.size = board.size();
            setup.board = Some(info.alphabet.write_board(&board));
            if info.types.is_some() {
                setup.types = setup.types.max(board.highest_kind() as u8);
            }
        }
        for &(dimension, ref text) in &self.numbers {
            if dimension != Dimension::Side && !self.variant.has(dimension) {
                return Err(invalid!("{} has no {1}: leave out --{1}", self.variant.mode.title(), dimension.name()));
            }
            dimension.set(info, &mut setup, dimension.read(info, text)?);
        }
        Ok(setup)
    }

    fn ask_the_rest(&self, setup: &mut Setup, console: &mut Console) -> Result<(), Stop> {
        // Whatever no answer could put right is reported before the first question.
        let mut most_lenient = setup.clone();
        if self.should_ask(Dimension::Types) {
            Dimension::Types.set(self.variant.info, &mut most_lenient, u64::MAX);
        }
        opening_board(&most_lenient)?;

        if self.variant.info.square && self.should_ask(Dimension::Rows) && self.should_ask(Dimension::Cols) {
            return plain::ask_dimension(Dimension::Side, setup, console);
        }
        for &dimension in self.variant.parameters.iter().filter(|&&dimension| self.should_ask(dimension)) {
            plain::ask_dimension(dimension, setup, console)?;
        }
        Ok(())
    }
}

pub fn read_seed(text: &str) -> Result<Seed, Invalid> {
    text.trim().parse().map(Seed).map_err(|_| invalid!("a seed is a whole number from 0 to {}", u64::MAX))
}

/// Returns the numbers that any of a game's modes takes. A square's side comes first.
pub fn dimensions(game: Game) -> Vec<Dimension> {
    let mut dimensions = Vec::new();
    if info(game).square {
        dimensions.push(Dimension::Side);
    }
    for &parameter in variants::dealt(game).flat_map(|variant| variant.parameters) {
        if !dimensions.contains(&parameter) {
            dimensions.push(parameter);
        }
    }
    dimensions
}

fn flag(name: &'static str) -> Arg {
    Arg::new(name).long(name)
}

fn number_flag(dimension: Dimension, info: &GameInfo) -> Arg {
    let meaning = match dimension {
        Dimension::Rows => "Rows".into(),
        Dimension::Cols => "Columns".into(),
        Dimension::Types => format!("Different {}s", info.types.as_ref().map_or("", |types| types.noun)),
        Dimension::Target => "The score that wins a classic game".into(),
        Dimension::Opponent => "Who plays the other side of a match".into(),
        Dimension::Count => "The boards of a series".into(),
        Dimension::Side => "The side of a square board".into(),
    };
    let number = flag(dimension.key()).value_name("N").help(format!("{meaning}, {}", dimension.limits(info)));
    match dimension {
        Dimension::Cols => number.alias(dimension.name()),
        Dimension::Opponent => number.value_name("WHO"),
        Dimension::Side => number.conflicts_with_all([Dimension::Rows.key(), Dimension::Cols.key()]),
        _ => number,
    }
}

fn mode_flag(game: Game) -> Arg {
    let modes = variants::dealt(game);
    let about: Vec<&str> = modes.clone().filter_map(|variant| variant.about).collect();
    flag("mode")
        .value_name("MODE")
        .value_parser(PossibleValuesParser::new(modes.map(|variant| variant.mode.name())))
        .ignore_case(true)
        .default_value(variants::default_of(game).mode.name())
        .help(about.join(". "))
}

fn game_command(game: Game) -> Command {
    let info = info(game);
    let mut command = Command::new(game.name())
        .about(info.about)
        .after_help(format!("Example: tilefall {} {}", game.name(), info.example))
        .allow_negative_numbers(true)
        .args(dimensions(game).into_iter().map(|dimension| number_flag(dimension, info)));
    if variants::dealt(game).count() > 1 {
        command = command.arg(mode_flag(game));
    }
    if let Some(types) = &info.types {
        let help = format!("{}; then the seed takes over", types.given);
        command = command.arg(flag("tiles").value_name("TILES").help(help));
    }
    command = command.args([
        flag("seed").value_name("N").value_parser(read_seed).help("The same number gives the same game everywhere"),
        flag("board")
            .value_name("BOARD")
            .allow_hyphen_values(true)
            .help("The starting position, with '/' between rows; it sets the size too"),
        flag("plain").action(ArgAction::SetTrue).help("Line mode: a dialogue with no escape codes"),
    ]);
    InviteFlags::augment_args(command)
}

impl Subcommand for Request {
    fn augment_subcommands(parent: Command) -> Command {
        parent.subcommands(variants::games().map(game_command))
    }

    fn augment_subcommands_for_update(parent: Command) -> Command {
        Self::augment_subcommands(parent)
    }

    fn has_subcommand(name: &str) -> bool {
        name.parse::<Game>().is_ok()
    }
}

impl FromArgMatches for Request {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let unknown = || clap::Error::new(ErrorKind::InvalidSubcommand);
        let (name, flags) = matches.subcommand().ok_or_else(unknown)?;
        let game: Game = name.parse().map_err(|_| unknown())?;
        // Not every game has every flag.
        let text = |name| flags.try_get_one::<String>(name).ok().flatten().cloned();
        let mode: Option<Mode> = text("mode").and_then(|name| name.to_lowercase().parse().ok());
        let numbers: Vec<_> =
            dimensions(game).into_iter().filter_map(|number| Some((number, text(number.key())?))).collect();
        // A number that only one mode has asks for that mode.
        let takes_all =
            |variant: &&Variant| numbers.iter().all(|&(number, _)| number == Dimension::Side || variant.has(number));
        let variant = match mode {
            Some(mode) if flags.value_source("mode") == Some(ValueSource::CommandLine) => variants::find(game, mode),
            _ => variants::dealt(game).find(takes_all).unwrap_or(variants::default_of(game)),
        };
        Ok(Self {
            variant,
            numbers,
            tiles: text("tiles"),
            board: text("board"),
            seed: flags.get_one("seed").copied(),
            plain: flags.get_flag("plain"),
            invite: InviteFlags::from_arg_matches(flags)?,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
