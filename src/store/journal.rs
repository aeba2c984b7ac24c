//! One game's record, and the work of making the disk agree with it.
//!
//! A copy of the program claims the file when it first adds to it. One that finds the file claimed, changed or gone
//! carries on in a new file, so no game ever overwrites another.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::folder::{DataFolder, EXTENSION, HISTORY, SAVES, read_text};
use super::{Save, Summary, history, saves};
use crate::engine::Seed;
use crate::files;
use crate::games::record::{Header, Record};
use crate::jobs::lock;

pub type SharedRecord = Arc<Mutex<Record>>;

/// Where a record ought to be.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    Nowhere,
    Saves,
    Shelf,
    History(Box<Summary>),
}

impl Place {
    /// The path that a record of this name has here, unless another has taken it.
    pub(super) fn path_of(&self, name: &str, folder: &DataFolder) -> PathBuf {
        match self {
            Self::Nowhere | Self::Saves => folder.join(SAVES).join(name),
            Self::Shelf => saves::shelf_path(name, folder),
            Self::History(_) => folder.join(HISTORY).join(name),
        }
    }
}

/// One game's record in memory, and the file that holds it. The claim on that file ends with the last clone.
#[derive(Clone)]
pub struct Journal {
    record: SharedRecord,
    name: Arc<Mutex<String>>,
    /// Only writing takes this lock, so adding a move never waits for the disk.
    file: Arc<Mutex<Option<RecordFile>>>,
}

/// A record's file, as this copy of the program last saw it.
struct RecordFile {
    path: PathBuf,
    length: usize,
    header: Header,
    claim: Option<Claim>,
}

impl RecordFile {
    fn holding(record: &Record, path: PathBuf, claim: Option<Claim>) -> Self {
        Self { path, length: record.text.len(), header: record.header.clone(), claim }
    }

    /// Returns whether this copy of the program may change the file.
    fn claim(&mut self) -> io::Result<bool> {
        if self.claim.is_none() && self.path.exists() {
            self.claim = claim(&self.path)?;
            return Ok(self.claim.is_some());
        }
        Ok(true)
    }
}

/// The random part keeps the name from being taken.
fn fresh_name(header: &Header) -> String {
    let time = header.started.strftime("%Y%m%d-%H%M%S");
    format!("{}-{time}-{:08x}.{EXTENSION}", header.setup.game.name(), Seed::fresh().0)
}

/// The record in memory.
impl Journal {
    pub fn new(record: Record) -> Self {
        Self::of(fresh_name(&record.header), record, None)
    }

    pub(super) fn resume(record: Record, save: &Save, claim: Option<Claim>) -> Self {
        let file = RecordFile::holding(&record, save.path.clone(), claim);
        Self::of(save.name(), record, Some(file))
    }

    fn of(name: String, record: Record, file: Option<RecordFile>) -> Self {
        Self { record: Arc::new(record.into()), name: Arc::new(name.into()), file: Arc::new(file.into()) }
    }

    /// Adds lines, and takes over whatever has changed in the header.
    pub fn add(&self, header: Header, lines: &str) {
        let mut record = lock(&self.record);
        if record.header != header {
            record.amend(|old| *old = header);
        }
        record.text.push_str(lines);
    }

    /// The same record without the claim on its file, for a job that may outlast the game.
    pub fn copy_in_memory(&self) -> Self {
        Self { file: Arc::default(), ..self.clone() }
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.record, &other.record)
    }

    pub(super) fn name(&self) -> String {
        lock(&self.name).clone()
    }

    pub(super) fn starts_with(&self, text: &str) -> bool {
        lock(&self.record).text.starts_with(text)
    }

    pub(super) fn shared_record(&self) -> SharedRecord {
        Arc::clone(&self.record)
    }

    pub(super) fn as_save(&self, path: PathBuf) -> Save {
        let record = lock(&self.record);
        Save::of(&record, path, record.text.len() as u64)
    }

    /// The lines that `file` lacks, unless its header is out of date too.
    fn lines_missing_from(&self, file: &RecordFile) -> Option<String> {
        let record = lock(&self.record);
        record.text.get(file.length..).filter(|_| record.header == file.header).map(String::from)
    }
}

/// The record on disk.
impl Journal {
    /// Writes the whole record and moves it to its place. After a failure it can be called again.
    pub(super) fn write(&self, place: &Place, folder: &DataFolder) -> io::Result<()> {
        let mut stored = lock(&self.file);
        if *place == Place::Nowhere {
            return remove(&mut stored);
        }
        let mut is_written = false;
        if let Some(file) = &mut *stored {
            if file.claim()? {
                is_written = self.catch_up(file)?;
            } else if self.lines_missing_from(file).is_some_and(|lines| lines.is_empty()) {
                return Ok(());
            }
        }
        let file = match &mut *stored {
            Some(file) if is_written => file,
            other => other.insert(self.create(other.is_some(), folder)?),
        };
        move_to(place, file, folder)
    }

    /// Writes what the file lacks. Returns `false` if it is no longer this game's file.
    fn catch_up(&self, stored: &mut RecordFile) -> io::Result<bool> {
        // It is opened by name each time, since a sync tool may have put another file there.
        let mut file = match File::options().write(true).open(&stored.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
            opened => opened?,
        };
        let length = stored.length as u64;
        let is_as_left = file.metadata()?.len() == length;
        if is_as_left && let Some(lines) = self.lines_missing_from(stored) {
            file.seek(SeekFrom::Start(length))?;
            // Half a line would read as damage.
            file.write_all(lines.as_bytes()).inspect_err(|_| drop(file.set_len(length)))?;
            stored.length += lines.len();
        } else if is_as_left || read_text(&stored.path).is_ok_and(|found| self.starts_with(&found)) {
            drop(file);
            let record = lock(&self.record).clone();
            files::replace(&stored.path, record.text.as_bytes())?;
            *stored = RecordFile::holding(&record, stored.path.clone(), stored.claim.take());
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn create(&self, is_name_taken: bool, folder: &DataFolder) -> io::Result<RecordFile> {
        let record = lock(&self.record).clone();
        let name = if is_name_taken { fresh_name(&record.header) } else { self.name() };
        let path = Place::Saves.path_of(&name, folder);
        let draft = files::draft(&path, record.text.as_bytes())?;
        let claim = claim(&path)?;
        draft.persist(&path)?;
        *lock(&self.name) = name;
        saves::shelve_oldest(folder, record.header.setup.game);
        Ok(RecordFile::holding(&record, path, claim))
    }
}

fn move_to(place: &Place, file: &mut RecordFile, folder: &DataFolder) -> io::Result<()> {
    let name = saves::unshelved_name(&file.path);
    let is_among_saves = file.path.starts_with(folder.join(SAVES));
    // A friend is about to see a live game's move, and a power cut must not take it back after that.
    if file.header.live.is_some() || matches!(place, Place::History(_)) {
        files::sync(&file.path);
    }
    match place {
        Place::Saves if !is_among_saves => {
            file.path = folder.move_into(SAVES, &name, &file.path)?;
            file.claim = claim(&file.path)?;
        }
        Place::Shelf => {
            if is_among_saves {
                file.path = saves::put_on_shelf(folder, &file.path)?;
            }
            file.claim = None;
        }
        Place::History(result) => {
            file.path = folder.move_into(HISTORY, &name, &file.path)?;
            file.claim = None;
            let _ = history::add_to_index(folder, &file.path, Summary::clone(result));
        }
        Place::Saves | Place::Nowhere => {}
    }
    Ok(())
}

fn remove(stored: &mut Option<RecordFile>) -> io::Result<()> {
    if let Some(file) = stored
        && file.claim()?
    {
        if file.path.metadata().is_ok_and(|found| found.len() == file.length as u64) {
            let _ = fs::remove_file(&file.path);
        }
        *stored = None;
    }
    Ok(())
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
    files::refuse_special(&path)?;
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
