//! The ledgers of reviews, habits, practice, lessons and races against friends: small files with a line of JSON for
//! each entry.
//!
//! A line that cannot be read is reported, and stays in the file. A game is identified by the moment it was started.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::io;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use jiff::Timestamp;
use jiff::civil::Date;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::backlog::FileChange;
use super::folder::{LARGEST_FILE, read_text};
use super::{Store, lock};
use crate::coach::{Accuracy, Habit};
use crate::engine::{Game, PlayerName};
use crate::files::{self, TextFile};

/// A value that is stored as one line of JSON in `FILE`.
pub trait LedgerEntry: Serialize + DeserializeOwned + Send + 'static {
    const FILE: &'static str;
}

/// Adds a line to a ledger, unless the same one is there.
pub(super) fn add_line(path: &Path, line: &str) -> io::Result<()> {
    let bytes = match files::read_limited(path, LARGEST_FILE) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        read => read?,
    };
    let text = TextFile::decode(&bytes).text;
    if text.lines().any(|old| old == line) {
        return Ok(());
    }
    // An editor may have saved it as UTF-16, to which UTF-8 cannot be added.
    if Encoding::for_bom(&bytes).is_some_and(|(encoding, _)| encoding != UTF_8) {
        files::replace(path, text.as_bytes())?;
    }
    let gap = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    files::append(path, format!("{gap}{line}\n").as_bytes())
}

fn damage_notice(path: &Path, damaged_lines: &[usize]) -> Option<String> {
    let (first, others) = damaged_lines.split_first()?;
    let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    Some(format!("{}, line {first}{more}: damaged, and passed over until you mend or remove it.", path.display()))
}

impl Store {
    /// Reads the entries of one ledger, the oldest first, with those that could not be written yet.
    pub fn entries<T: LedgerEntry>(&self) -> Vec<T> {
        self.flush();
        self.entries_so_far()
    }

    /// Reads a ledger without waiting for what is queued, as the thread that writes must.
    pub(super) fn entries_so_far<T: LedgerEntry>(&self) -> Vec<T> {
        let path = self.folder().join(T::FILE);
        // The backlog is asked first, so that a line which leaves it meanwhile is found in the file.
        let unwritten = self.unwritten_lines(&path);
        let text = self.folder().readable(&path, read_text(&path)).unwrap_or_default();
        let mut entries = Vec::new();
        let mut seen = HashSet::new();
        let mut damaged = Vec::new();
        for (number, line) in (1..).zip(text.lines().map(str::trim).chain(unwritten.iter().map(String::as_str))) {
            if line.is_empty() || !seen.insert(line) {
                continue;
            }
            match serde_json::from_str(line) {
                Ok(entry) => entries.push(entry),
                Err(_) => damaged.push(number),
            }
        }
        if let Some(notice) = damage_notice(&path, &damaged) {
            self.folder().notices.tell_once(path.to_string_lossy(), notice);
        }
        entries
    }

    fn unwritten_lines(&self, path: &Path) -> Vec<String> {
        let line = |change: &FileChange| if let FileChange::Entry(line) = change { Some(line.clone()) } else { None };
        lock(&self.0.backlog).changes_to(path).filter_map(line).collect()
    }

    /// Adds an entry, unless the same one is there.
    pub fn add_to_ledger<T: LedgerEntry>(&self, entry: T) {
        let line = serde_json::to_string(&entry).unwrap_or_default();
        self.change_file(self.folder().join(T::FILE), FileChange::Entry(line));
    }
}

/// What is kept of a game's review.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KeptReview {
    pub started: Timestamp,
    pub accuracy: Accuracy,
    /// The mistakes to practise, each as the number of moves made before it.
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

/// How a game went for the habits of its mode.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KeptHabits {
    pub started: Timestamp,
    pub game: Game,
    /// The habit that the review named.
    pub habit: Option<Habit>,
    /// The lapses of that habit that are set for practice, each as the number of moves made before it.
    pub practised: Vec<usize>,
    pub counts: Vec<LapseCount>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LapseCount {
    pub habit: Habit,
    pub lapses: u32,
    pub occasions: u32,
}

impl LedgerEntry for KeptHabits {
    const FILE: &'static str = "habits-v1.jsonl";
}

/// One of the player's games, set against a friend's on the same deal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Meeting {
    pub started: Timestamp,
    pub friend: PlayerName,
    /// When the friend's game was started, if it came as a challenge.
    pub challenge: Option<Timestamp>,
    pub result: FriendResult,
}

impl LedgerEntry for Meeting {
    const FILE: &'static str = "friends-v1.jsonl";
}

/// How a game against a friend ended for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FriendResult {
    Won,
    Lost,
    Drawn,
}

impl From<Ordering> for FriendResult {
    fn from(order: Ordering) -> Self {
        match order {
            Ordering::Greater => Self::Won,
            Ordering::Less => Self::Lost,
            Ordering::Equal => Self::Drawn,
        }
    }
}
