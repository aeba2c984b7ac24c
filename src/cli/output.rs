//! What the commands that print have in common.

use crate::engine::text::is_unprintable;
use crate::plain::Console;
use crate::settings::Config;
use crate::stop::Stop;
use crate::tui::{Abilities, Glyphs};
use serde::Serialize;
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

/// JSON with everything beyond ASCII escaped, so that a path survives any locale.
pub fn ascii_json(value: &impl Serialize) -> String {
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

/// A line of bars, in ASCII so that any terminal shows it.
pub fn sparkline(values: &[u64]) -> String {
    const BARS: [char; 6] = ['_', '.', ':', '-', '=', '#'];
    let highest = values.iter().copied().max().unwrap_or(0).max(1);
    values.iter().map(|&value| BARS[(u128::from(value) * 5 / u128::from(highest)) as usize]).collect()
}
