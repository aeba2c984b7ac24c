//! `tilefall config`.

use super::args::ConfigAction;
use super::output::{failure, with_console};
use crate::engine::text::printable;
use crate::settings::{self, Config, ConfigFile};
use crate::stop::Stop;
use std::io::{self, Write};

pub fn run(action: &ConfigAction, file: ConfigFile) -> Result<(), Stop> {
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
