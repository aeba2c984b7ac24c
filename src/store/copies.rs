//! Copies of finished records: the ghosts that saved races need, and files to send to a friend.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::folder::{Access, DataFolder, EXTENSION, SAVES, SHELVED};
use super::{Store, saves};
use crate::files;
use crate::games::record::{GhostId, Record};

const GHOSTS: &str = "ghosts";
const TO_SEND: &str = "to-send";
/// Older ghosts than these are kept only for unfinished races.
const MOST_GHOSTS: usize = 100;

pub fn ghost_path(checksum: u32, folder: &DataFolder) -> PathBuf {
    folder.join(GHOSTS).join(format!("{checksum:08x}.{EXTENSION}"))
}

/// Returns the paths of the ghosts that saved and shelved races are against.
fn ghosts_in_use(folder: &DataFolder) -> Vec<PathBuf> {
    let records = [SAVES, SHELVED].into_iter().flat_map(|subfolder| saves::list(folder, subfolder, Access::ReadOnly));
    let path = |ghost| if let GhostId::Record(checksum) = ghost { Some(ghost_path(checksum, folder)) } else { None };
    records.filter_map(|save| path(save.header.ghost?)).collect()
}

/// Writes a ghost, and removes the oldest that no race needs.
pub fn write_ghost(path: &Path, ghost: &Record, folder: &DataFolder) -> io::Result<()> {
    files::replace(path, ghost.text.as_bytes())?;
    let in_use = LazyCell::new(|| ghosts_in_use(folder));
    for (old, _) in folder.newest_first(GHOSTS).into_iter().skip(MOST_GHOSTS) {
        if !in_use.contains(&old) {
            let _ = fs::remove_file(old);
        }
    }
    Ok(())
}

impl Store {
    /// Writes a text for a friend as `name`, with a number if another text has that name, and returns its path.
    pub fn export(&self, text: &str, name: &str) -> io::Result<PathBuf> {
        let path = self.folder().path_for(TO_SEND, name, |found| found == text)?;
        if !path.exists() {
            files::create(&path, text.as_bytes())?;
        }
        Ok(path)
    }
}
