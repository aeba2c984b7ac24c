//! `tilefall share`, and the record that it and `tilefall race` take.

use std::fmt::Display;
use std::path::Path;

use jiff::civil::Date;

use super::failure;
use crate::clock::Now;
use crate::engine::{Invalid, PlayerName, invalid};
use crate::games::record::Record;
use crate::plain::Console;
use crate::session::{save_for_a_friend, write_challenge, write_day};
use crate::stop::Stop;
use crate::store::{Store, read_record};

/// Says that the chosen record cannot be used for `purpose`, which is a verb.
pub fn unusable(purpose: &str, file: Option<&Path>, cause: impl Display) -> Invalid {
    let name = file.map_or("your last game".into(), |path| path.display().to_string());
    invalid!("cannot {purpose} {name}: {cause}")
}

/// Reads the record in `file`, or else that of the last finished game.
pub fn chosen_record(purpose: &str, file: Option<&Path>, store: &Store) -> Result<Record, Stop> {
    if let Some(path) = file {
        return Ok(read_record(path).map_err(|cause| unusable(purpose, file, cause))?);
    }
    store.check_readable()?;
    store.latest_records().next().ok_or_else(|| failure("there is no finished game yet: play one first".into()))
}

pub fn run(
    file: Option<&Path>,
    as_challenge: bool,
    name: PlayerName,
    store: &Store,
    console: &mut Console,
) -> Result<(), Stop> {
    let record = chosen_record("share", file, store)?;
    if !as_challenge {
        return console.say(save_for_a_friend(&record, store, Now::read()).map_err(failure)?);
    }
    let written = write_challenge(&record, name, store, Now::read());
    console.warn(store.take_notices());
    console.say(written.map_err(|cause| unusable("make a challenge of", file, cause))?)
}

pub fn print_day(date: Date, name: PlayerName, store: &Store, console: &mut Console) -> Result<(), Stop> {
    store.check_readable()?;
    let written = write_day(date, name, store, Now::read());
    console.warn(store.take_notices());
    console.say(written.map_err(|cause| failure(cause.0))?)
}
