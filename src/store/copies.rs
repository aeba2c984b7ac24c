//! Copies of finished records: the ghosts that saved races need, and files to send to a friend.

use std::path::PathBuf;
use std::{fs, io};

use super::Store;
use super::folder::{EXTENSION, read_record};
use crate::files;
use crate::games::record::Record;

const GHOSTS: &str = "ghosts";
const TO_SEND: &str = "to-send";
/// More than there can be races among the saves.
const MOST_GHOSTS: usize = 100;

impl Store {
    fn ghost_path(&self, checksum: u32) -> PathBuf {
        self.folder().join(GHOSTS).join(format!("{checksum:08x}.{EXTENSION}"))
    }

    pub fn keep_ghost(&self, ghost: &Record) {
        let path = self.ghost_path(ghost.checksum());
        let text = ghost.text.clone();
        self.write(move |store| {
            // A folder that cannot be written is reported when the race has to be saved.
            let _ = files::replace(&path, text.as_bytes());
            for (old, _) in store.folder().newest_first(GHOSTS).into_iter().skip(MOST_GHOSTS) {
                let _ = fs::remove_file(old);
            }
        });
    }

    pub fn ghost(&self, checksum: u32) -> Option<Record> {
        self.flush();
        read_record(&self.ghost_path(checksum)).ok().filter(|ghost| ghost.checksum() == checksum)
    }

    /// Writes a record as `name`, with a number if another game has that name, and returns its path.
    pub fn export(&self, record: &Record, name: &str) -> io::Result<PathBuf> {
        let folder = self.folder().join(TO_SEND);
        let mut path = folder.join(format!("{name}.{EXTENSION}"));
        for number in 2.. {
            if !path.exists() || read_record(&path).is_ok_and(|found| found.text == record.text) {
                break;
            }
            path = folder.join(format!("{name}-{number}.{EXTENSION}"));
        }
        files::replace(&path, record.text.as_bytes()).map(|()| path)
    }
}
