//! Arguments and subcommands.

mod args;
mod boards;
mod config;
mod game_flags;
mod learn;
mod manual;
mod output;
mod play;
mod race;
mod request;
mod review;
mod scores;
mod solve;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::process::ExitCode;

use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use output::with_console;

use crate::engine::text::printable;
use crate::settings::{Config, ConfigFile};
use crate::stop::Stop;

const FAILED: u8 = 1;
const WRONG_INPUT: u8 = 2;

/// Runs the program with the arguments of this process.
pub fn run() -> ExitCode {
    crate::platform::survive_file_size_limit();
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return explain_usage(error),
    };
    let (status, cause) = match dispatch(cli) {
        Ok(()) | Err(Stop::Quit) => return ExitCode::SUCCESS,
        Err(Stop::Signalled(number)) => return ExitCode::from(128 + number as u8),
        Err(Stop::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Stop::Io(error)) => (FAILED, error.to_string()),
        Err(Stop::Invalid(cause)) => (WRONG_INPUT, cause.0),
    };
    let _ = writeln!(io::stderr(), "tilefall: {}", printable(&cause));
    ExitCode::from(status)
}

/// Prints help or a usage error. An error repeats the argument, which must stay text, and short.
fn explain_usage(error: clap::Error) -> ExitCode {
    const LONGEST_LINE: usize = 300;
    let safe_line = |line: &str| printable(&line.chars().take(LONGEST_LINE).collect::<String>()) + "\n";
    let text: String = error.to_string().lines().take(80).map(safe_line).collect();
    let _ = if error.use_stderr() {
        io::stderr().write_all(text.as_bytes())
    } else {
        io::stdout().write_all(text.as_bytes())
    };
    ExitCode::from(if error.use_stderr() { WRONG_INPUT } else { 0 })
}

fn dispatch(cli: Cli) -> Result<(), Stop> {
    let file = ConfigFile::locate(cli.config);
    match cli.command {
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tilefall", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        Some(Command::Man) => Ok(manual::write(&mut io::stdout())?),
        Some(Command::Config { action }) => config::run(&action, file),
        Some(Command::Solve { board, goal, time }) => solve::run(board, goal, time),
        Some(Command::Share) => with_console(&Config::load(file)?, race::share),
        Some(Command::Scores { json }) => with_console(&Config::load(file)?, |console| scores::run(json, console)),
        Some(Command::Review { file: record, json }) => {
            with_console(&Config::load(file)?, |console| review::run(&record, json, console))
        }
        command => play::run(command, Config::load(file)?),
    }
}
