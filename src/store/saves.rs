//! Unfinished games, and what happens to a record that cannot be read.

use super::journal::claim;
use super::text_file::{MEGABYTE, TextFile, read_limited};
use super::{Session, Store};
use crate::engine::record::{Header, Record, RecordError};
use crate::engine::{Game, Rules};
use std::fs::{self, DirEntry, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

pub(super) const SAVES: &str = "saves";
pub(super) const EXTENSION: &str = "tilefall";
const SHELVED: &str = "shelved";
const DAMAGED: &str = "damaged";
const LARGEST_RECORD: u64 = 64 * MEGABYTE;
/// The unfinished rounds of each game that are on offer.
const MOST_SAVES: usize = 20;

/// An unfinished game on disk.
#[derive(Clone, Debug)]
pub struct Save {
    pub header: Header,
    pub bytes: u64,
    path: PathBuf,
}

/// Reads a record that the player named, however it was saved on its way here.
pub fn read_record(path: &Path) -> io::Result<Record> {
    Record::read(TextFile::read(path, LARGEST_RECORD)?.text).map_err(io::Error::other)
}

pub(super) fn records_in(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    let is_record =
        |entry: &DirEntry| Path::new(&entry.file_name()).extension().is_some_and(|found| found == EXTENSION);
    fs::read_dir(folder).into_iter().flatten().flatten().filter(is_record)
}

/// Whether the last line is an `end`: the program stopped before it could move the record to the history.
fn is_closed(path: &Path) -> io::Result<bool> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(80)))?;
    let mut tail = Vec::new();
    file.read_to_end(&mut tail)?;
    let tail = String::from_utf8_lossy(&tail);
    Ok(tail.ends_with('\n') && tail.lines().last().is_some_and(|line| line.split(' ').nth(1) == Some("end")))
}

fn read_header_lines(path: &Path) -> io::Result<String> {
    let mut reader = BufReader::new(File::open(path)?.take(MEGABYTE));
    let mut lines = Vec::new();
    reader.read_until(b'\n', &mut lines)?;
    reader.read_until(b'\n', &mut lines)?;
    Ok(String::from_utf8_lossy(&lines).into_owned())
}

fn read_text(path: &Path) -> io::Result<String> {
    read_limited(path, LARGEST_RECORD).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

impl Store {
    /// The files among the saves, the latest played first.
    fn save_files(&self) -> Vec<(PathBuf, u64)> {
        let described =
            records_in(&self.folder(SAVES)).filter_map(|entry| Some((entry.metadata().ok()?, entry.path())));
        let mut files: Vec<_> = described.map(|(found, path)| (found.modified().ok(), path, found.len())).collect();
        files.sort_by(|a, b| b.cmp(a));
        files.into_iter().map(|(_, path, bytes)| (path, bytes)).collect()
    }

    /// The unfinished games, the latest played first. Each file is opened only when its turn comes.
    pub fn saves(&self) -> impl Iterator<Item = Save> {
        self.flush();
        self.save_files().into_iter().filter_map(|(path, bytes)| {
            let record = self.parse(&path, self.readable(&path, read_header_lines(&path))?)?;
            if is_closed(&path).ok()? {
                let _locked = claim(&path)?;
                self.file_in_history(&path, None);
                return None;
            }
            Some(Save { header: record.header, bytes, path })
        })
    }

    /// Loads a save, checking every move. If it cannot, the player gets a notice.
    pub fn resume<R: Rules>(&self, save: &Save) -> Option<Session<R>> {
        let mut text = self.readable(&save.path, read_text(&save.path))?;
        let whole_lines = text.rfind('\n').map_or(0, |at| at + 1);
        let is_cut = whole_lines < text.len();
        text.truncate(whole_lines);
        let record = self.parse(&save.path, text)?;
        let played = record.play().map_err(|error| self.reject(&save.path, &error)).ok()?;
        if is_cut && let Some(file) = claim(&save.path) {
            self.set_aside(&save.path, "its last line was cut off, so the game resumes just before it", |from, to| {
                fs::copy(from, to).and_then(|_| file.set_len(whole_lines as u64))
            });
        }
        Some(Session::resume(played, record.text, save.path.clone(), self))
    }

    pub(super) fn load(&self, path: &Path) -> Option<Record> {
        self.parse(path, self.readable(path, read_text(path))?)
    }

    fn readable(&self, path: &Path, text: io::Result<String>) -> Option<String> {
        match text {
            Ok(text) => return Some(text),
            // Another copy of the program has just finished or reset it.
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => self.tell_once(format!("Cannot read {}: {error}.", path.display())),
        }
        None
    }

    fn parse(&self, path: &Path, text: String) -> Option<Record> {
        Record::read(text).map_err(|error| self.reject(path, &error)).ok()
    }

    pub(super) fn reject(&self, path: &Path, error: &RecordError) {
        match error {
            RecordError::Newer(_) => self.tell_once(format!("{} is left as it is: {error}.", path.display())),
            RecordError::Damaged { .. } => self.set_aside(path, &error.to_string(), |from, to| fs::rename(from, to)),
        }
    }

    fn set_aside(&self, path: &Path, why: &str, keep: impl FnOnce(&Path, &Path) -> io::Result<()>) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let folder = self.folder(DAMAGED);
        let numbered = (2..).map(|copy| folder.join(format!("{copy}-{name}")));
        let aside =
            std::iter::once(folder.join(&*name)).chain(numbered).find(|path| !path.exists()).unwrap_or_default();
        let kept = fs::create_dir_all(&folder).and_then(|()| keep(path, &aside)).map_or(path, |()| &aside);
        self.tell_once(format!("A stored game is damaged: {why}. It is kept as {}.", kept.display()));
    }

    /// Removes a save, unless it is being played.
    pub fn discard(&self, save: &Save) {
        if let Some(_locked) = claim(&save.path) {
            let _ = fs::remove_file(&save.path);
        }
    }

    /// Moves the longest untouched of a game's saves out of the way, so that the list stays quick to read.
    pub(super) fn shelve_old_saves(&self, game: Game) {
        let prefix = format!("{}-", game.name());
        let of_game = |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&prefix));
        for path in self.save_files().into_iter().map(|(path, _)| path).filter(of_game).skip(MOST_SAVES) {
            let record = read_header_lines(&path).ok().and_then(|text| Record::read(text).ok());
            let can_wait = record.is_some_and(|record| !record.header.is_first_daily_attempt());
            if can_wait
                && is_closed(&path).is_ok_and(|closed| !closed)
                && let Some(_locked) = claim(&path)
            {
                let shelved = self.folder(SHELVED).join(path.file_name().unwrap_or_default());
                let _ = fs::create_dir_all(self.folder(SHELVED)).and_then(|()| fs::rename(&path, shelved));
            }
        }
    }
}
