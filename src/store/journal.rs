//! The file of a game in progress.
//!
//! A copy of the program locks the file when it first adds to it. One that finds the file locked or changed carries
//! on in a new file, so two copies that resume one game never overwrite each other.

use super::claim::claim;
use super::folder::{DataFolder, EXTENSION, HISTORY, SAVES};
use super::{Summary, index, saves};
use crate::engine::{Game, Seed};
use crate::files;
use jiff::Timestamp;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::PathBuf;

pub(super) struct Journal {
    game: Game,
    text: String,
    /// Where the record is, and how much of `text` is there.
    stored: Option<(PathBuf, usize)>,
    /// Open and locked.
    file: Option<File>,
}

impl Journal {
    pub fn new(game: Game, text: String) -> Self {
        Self { game, text, stored: None, file: None }
    }

    pub fn resume(game: Game, text: String, path: PathBuf) -> Self {
        Self { stored: Some((path, text.len())), ..Self::new(game, text) }
    }

    /// Adds lines. What cannot be written now is tried again with the next ones.
    pub(super) fn append(&mut self, lines: &str, folder: &DataFolder) -> io::Result<()> {
        self.text.push_str(lines);
        self.catch_up(folder)
    }

    /// Adds the last lines, and moves the record to the history.
    pub(super) fn close(&mut self, lines: &str, summary: Summary, folder: &DataFolder) -> io::Result<()> {
        self.append(lines, folder)?;
        self.sync();
        if let (Some((path, _)), _locked) = (self.stored.take(), self.file.take())
            // If this fails, the finished record is still among the saves, and is filed from there later.
            && let Ok(filed) = folder.move_into(HISTORY, &path)
        {
            let _ = index::add(folder, &filed, summary);
        }
        Ok(())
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

    fn catch_up(&mut self, folder: &DataFolder) -> io::Result<()> {
        self.reclaim();
        let (Some((_, length)), Some(file)) = (&mut self.stored, &mut self.file) else { return self.create(folder) };
        file.seek(SeekFrom::Start(*length as u64))?;
        // Half a line would read as damage.
        file.write_all(&self.text.as_bytes()[*length..]).inspect_err(|_| drop(file.set_len(*length as u64)))?;
        *length = self.text.len();
        Ok(())
    }

    fn create(&mut self, folder: &DataFolder) -> io::Result<()> {
        let time = Timestamp::now().strftime("%Y%m%d-%H%M%S");
        let name = format!("{}-{time}-{:08x}.{EXTENSION}", self.game.name(), Seed::fresh().0);
        let path = folder.join(SAVES).join(name);
        let draft = files::draft(&path, self.text.as_bytes())?;
        let _ = draft.as_file().try_lock();
        self.file = Some(draft.persist_noclobber(&path)?);
        self.stored = Some((path, self.text.len()));
        saves::shelve_oldest(folder, self.game);
        Ok(())
    }
}
