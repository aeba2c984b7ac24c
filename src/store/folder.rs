//! The data folder: where records lie, what happens to one that cannot be read, and the notices that report it.

use std::collections::HashSet;
use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::files::{MEGABYTE, TextFile};
use crate::games::record::{Record, RecordError};
use crate::jobs::{Waker, lock};

pub const SAVES: &str = "saves";
pub const SHELVED: &str = "shelved";
pub const HISTORY: &str = "history";
const DAMAGED: &str = "damaged";
pub const EXTENSION: &str = "tilefall";
pub const LARGEST_FILE: u64 = 64 * MEGABYTE;

/// Whether a reader may repair what it finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    ReadOnly,
    Repair,
}

pub struct DataFolder {
    pub path: PathBuf,
    pub notices: Notices,
}

/// Reads a record's text, whatever encoding and line ends it has been given.
pub fn read_text(path: &Path) -> io::Result<String> {
    TextFile::read(path, LARGEST_FILE).map(|file| file.text)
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
        let mut files = Vec::new();
        for entry in self.records_in(subfolder) {
            if let Ok(metadata) = entry.metadata() {
                files.push((metadata.modified().ok(), entry.path(), metadata.len()));
            }
        }
        files.sort_by(|a, b| b.cmp(a));
        files.into_iter().map(|(_, path, bytes)| (path, bytes)).collect()
    }

    /// Finds a path in a subfolder for a file of this name and text. It has a number if another text has the name.
    pub fn path_for(&self, subfolder: &str, name: &str, is_same_text: impl Fn(&str) -> bool) -> io::Result<PathBuf> {
        let folder = self.join(subfolder);
        fs::create_dir_all(&folder)?;
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, EXTENSION));
        let mut path = folder.join(name);
        for number in 2.. {
            if !path.exists() || read_text(&path).is_ok_and(|found| is_same_text(&found)) {
                break;
            }
            path = folder.join(format!("{stem}-{number}.{extension}"));
        }
        Ok(path)
    }

    /// Moves a record into a subfolder, and returns its new path.
    pub fn move_into(&self, subfolder: &str, name: &str, record: &Path) -> io::Result<PathBuf> {
        let path = self.path_for(subfolder, name, |found| read_text(record).is_ok_and(|own| own == found))?;
        fs::rename(record, &path).map(|()| path)
    }

    /// Returns what was read from `path`. If reading failed, the player gets a notice.
    pub fn readable<T>(&self, path: &Path, read: io::Result<T>) -> Option<T> {
        match read {
            Ok(contents) => return Some(contents),
            // Another copy of the program has just finished or reset it, or there is no folder, which writing reports.
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {}
            Err(error) => {
                self.notices.tell_once(path, format!("Cannot read {}: {error}.", path.display()));
            }
        }
        None
    }

    /// Returns what was parsed from the record at `path`. If parsing failed, the player gets a notice.
    pub fn accepted<T>(&self, path: &Path, read: Result<T, RecordError>, access: Access) -> Option<T> {
        let error = match read {
            Ok(contents) => return Some(contents),
            Err(error) => error,
        };
        let tell = |notice| self.notices.tell_once(path, notice);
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

    /// Finds a free path among the damaged records, lets `keep` move or copy the record there, and tells the player.
    pub fn set_aside(&self, path: &Path, why: &str, keep: impl FnOnce(&Path) -> io::Result<()>) {
        let aside = self.path_for(DAMAGED, &name_of(path), |_| false);
        let kept = aside.and_then(|aside| keep(&aside).map(|()| aside)).unwrap_or_else(|_| path.into());
        self.notices.tell_once(path, format!("A stored game is damaged: {why}. It is kept as {}.", kept.display()));
    }
}

/// The messages that the player has yet to see.
pub struct Notices {
    unread: Mutex<Vec<String>>,
    /// The files that [`Notices::tell_once`] has already reported.
    reported: Mutex<HashSet<PathBuf>>,
    waker: Waker,
}

impl Notices {
    pub fn new(waker: Waker) -> Self {
        Self { unread: Mutex::default(), reported: Mutex::default(), waker }
    }

    pub fn tell(&self, notice: String) {
        lock(&self.unread).push(notice);
        self.wake();
    }

    pub fn wake(&self) {
        (self.waker)();
    }

    /// Queues a notice unless its file has had one, for errors that recur.
    fn tell_once(&self, file: &Path, notice: String) {
        if lock(&self.reported).insert(file.into()) {
            self.tell(notice);
        }
    }

    /// Reports the lines of a file that could not be read, if there are any.
    pub fn tell_of_damaged_lines(&self, file: &Path, numbers: &[usize]) {
        let Some((first, others)) = numbers.split_first() else { return };
        let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        let notice =
            format!("{}, line {first}{more}: damaged, and passed over until you mend or remove it.", file.display());
        self.tell_once(file, notice);
    }

    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.unread))
    }
}
