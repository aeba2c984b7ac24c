//! The completion scripts. A shell offers file names for any value that it knows nothing about, so they are made from a
//! command line in which every other value has its choices or is marked as free text.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::Shell;

use super::args::Cli;
use super::request::dimensions;
use crate::engine::{Game, Opponent};
use crate::games::swap::journey::levels;
use crate::games::{Dimension, info, lessons, puzzles, variants};

/// A longer list would be no help.
const MOST_CHOICES: u64 = 100;

fn numbers(range: RangeInclusive<u64>) -> Vec<String> {
    if range.end() - range.start() >= MOST_CHOICES {
        return Vec::new();
    }
    range.map(|number| number.to_string()).collect()
}

/// Returns the values of an argument that the parser takes as text or as any number.
fn choices(command: &str, argument: &str) -> Vec<String> {
    let up_to_most = |count: fn(Game) -> usize| numbers(1..=variants::games().map(count).max().unwrap_or(1) as u64);
    if let Ok(game) = command.parse::<Game>() {
        return match dimensions(game).into_iter().find(|dimension| dimension.key() == argument) {
            Some(Dimension::Opponent) => [numbers(1..=Opponent::LADDER.len() as u64), vec!["human".into()]].concat(),
            Some(dimension) => numbers(dimension.range(info(game))),
            None => Vec::new(),
        };
    }
    match (command, argument) {
        ("journey", "level") => numbers(1..=levels::COUNT.into()),
        ("puzzle", "number") => up_to_most(|game| puzzles::classics(game).len()),
        ("learn", "number") => up_to_most(|game| lessons::of_game(game).count()),
        _ => Vec::new(),
    }
}

fn takes_file(argument: &Arg) -> bool {
    matches!(argument.get_value_hint(), ValueHint::AnyPath | ValueHint::FilePath)
}

fn with_choices(command: Command) -> Command {
    let name = command.get_name().to_owned();
    command.mut_args(|argument| {
        let choices = choices(&name, argument.get_id().as_str());
        if !choices.is_empty() {
            argument.value_parser(PossibleValuesParser::new(choices))
        } else if argument.get_action().takes_values() && !takes_file(&argument) {
            argument.value_hint(ValueHint::Other)
        } else {
            argument
        }
    })
}

/// Writes what clap_complete leaves out for fish: the values that follow a command without a flag.
fn write_fish_positionals(root: &Command, out: &mut dyn Write) -> io::Result<()> {
    for command in root.get_subcommands().filter(|command| !command.get_positionals().any(takes_file)) {
        let values = command.get_positionals().next().map(Arg::get_possible_values).unwrap_or_default();
        let names: Vec<&str> = values.iter().map(|value| value.get_name()).collect();
        let condition = format!("__fish_tilefall_using_subcommand {}", command.get_name());
        writeln!(out, "complete -c tilefall -n \"{condition}\" -f -a \"{}\"", names.join(" "))?;
    }
    Ok(())
}

pub fn write_completions(shell: Shell, out: &mut dyn Write) -> io::Result<()> {
    let mut root = Cli::command().mut_subcommands(with_choices);
    // clap_complete panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut root, "tilefall", &mut script);
    if shell == Shell::Fish {
        write_fish_positionals(&root, &mut script)?;
    }
    out.write_all(&script)
}
