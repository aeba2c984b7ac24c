//! One game's record, and the work of making the disk agree with it.
//!
//! A copy of the program claims the file when it first adds to it. One that finds the file claimed, changed or gone
//! carries on in a new file, so no game ever overwrites another.

use super::claim::{Claim, claim};
use super::folder::{DataFolder, EXTENSION, HISTORY, SAVES, read_text};
use super::{Save, Summary, index, saves, shelf};
use crate::engine::Seed;
use crate::files;
use crate::games::record::{Header, Record};
use jiff::Timestamp;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// Where a record ought to be.
pub enum Place {
    Nowhere,
    Saves,
    Shelf,
    History(Box<Summary>),
}

struct Stored {
    path: PathBuf,
    /// The length of the file as this copy last saw it.
    length: u64,
    /// How much of the record's text that is, unless its start has changed.
    text_length: Option<usize>,
    claim: Option<Claim>,
}

pub struct Journal {
    pub place: Place,
    record: Record,
    stored: Option<Stored>,
}

impl Journal {
    pub fn new(record: Record) -> Self {
        Self { place: Place::Nowhere, record, stored: None }
    }

    pub fn resume(record: Record, save: &Save) -> Self {
        let length = record.text.len();
        let stored = Stored { path: save.path.clone(), length: length as u64, text_length: Some(length), claim: None };
        Self { place: if save.is_shelved { Place::Shelf } else { Place::Saves }, record, stored: Some(stored) }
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

    /// Makes the record outlast a power cut too.
    pub fn sync(&self) {
        if let Some(path) = self.path() {
            let _ = File::options().write(true).open(path).and_then(|file| file.sync_data());
        }
    }

    /// Brings the whole record to its place. After a failure it can be called again.
    pub fn settle(&mut self, folder: &DataFolder) -> io::Result<()> {
        if matches!(self.place, Place::Nowhere) {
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
        self.move_to_place(folder)
    }

    /// Tells whether the file, if there is one, is this copy's to change.
    fn claim(&mut self) -> io::Result<bool> {
        match &mut self.stored {
            Some(stored) if stored.claim.is_none() && stored.path.exists() => {
                stored.claim = claim(&stored.path)?;
                Ok(stored.claim.is_some())
            }
            _ => Ok(true),
        }
    }

    /// Writes what the file lacks, and tells whether it still was this game's file.
    fn catch_up(&mut self) -> io::Result<bool> {
        let (Some(stored), text) = (&mut self.stored, &self.record.text) else { return Ok(false) };
        // It is opened by name each time, since a sync tool may have put another file there.
        let mut file = match File::options().write(true).open(&stored.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
            opened => opened?,
        };
        let is_as_left = file.metadata()?.len() == stored.length;
        match stored.text_length {
            Some(written) if is_as_left => {
                file.seek(SeekFrom::Start(stored.length))?;
                // Half a line would read as damage.
                file.write_all(&text.as_bytes()[written..]).inspect_err(|_| drop(file.set_len(stored.length)))?;
            }
            _ if is_as_left || read_text(&stored.path).is_ok_and(|found| text.starts_with(&found)) => {
                drop(file);
                files::replace(&stored.path, text.as_bytes())?;
            }
            _ => return Ok(false),
        }
        stored.length = text.len() as u64;
        stored.text_length = Some(text.len());
        Ok(true)
    }

    fn create(&mut self, folder: &DataFolder) -> io::Result<()> {
        let (game, text) = (self.record.header.setup.game, &self.record.text);
        let time = Timestamp::now().strftime("%Y%m%d-%H%M%S");
        let path = folder.join(SAVES).join(format!("{}-{time}-{:08x}.{EXTENSION}", game.name(), Seed::fresh().0));
        let draft = files::draft(&path, text.as_bytes())?;
        let claim = claim(&path)?;
        draft.persist_noclobber(&path)?;
        self.stored = Some(Stored { path, length: text.len() as u64, text_length: Some(text.len()), claim });
        saves::shelve_oldest(folder, game);
        Ok(())
    }

    fn move_to_place(&mut self, folder: &DataFolder) -> io::Result<()> {
        if matches!(self.place, Place::History(_)) {
            self.sync();
        }
        let Some(stored) = &mut self.stored else { return Ok(()) };
        let (name, is_among_saves) = (shelf::unshelved_name(&stored.path), stored.path.starts_with(folder.join(SAVES)));
        match &self.place {
            Place::Saves if !is_among_saves => {
                stored.path = folder.move_into(SAVES, &name, &stored.path)?;
                stored.claim = claim(&stored.path)?;
            }
            Place::Shelf => {
                if is_among_saves {
                    stored.path = shelf::put(folder, &stored.path)?;
                }
                stored.claim = None;
            }
            Place::History(summary) => {
                let filed = folder.move_into(HISTORY, &name, &stored.path)?;
                let _ = index::add(folder, &filed, Summary::clone(summary));
                self.stored = None;
                self.place = Place::Nowhere;
            }
            Place::Saves | Place::Nowhere => {}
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
