//! Games that were reset, retried or discarded. No key destroys one: the latest are kept, and can be got back.

use super::folder::{DataFolder, SHELVED, name_of, read_record};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Marks the records that count towards the bound. Saves that only grew old are never removed.
const PREFIX: &str = "replaced-";
const MOST_REPLACED: usize = 100;
/// Shorter games go first, so that a flurry of resets cannot push out a real game.
const MOVES_OF_SUBSTANCE: usize = 10;

pub fn unshelved_name(record: &Path) -> String {
    name_of(record).trim_start_matches(PREFIX).into()
}

pub fn put(folder: &DataFolder, record: &Path) -> io::Result<PathBuf> {
    let path = folder.move_into(SHELVED, &format!("{PREFIX}{}", unshelved_name(record)), record)?;
    // It counts as new from now, however long ago it was played.
    let _ =
        fs::File::options().write(true).open(&path).and_then(|file| file.set_modified(std::time::SystemTime::now()));
    prune(folder, &path);
    Ok(path)
}

fn prune(folder: &DataFolder, newest: &Path) {
    let paths = folder.newest_first(SHELVED).into_iter().map(|(path, _)| path);
    let mut older: Vec<PathBuf> = paths.filter(|path| name_of(path).starts_with(PREFIX) && path != newest).collect();
    let is_slight = |path: &PathBuf| read_record(path).is_ok_and(|record| record.count_moves() < MOVES_OF_SUBSTANCE);
    while older.len() >= MOST_REPLACED {
        let doomed = older.iter().rposition(is_slight).unwrap_or(older.len() - 1);
        let _ = fs::remove_file(older.remove(doomed));
    }
}
