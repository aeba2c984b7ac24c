//! One game's record, and the work of making the disk agree with it.
//!
//! A copy of the program claims the file when it first adds to it. One that finds the file claimed, changed or gone
//! carries on in a new file, so no game ever overwrites another.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::folder::{DataFolder, EXTENSION, HISTORY, SAVES, read_text};
use super::{Save, Summary, history, saves};
use crate::engine::Seed;
use crate::files;
use crate::games::record::{Header, Record};

/// Where a record ought to be.
pub enum Destination {
    Nowhere,
    Saves,
    Shelf,
    History(Box<Summary>),
}

/// The file that holds a journal's record.
struct RecordFile {
    path: PathBuf,
    /// The length of the file as this copy last saw it.
    length: u64,
    /// How much of the record's text is in the file. It is `None` once the header has been amended.
    text_length: Option<usize>,
    claim: Option<Claim>,
}

/// One game's record in memory, with where it is on disk and where it ought to be.
pub struct Journal {
    pub destination: Destination,
    record: Record,
    stored: Option<RecordFile>,
}

impl Journal {
    pub fn new(record: Record) -> Self {
        Self { destination: Destination::Nowhere, record, stored: None }
    }

    pub fn resume(record: Record, save: &Save) -> Self {
        let length = record.text.len();
        let stored =
            RecordFile { path: save.path.clone(), length: length as u64, text_length: Some(length), claim: None };
        let destination = if save.is_shelved { Destination::Shelf } else { Destination::Saves };
        Self { destination, record, stored: Some(stored) }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn path(&self) -> Option<&Path> {
        self.stored.as_ref().map(|stored| &*stored.path)
    }

    pub fn add(&mut self, lines: &str) {
        self.record.text.push_str(lines);
    }

    pub fn amend(&mut self, change: impl FnOnce(&mut Header)) {
        self.record.amend(change);
        if let Some(stored) = &mut self.stored {
            stored.text_length = None;
        }
    }

    /// Flushes the file to the disk, so that the record outlasts a power cut.
    pub fn sync(&self) {
        if let Some(path) = self.path() {
            let _ = File::options().write(true).open(path).and_then(|file| file.sync_data());
        }
    }

    /// Writes the whole record and moves it to its destination. After a failure it can be called again.
    pub fn write_pending(&mut self, folder: &DataFolder) -> io::Result<()> {
        if matches!(self.destination, Destination::Nowhere) {
            return self.remove();
        }
        let is_in_use_elsewhere = !self.claim()?;
        let has_nothing_new =
            self.stored.as_ref().is_some_and(|stored| stored.text_length == Some(self.record.text.len()));
        if is_in_use_elsewhere && has_nothing_new {
            return Ok(());
        }
        if is_in_use_elsewhere || !self.catch_up()? {
            self.create(folder)?;
        }
        self.move_to_destination(folder)
    }

    /// Claims the file, if there is one. Returns whether this copy of the program may change it.
    fn claim(&mut self) -> io::Result<bool> {
        match &mut self.stored {
            Some(stored) if stored.claim.is_none() && stored.path.exists() => {
                stored.claim = claim(&stored.path)?;
                Ok(stored.claim.is_some())
            }
            _ => Ok(true),
        }
    }

    /// Writes what the file lacks. Returns `false` if it is no longer this game's file.
    fn catch_up(&mut self) -> io::Result<bool> {
        let Some(stored) = &mut self.stored else { return Ok(false) };
        let text = &self.record.text;
        // It is opened by name each time, since a sync tool may have put another file there.
        let mut file = match File::options().write(true).open(&stored.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
            opened => opened?,
        };
        let is_as_left = file.metadata()?.len() == stored.length;
        if is_as_left && let Some(written) = stored.text_length {
            file.seek(SeekFrom::Start(stored.length))?;
            // Half a line would read as damage.
            file.write_all(&text.as_bytes()[written..]).inspect_err(|_| drop(file.set_len(stored.length)))?;
        } else if is_as_left || read_text(&stored.path).is_ok_and(|found| text.starts_with(&found)) {
            drop(file);
            files::replace(&stored.path, text.as_bytes())?;
        } else {
            return Ok(false);
        }
        stored.length = text.len() as u64;
        stored.text_length = Some(text.len());
        Ok(true)
    }

    fn create(&mut self, folder: &DataFolder) -> io::Result<()> {
        let game = self.record.header.setup.game;
        let text = &self.record.text;
        let time = self.record.header.started.strftime("%Y%m%d-%H%M%S");
        let path = folder.join(SAVES).join(format!("{}-{time}-{:08x}.{EXTENSION}", game.name(), Seed::fresh().0));
        let draft = files::draft(&path, text.as_bytes())?;
        let claim = claim(&path)?;
        // The random part of the name keeps it from being taken.
        draft.persist(&path)?;
        self.stored = Some(RecordFile { path, length: text.len() as u64, text_length: Some(text.len()), claim });
        saves::shelve_oldest(folder, game);
        Ok(())
    }

    fn move_to_destination(&mut self, folder: &DataFolder) -> io::Result<()> {
        if matches!(self.destination, Destination::History(_)) {
            self.sync();
        }
        let Some(stored) = &mut self.stored else { return Ok(()) };
        let name = saves::unshelved_name(&stored.path);
        let is_among_saves = stored.path.starts_with(folder.join(SAVES));
        match &self.destination {
            Destination::Saves if !is_among_saves => {
                stored.path = folder.move_into(SAVES, &name, &stored.path)?;
                stored.claim = claim(&stored.path)?;
            }
            Destination::Shelf => {
                if is_among_saves {
                    stored.path = saves::put_on_shelf(folder, &stored.path)?;
                    saves::prune_shelf(folder, &stored.path);
                }
                stored.claim = None;
            }
            Destination::History(summary) => {
                let filed = folder.move_into(HISTORY, &name, &stored.path)?;
                let _ = history::add_to_index(folder, &filed, Summary::clone(summary));
                self.stored = None;
                self.destination = Destination::Nowhere;
            }
            Destination::Saves | Destination::Nowhere => {}
        }
        Ok(())
    }

    fn remove(&mut self) -> io::Result<()> {
        if self.claim()?
            && let Some(stored) = self.stored.take()
            && stored.path.metadata().is_ok_and(|found| found.len() == stored.length)
        {
            let _ = fs::remove_file(&stored.path);
        }
        Ok(())
    }
}

/// A lock that keeps two copies of the program from changing one record.
///
/// The lock is on a file beside the record. Where locks are mandatory, a locked record could not even be read.
pub struct Claim {
    path: PathBuf,
    _locked: File,
}

/// Locks a record. Returns `None` if another copy of the program is using it.
pub fn claim(record: &Path) -> io::Result<Option<Claim>> {
    let path = record.with_extension("lock");
    let file = OpenOptions::new().write(true).create(true).truncate(false).open(&path)?;
    // Where the file system has no locks, the journal's check of the length is the only guard.
    let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    Ok((!is_taken && path.exists()).then(|| Claim { path, _locked: file }))
}

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
