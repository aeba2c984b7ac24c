//! Arguments and subcommands. Read [`Command`] (in `args.rs`) first, and then [`dispatch`], which runs each one.

mod args;
mod completions;
mod friends;
mod manual;
mod menu;
mod play;
mod request;
mod review;
mod scores;
mod share;
mod solve;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use jiff::civil::Date;
use serde::Serialize;

use crate::clock::Now;
use crate::engine::text::{is_unprintable, printable};
use crate::files::folders;
use crate::plain::Console;
use crate::session::Services;
use crate::settings::{self, Config, ConfigFile};
use crate::stop::Stop;
use crate::store::Store;
use crate::tui::{Abilities, Glyphs};
use args::{Cli, Command, ConfigAction};

const FAILED: u8 = 1;
const WRONG_INPUT: u8 = 2;

/// Runs the program with the arguments of this process.
pub fn run() -> ExitCode {
    crate::platform::survive_address_space_limit();
    crate::platform::survive_file_size_limit();
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return explain_usage(error),
    };
    let (status, cause) = match dispatch(cli) {
        Ok(()) | Err(Stop::Quit | Stop::BackToMenu) => return ExitCode::SUCCESS,
        Err(Stop::Signalled(number)) => return ExitCode::from(128 + number as u8),
        Err(Stop::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Stop::Io(error)) => (FAILED, error.to_string()),
        Err(Stop::Unreachable(cause)) => (FAILED, cause.0),
        Err(Stop::Invalid(cause)) => (WRONG_INPUT, cause.0),
    };
    let _ = writeln!(io::stderr(), "tilefall: {}", printable(&cause));
    ExitCode::from(status)
}

/// Prints help or a usage error. An error repeats the argument, so it is made printable and cut short.
fn explain_usage(error: clap::Error) -> ExitCode {
    const LONGEST_LINE: usize = 300;
    let safe_line = |line: &str| printable(&line.chars().take(LONGEST_LINE).collect::<String>()) + "\n";
    if error.use_stderr() {
        let text: String = error.to_string().lines().take(80).map(safe_line).collect();
        let _ = io::stderr().write_all(text.as_bytes());
        ExitCode::from(WRONG_INPUT)
    } else {
        let _ = io::stdout().write_all(error.to_string().as_bytes());
        ExitCode::SUCCESS
    }
}

fn dispatch(cli: Cli) -> Result<(), Stop> {
    let file = ConfigFile::locate(cli.config);
    // These work even if the settings are broken.
    let config = match cli.command {
        Some(Command::Completions { shell }) => return Ok(completions::write_completions(shell, &mut io::stdout())?),
        Some(Command::Man) => return Ok(manual::write_manual(&mut io::stdout())?),
        Some(Command::Config { action }) => return run_config(&action, file),
        Some(Command::Solve { board, goal, time }) => return solve::run(board, goal, time),
        _ => Config::load(file)?,
    };
    let name = config.settings.name;
    let services = Services::offline(Store::immediate(folders::data()));
    let store = &services.store;
    match cli.command {
        Some(Command::Share { day: true, date, .. }) => {
            with_console(&config, |console| share::print_day(or_today(date), name, store, console))
        }
        Some(Command::Share { file, challenge, .. }) => {
            with_console(&config, |console| share::run(file.as_deref(), challenge, name, store, console))
        }
        Some(Command::Friends { json, date, action }) => {
            with_console(&config, |console| friends::run(action, json, or_today(date), name, &services, console))
        }
        Some(Command::Resume { claim, call_off, .. }) if claim || call_off => {
            with_console(&config, |console| play::end_live_game(claim, &services, console))
        }
        Some(Command::Scores { json }) => with_console(&config, |console| scores::run(json, store, console)),
        Some(Command::Review { file, json }) => with_console(&config, |console| review::run(&file, json, console)),
        command => play::run(command, cli.front.plain, config),
    }
}

fn or_today(date: Option<Date>) -> Date {
    date.unwrap_or_else(|| Now::read().today())
}

/// Runs `tilefall config`.
fn run_config(action: &ConfigAction, file: ConfigFile) -> Result<(), Stop> {
    let path = printable(&file.path.to_string_lossy());
    match action {
        ConfigAction::Path => Ok(writeln!(io::stdout(), "{path}")?),
        ConfigAction::Init if file.path.symlink_metadata().is_ok() => {
            Err(failure(format!("{path} already exists, and is left as it is: edit it, or move it away first")))
        }
        ConfigAction::Init => {
            settings::create(&file).map_err(|error| failure(format!("cannot write {path}: {error}")))?;
            Ok(writeln!(io::stdout(), "Wrote {path}")?)
        }
        ConfigAction::Show => {
            let config = Config::load(file)?;
            with_console(&config, |console| console.say(settings::render(&config.settings).trim_end()))
        }
    }
}

/// Runs a command that prints, after the warnings about the settings.
fn with_console(config: &Config, command: impl FnOnce(&mut Console) -> Result<(), Stop>) -> Result<(), Stop> {
    let glyphs = Abilities::detect().corrected(&config.settings).glyphs;
    let mut console = Console::standard(glyphs != Glyphs::Unicode);
    console.warn(config.warnings.clone());
    let outcome = command(&mut console);
    let flushed = console.flush();
    if matches!(outcome, Ok(()) | Err(Stop::Quit | Stop::BackToMenu)) { Ok(flushed?) } else { outcome }
}

/// Returns an error that is not the fault of the input, and so ends with status 1.
fn failure(message: String) -> Stop {
    Stop::Io(io::Error::other(message))
}

/// Returns JSON with everything beyond ASCII escaped, so that a path survives any locale.
fn ascii_json(value: &impl Serialize) -> String {
    let mut json = String::new();
    for c in serde_json::to_string(value).unwrap_or_default().chars() {
        if c.is_ascii() && !is_unprintable(c) {
            json.push(c);
        } else {
            json.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        }
    }
    json
}

/// Returns a bar for each value, in ASCII so that any terminal shows it.
fn sparkline(values: &[u64]) -> String {
    const BARS: [char; 6] = ['_', '.', ':', '-', '=', '#'];
    let highest = values.iter().copied().max().unwrap_or(0).max(1);
    values.iter().map(|&value| BARS[(u128::from(value) * 5 / u128::from(highest)) as usize]).collect()
}
