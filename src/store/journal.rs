//! The file of a game in progress.
//!
//! A copy of the program locks the file when it first adds to it. One that finds the file locked or changed carries
//! on in a new file, so two copies that resume one game never overwrite each other.

use super::saves::{EXTENSION, SAVES};
use super::{Store, Summary, lock, text_file};
use crate::engine::{Game, Seed};
use jiff::Timestamp;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub(super) struct Journal {
    game: Game,
    text: String,
    /// Where the record is, and how much of `text` is there.
    stored: Option<(PathBuf, usize)>,
    /// Open and locked.
    file: Option<File>,
}

/// Opens and locks a file, unless another copy of the program is using it or has just moved it.
pub(super) fn claim(path: &Path) -> Option<File> {
    let file = OpenOptions::new().read(true).write(true).open(path).ok()?;
    // Where the file system has no locks, the length check of `Journal::reclaim` is the only guard.
    (!matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) && path.exists()).then_some(file)
}

impl Journal {
    pub fn new(game: Game, text: String) -> Self {
        Self { game, text, stored: None, file: None }
    }

    pub fn resume(game: Game, text: String, path: PathBuf) -> Self {
        Self { stored: Some((path, text.len())), ..Self::new(game, text) }
    }

    /// Adds lines. What cannot be written now is tried again with the next ones.
    pub fn append(&mut self, lines: &str, store: &Store) -> bool {
        self.text.push_str(lines);
        self.catch_up(store).inspect_err(|error| store.report_write_failure(error)).is_ok()
    }

    /// Adds the last lines, and moves the record to the history.
    pub fn close(&mut self, lines: &str, summary: Summary, store: &Store) {
        let written = self.append(lines, store);
        self.sync();
        match self.stored.take().filter(|_| written) {
            // If this fails, the finished record is still among the saves, and is filed from there later.
            Some((path, _)) => store.file_in_history(&path, Some(summary)),
            None => lock(&store.0.unwritten).push(summary),
        }
        self.file = None;
    }

    pub fn discard(&mut self) {
        self.reclaim();
        if let (Some((path, _)), Some(_locked)) = (self.stored.take(), self.file.take()) {
            let _ = fs::remove_file(path);
        }
    }

    /// Makes the record outlast a power cut too.
    pub fn sync(&self) {
        let _ = self.file.as_ref().map(File::sync_data);
    }

    fn reclaim(&mut self) {
        if let (Some((path, length)), None) = (&self.stored, &self.file) {
            self.file = claim(path).filter(|file| file.metadata().is_ok_and(|found| found.len() == *length as u64));
        }
    }

    fn catch_up(&mut self, store: &Store) -> io::Result<()> {
        self.reclaim();
        let (Some((_, length)), Some(file)) = (&mut self.stored, &mut self.file) else { return self.create(store) };
        file.seek(SeekFrom::Start(*length as u64))?;
        // Half a line would read as damage.
        file.write_all(&self.text.as_bytes()[*length..]).inspect_err(|_| drop(file.set_len(*length as u64)))?;
        *length = self.text.len();
        Ok(())
    }

    fn create(&mut self, store: &Store) -> io::Result<()> {
        let time = Timestamp::now().strftime("%Y%m%d-%H%M%S");
        let name = format!("{}-{time}-{:08x}.{EXTENSION}", self.game.name(), Seed::fresh().0);
        let path = store.folder(SAVES).join(name);
        let draft = text_file::draft(&path, self.text.as_bytes())?;
        let _ = draft.as_file().try_lock();
        self.file = Some(draft.persist_noclobber(&path)?);
        self.stored = Some((path, self.text.len()));
        store.shelve_old_saves(self.game);
        Ok(())
    }
}
