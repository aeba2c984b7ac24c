//! Saves a finished game for a friend.

use jiff::tz::TimeZone;

use crate::engine::text::counted;
use crate::games::record::Record;
use crate::store::{Store, Summary};

/// Such as `drop-marathon-700-points-2027-03-04`.
fn readable_name(result: &Summary) -> String {
    let setup = result.setup();
    let date = TimeZone::system().to_datetime(result.header.started).date();
    let figure = counted(result.figure(), result.unit()).replace(' ', "-");
    format!("{}-{}-{figure}-{date}", setup.game.name(), setup.mode.name())
}

/// Saves a copy of a record under a readable name. Returns a sentence that says where it is, or why that failed.
pub fn save_for_a_friend(record: &Record, store: &Store) -> Result<String, String> {
    let result = record.play().map(|played| Summary::of(&played));
    let result = result.map_err(|error| format!("That game cannot be read: {error}."))?;
    match store.export(record, &readable_name(&result)) {
        Ok(path) => Ok(format!("Saved to send: {}", path.display())),
        Err(error) => Err(format!("The game cannot be saved to send: {error}.")),
    }
}
