//! `tilefall race` and `tilefall share`.

use super::output::failure;
use crate::engine::invalid;
use crate::files::folders;
use crate::games::record::Record;
use crate::plain::Console;
use crate::session::{Launch, save_for_a_friend};
use crate::stop::Stop;
use crate::store::{Store, read_record};
use std::fmt::Display;
use std::path::Path;

fn last_game(store: &Store) -> Result<Record, Stop> {
    store.check_readable()?;
    store.latest_records().next().ok_or_else(|| failure("there is no finished game yet: play one first".into()))
}

pub fn launch(file: Option<&Path>, against_coach: bool) -> Result<Launch, Stop> {
    let name = file.map_or("your last game".into(), |path| path.display().to_string());
    let unusable = |cause: &dyn Display| invalid!("cannot race {name}: {cause}");
    let record = match file {
        Some(path) => read_record(path).map_err(|cause| unusable(&cause))?,
        None => last_game(&Store::immediate(folders::data()))?,
    };
    let launch = Launch::race_record(record).map_err(|cause| unusable(&cause))?;
    Ok(if against_coach { Launch::race_coach(launch.setup())? } else { launch })
}

pub fn share(console: &mut Console) -> Result<(), Stop> {
    let store = Store::immediate(folders::data());
    console.say(save_for_a_friend(&last_game(&store)?, &store).map_err(failure)?)
}
