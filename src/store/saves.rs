//! Unfinished games: the saves, and the shelf.
//!
//! The shelf holds games that were reset, retried or discarded. No key destroys one: the latest are kept, and can be
//! got back.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Store;
use super::folder::{Access, DataFolder, HISTORY, SAVES, SHELVED, name_of, read_record, read_text};
use super::journal::claim;
use crate::engine::Game;
use crate::files::{self, TextFile};
use crate::games::record::{Header, Playthrough, Record, RecordError};

/// How many unfinished rounds of each game stay among the saves.
const MOST_SAVES: usize = 20;
/// The bytes read from the start of a record: room for the longest header and the first moves.
const HEAD: u64 = 128 * 1024;
/// The bytes read from the end of a record: room for the last line.
const TAIL: i64 = 80;

/// A record that has not been filed in the history.
#[derive(Clone, Debug)]
pub struct Save {
    pub header: Header,
    pub bytes: u64,
    /// A save without moves only shows that its deal has been seen.
    pub has_moves: bool,
    pub is_shelved: bool,
    /// Whether the game ended, but the program was killed before it could file the record.
    pub(super) is_finished: bool,
    pub(super) path: PathBuf,
}

impl Save {
    pub(super) fn of(record: &Record, path: PathBuf, bytes: u64) -> Self {
        Self {
            header: record.header.clone(),
            has_moves: record.moves().next().is_some(),
            is_finished: record.has_end(),
            is_shelved: path.parent().is_some_and(|folder| folder.ends_with(SHELVED)),
            bytes,
            path,
        }
    }

    /// The name that its file has among the saves.
    pub(super) fn name(&self) -> String {
        unshelved_name(&self.path)
    }
}

impl Store {
    /// Moves a save to the shelf, unless it is being played, and returns it as it is there.
    pub fn discard(&self, save: Save) -> io::Result<Save> {
        self.flush();
        let _claim = claim(&save.path)?.ok_or_else(|| io::Error::other("it is being played in another window"))?;
        Ok(Save { path: put_on_shelf(self.folder(), &save.path)?, is_shelved: true, ..save })
    }
}

/// Reads a record's text, leaving out the middle of a long one.
fn read_ends(path: &Path, length: u64) -> io::Result<String> {
    let mut file = files::open(path)?;
    let mut bytes = Vec::with_capacity(length.min(HEAD) as usize + 1);
    (&file).take(HEAD).read_to_end(&mut bytes)?;
    if length > HEAD {
        file.seek(SeekFrom::End(-TAIL))?;
        file.read_to_end(&mut bytes)?;
    }
    Ok(TextFile::decode(&bytes).text)
}

/// Describes a record from its two ends, without playing it.
fn peek(path: &Path, bytes: u64) -> io::Result<Result<Save, RecordError>> {
    Ok(Record::read(read_ends(path, bytes)?).map(|record| Save::of(&record, path.into(), bytes)))
}

/// Every record in a subfolder, the latest played first.
pub fn list(folder: &DataFolder, subfolder: &str, access: Access) -> Vec<Save> {
    let read =
        |(path, bytes): (PathBuf, u64)| folder.accepted(&path, folder.readable(&path, peek(&path, bytes))?, access);
    folder.newest_first(subfolder).into_iter().filter_map(read).collect()
}

/// Moves a finished game from the saves to the history, unless it is in use. Returns whether it did.
pub fn file_finished(save: &Save, folder: &DataFolder) -> bool {
    let Ok(Some(_claim)) = claim(&save.path) else { return false };
    folder.move_into(HISTORY, &save.name(), &save.path).is_ok()
}

/// Plays a save through, and returns it with its record. If that fails, the player gets a notice.
pub fn load(folder: &DataFolder, save: &Save, access: Access) -> Option<(Playthrough, Record)> {
    let path = &save.path;
    let mut text = folder.readable(path, read_text(path))?;
    let whole_lines = text.rfind('\n').map_or(0, |at| at + 1);
    let is_cut = whole_lines < text.len();
    text.truncate(whole_lines);
    let record = folder.accepted(path, Record::read(text), access)?;
    let played = folder.accepted(path, record.play(), access)?;
    // A live game's save has been claimed already.
    let claim = (is_cut && access == Access::Repair).then(|| claim(path));
    if claim.as_ref().is_some_and(|claim| save.header.live.is_some() || matches!(claim, Ok(Some(_)))) {
        folder.set_aside(path, "its last line was cut off, so the game resumes just before it", |aside| {
            fs::copy(path, aside)?;
            files::replace(path, record.text.as_bytes())
        });
    }
    Some((played, record))
}

/// Moves a game's least recently played saves to the shelf, so that the list stays quick to read.
pub fn shelve_oldest(folder: &DataFolder, game: Game) {
    let prefix = format!("{}-", game.name());
    let of_game = folder.newest_first(SAVES).into_iter().filter(|(path, _)| name_of(path).starts_with(&prefix));
    for (path, bytes) in of_game.skip(MOST_SAVES) {
        if let Ok(Ok(save)) = peek(&path, bytes)
            && !save.is_finished
            && !save.header.is_first_daily_attempt()
            && let Ok(Some(_claim)) = claim(&path)
        {
            let _ = folder.move_into(SHELVED, &name_of(&path), &path);
        }
    }
}

/// Marks the shelved records that count towards [`SHELF_SIZE`]. Saves that only grew old are never removed.
const PREFIX: &str = "replaced-";
const SHELF_SIZE: usize = 100;
/// Games with fewer moves are removed first, so that a flurry of resets cannot push out a real game.
const MOVES_OF_SUBSTANCE: usize = 10;

pub fn unshelved_name(record: &Path) -> String {
    name_of(record).trim_start_matches(PREFIX).into()
}

pub fn shelf_path(name: &str, folder: &DataFolder) -> PathBuf {
    folder.join(SHELVED).join(format!("{PREFIX}{name}"))
}

/// Moves a record to the shelf, and returns its new path.
pub fn put_on_shelf(folder: &DataFolder, record: &Path) -> io::Result<PathBuf> {
    let path = folder.move_into(SHELVED, &format!("{PREFIX}{}", unshelved_name(record)), record)?;
    // It counts as new from now, however long ago it was played.
    let _ = File::options().write(true).open(&path).and_then(|file| file.set_modified(SystemTime::now()));
    prune_shelf(folder, &path);
    Ok(path)
}

/// Removes replaced games until at most [`SHELF_SIZE`] are left, counting `newest`.
fn prune_shelf(folder: &DataFolder, newest: &Path) {
    let paths = folder.newest_first(SHELVED).into_iter().map(|(path, _)| path);
    let mut older: Vec<PathBuf> = paths.filter(|path| name_of(path).starts_with(PREFIX) && path != newest).collect();
    let is_slight = |path: &PathBuf| read_record(path).is_ok_and(|record| record.moves().count() < MOVES_OF_SUBSTANCE);
    while older.len() >= SHELF_SIZE {
        let doomed = older.iter().rposition(is_slight).unwrap_or(older.len() - 1);
        let _ = fs::remove_file(older.remove(doomed));
    }
}
