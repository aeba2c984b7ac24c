//! The ledgers of reviews, practice and lessons: small files with a line of JSON for each entry.
//!
//! A line that cannot be read is skipped, but stays in the file. A game is identified by the moment it was started.

use std::io;
use std::path::Path;

use jiff::Timestamp;
use jiff::civil::Date;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Store;
use super::folder::read_text;
use crate::coach::Accuracy;
use crate::engine::Game;
use crate::files;

/// A value that is stored as one line of JSON in `FILE`.
pub trait LedgerEntry: Serialize + DeserializeOwned + Send + 'static {
    const FILE: &'static str;
}

fn add_line(path: &Path, line: &str) -> io::Result<()> {
    let text = match read_text(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        read => read?,
    };
    if text.lines().any(|old| old == line) {
        return Ok(());
    }
    let lines: String = text.lines().chain([line]).flat_map(|line| [line, "\n"]).collect();
    files::replace(path, lines.as_bytes())
}

impl Store {
    /// Reads the entries of one ledger, the oldest first.
    pub fn entries<T: LedgerEntry>(&self) -> Vec<T> {
        self.flush();
        self.entries_so_far()
    }

    /// Reads a ledger without waiting for what is queued, as the thread that writes must.
    pub(super) fn entries_so_far<T: LedgerEntry>(&self) -> Vec<T> {
        let path = self.folder().join(T::FILE);
        let text = self.folder().readable(&path, read_text(&path)).unwrap_or_default();
        text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }

    /// Adds an entry, unless the same one is there.
    pub fn note<T: LedgerEntry>(&self, entry: T) {
        self.write(move |store| {
            let path = store.folder().join(T::FILE);
            let line = serde_json::to_string(&entry).unwrap_or_default();
            if let Err(error) = add_line(&path, &line) {
                let notice = format!("Cannot write {}: {error}.", path.display());
                store.folder().notices.tell_once(path.to_string_lossy(), notice);
            }
        });
    }
}

/// What is kept of a game's review.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KeptReview {
    pub started: Timestamp,
    pub accuracy: Accuracy,
    /// The costliest mistakes, each as the number of moves made before it.
    pub mistakes: Vec<usize>,
}

/// A day's first try at a mistake.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PracticeTry {
    pub started: Timestamp,
    pub made: usize,
    pub day: Date,
    pub solved: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LessonDone {
    pub game: Game,
    pub number: u16,
}

impl LedgerEntry for KeptReview {
    const FILE: &'static str = "reviews-v1.jsonl";
}

impl LedgerEntry for PracticeTry {
    const FILE: &'static str = "practice-v1.jsonl";
}

impl LedgerEntry for LessonDone {
    const FILE: &'static str = "lessons-v1.jsonl";
}
