//! Copies of finished records: the ghosts that saved races need, and files to send to a friend.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::backlog::FileChange;
use super::folder::{DataFolder, EXTENSION, SAVES, SHELVED, name_of, read_record, read_text};
use super::{Store, lock, saves};
use crate::files;
use crate::games::record::{GhostId, Record};

const GHOSTS: &str = "ghosts";
const TO_SEND: &str = "to-send";
/// Older ghosts than these are kept only for unfinished races.
const MOST_GHOSTS: usize = 100;

fn ghost_name(checksum: u32) -> String {
    format!("{checksum:08x}.{EXTENSION}")
}

/// Returns the names of the ghosts that saved and shelved races are against.
fn ghosts_in_use(folder: &DataFolder) -> Vec<String> {
    let records = [SAVES, SHELVED].into_iter().flat_map(|subfolder| folder.newest_first(subfolder));
    let ghosts = records.filter_map(|(path, bytes)| saves::peek(&path, bytes).ok()?.ok()?.header.ghost);
    ghosts
        .filter_map(|ghost| if let GhostId::Record(checksum) = ghost { Some(ghost_name(checksum)) } else { None })
        .collect()
}

/// Writes a ghost, and removes the oldest that no race needs.
pub(super) fn write_ghost(path: &Path, ghost: &Record, folder: &DataFolder) -> io::Result<()> {
    files::replace(path, ghost.text.as_bytes())?;
    let in_use = LazyCell::new(|| ghosts_in_use(folder));
    for (old, _) in folder.newest_first(GHOSTS).into_iter().skip(MOST_GHOSTS) {
        if !in_use.contains(&name_of(&old)) {
            let _ = fs::remove_file(old);
        }
    }
    Ok(())
}

impl Store {
    fn ghost_path(&self, checksum: u32) -> PathBuf {
        self.folder().join(GHOSTS).join(ghost_name(checksum))
    }

    pub fn keep_ghost(&self, ghost: &Record) {
        self.change_file(self.ghost_path(ghost.checksum()), FileChange::Ghost(ghost.clone().into()));
    }

    pub fn ghost(&self, checksum: u32) -> Option<Record> {
        self.flush();
        let path = self.ghost_path(checksum);
        if let Some(FileChange::Ghost(unwritten)) = lock(&self.0.backlog).changes_to(&path).next() {
            return Some(Record::clone(unwritten));
        }
        read_record(&path).ok().filter(|ghost| ghost.checksum() == checksum)
    }

    /// Writes a text for a friend as `name`, with a number if another text has that name, and returns its path.
    pub fn export(&self, text: &str, name: &str, extension: &str) -> io::Result<PathBuf> {
        let folder = self.folder().join(TO_SEND);
        let mut path = folder.join(format!("{name}.{extension}"));
        for number in 2.. {
            if read_text(&path).is_ok_and(|found| found == text) {
                break;
            }
            match files::create(&path, text.as_bytes()) {
                Ok(()) => break,
                Err(_) if path.exists() => {}
                Err(error) => return Err(error),
            }
            path = folder.join(format!("{name}-{number}.{extension}"));
        }
        Ok(path)
    }
}
