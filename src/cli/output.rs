//! What the commands that print have in common.

use crate::plain::Console;
use crate::settings::Config;
use crate::stop::Stop;
use crate::tui::{Abilities, Glyphs};
use std::io;

/// Runs a command that prints, after the warnings about the settings.
pub fn with_console(config: &Config, command: impl FnOnce(&mut Console) -> Result<(), Stop>) -> Result<(), Stop> {
    let mut console = Console::standard(Abilities::detect().corrected(&config.settings).glyphs != Glyphs::Unicode);
    console.warn(config.warnings.clone());
    let outcome = command(&mut console);
    let flushed = console.flush();
    if matches!(outcome, Ok(()) | Err(Stop::Quit)) { Ok(flushed?) } else { outcome }
}

pub fn failure(message: String) -> Stop {
    Stop::Io(io::Error::other(message))
}
