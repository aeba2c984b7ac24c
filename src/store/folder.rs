//! The data folder: where records lie, and what happens to one that cannot be read.

use super::notices::Notices;
use crate::files::{MEGABYTE, TextFile};
use crate::games::record::{Record, RecordError};
use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};

pub const SAVES: &str = "saves";
pub const SHELVED: &str = "shelved";
pub const HISTORY: &str = "history";
const DAMAGED: &str = "damaged";
pub const EXTENSION: &str = "tilefall";
const LARGEST_RECORD: u64 = 64 * MEGABYTE;

/// Whether a reader may put right what it finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    ReadOnly,
    Repair,
}

pub struct DataFolder {
    pub path: PathBuf,
    pub notices: Notices,
}

/// A record's text, however it was saved on its way here.
pub fn read_text(path: &Path) -> io::Result<String> {
    TextFile::read(path, LARGEST_RECORD).map(|file| file.text)
}

pub fn read_record(path: &Path) -> io::Result<Record> {
    Record::read(read_text(path)?).map_err(io::Error::other)
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl DataFolder {
    pub fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.path.join(name)
    }

    pub fn records_in(&self, subfolder: &str) -> impl Iterator<Item = DirEntry> + use<> {
        let is_record =
            |entry: &DirEntry| Path::new(&entry.file_name()).extension().is_some_and(|found| found == EXTENSION);
        fs::read_dir(self.join(subfolder)).into_iter().flatten().flatten().filter(is_record)
    }

    /// The records in a subfolder with their lengths, the latest played first.
    pub fn newest_first(&self, subfolder: &str) -> Vec<(PathBuf, u64)> {
        let described = self.records_in(subfolder).filter_map(|entry| Some((entry.metadata().ok()?, entry.path())));
        let mut files: Vec<_> = described.map(|(found, path)| (found.modified().ok(), path, found.len())).collect();
        files.sort_by(|a, b| b.cmp(a));
        files.into_iter().map(|(_, path, bytes)| (path, bytes)).collect()
    }

    /// Fails if an empty list would only mean that the games cannot be reached.
    pub fn check_readable(&self) -> io::Result<()> {
        for subfolder in [HISTORY, SAVES] {
            let path = self.join(subfolder);
            if let Err(error) = fs::read_dir(&path)
                && error.kind() != io::ErrorKind::NotFound
            {
                return Err(io::Error::other(format!("cannot read {}: {error}", path.display())));
            }
        }
        Ok(())
    }

    /// Moves a record into a subfolder, and gives its new path.
    pub fn move_into(&self, subfolder: &str, name: &str, record: &Path) -> io::Result<PathBuf> {
        let path = self.join(subfolder).join(name);
        fs::create_dir_all(self.join(subfolder))?;
        fs::rename(record, &path).map(|()| path)
    }

    /// What was read from `path`. If that failed, the player gets a notice.
    pub fn readable<T>(&self, path: &Path, read: io::Result<T>) -> Option<T> {
        match read {
            Ok(contents) => return Some(contents),
            // Another copy of the program has just finished or reset it.
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => {
                self.notices.tell_once(path.to_string_lossy(), format!("Cannot read {}: {error}.", path.display()))
            }
        }
        None
    }

    /// What was made of the record at `path`. If that failed, the player gets a notice.
    pub fn accepted<T>(&self, path: &Path, read: Result<T, RecordError>, access: Access) -> Option<T> {
        let error = match read {
            Ok(contents) => return Some(contents),
            Err(error) => error,
        };
        let tell = |notice| self.notices.tell_once(path.to_string_lossy(), notice);
        match (&error, access) {
            (RecordError::Damaged { .. }, Access::Repair) => {
                self.set_aside(path, &error.to_string(), |aside| fs::rename(path, aside));
            }
            (RecordError::Damaged { .. }, Access::ReadOnly) => tell(format!(
                "A stored game is damaged: {error}. {} moves to the folder '{DAMAGED}' when you next play.",
                path.display()
            )),
            _ => tell(format!("{} is left as it is: {error}.", path.display())),
        }
        None
    }

    /// Lets `keep` put a damaged record, or a copy of it, at a free path among the others.
    pub fn set_aside(&self, path: &Path, why: &str, keep: impl FnOnce(&Path) -> io::Result<()>) {
        let (name, folder) = (name_of(path), self.join(DAMAGED));
        let mut aside = folder.join(&name);
        for copy in 2.. {
            if !aside.exists() {
                break;
            }
            aside = folder.join(format!("{copy}-{name}"));
        }
        let kept = if fs::create_dir_all(&folder).and_then(|()| keep(&aside)).is_ok() { &aside } else { path };
        self.notices.tell_once(
            path.to_string_lossy(),
            format!("A stored game is damaged: {why}. It is kept as {}.", kept.display()),
        );
    }
}
