//! A subcommand for each game, made from the list of variants.

use clap::builder::PossibleValuesParser;
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches, Subcommand};

use super::request::{Request, read_seed};
use crate::engine::{Game, Mode};
use crate::games::{Dimension, GameInfo, Variant, info, variants};

/// The numbers that any of a game's modes takes. A square's side comes first.
fn dimensions(game: Game) -> Vec<Dimension> {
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
    let number = flag(dimension.key()).value_name("N");
    let (number, meaning) = match dimension {
        Dimension::Rows => (number, "Rows".into()),
        Dimension::Cols => (number.alias(dimension.name()), "Columns".into()),
        Dimension::Types => (number, format!("Different {}s", info.types.as_ref().map_or("", |types| types.noun))),
        Dimension::Target => (number, "The score that wins a classic game".into()),
        Dimension::Opponent => (number.value_name("WHO"), "Who plays the other side of a match".into()),
        Dimension::Count => (number, "The boards of a series".into()),
        Dimension::Side => {
            let sides = [Dimension::Rows.key(), Dimension::Cols.key()];
            (number.conflicts_with_all(sides), "The side of a square board".into())
        }
    };
    number.help(format!("{meaning}, {}", dimension.limits(info)))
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

fn command(game: Game) -> Command {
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
    command.args([
        flag("seed").value_name("N").value_parser(read_seed).help("The same number gives the same game everywhere"),
        flag("board")
            .value_name("BOARD")
            .allow_hyphen_values(true)
            .help("The starting position, with '/' between rows; it sets the size too"),
        flag("plain").action(ArgAction::SetTrue).help("Line mode: a dialogue with no escape codes"),
    ])
}

impl Subcommand for Request {
    fn augment_subcommands(parent: Command) -> Command {
        parent.subcommands(variants::games().map(command))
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
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
