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

use super::folder::LARGEST_FILE;
use super::{FolderNote, PersonNote, View};
use crate::coach::{Accuracy, Habit};
use crate::engine::{Game, PlayerName, Setup};
use crate::files::{self, TextFile};

/// A value that is stored as one line of JSON in `FILE`.
pub trait LedgerEntry: Serialize + DeserializeOwned {
    const FILE: &'static str;
}

pub const FILES: [&str; 8] = [
    KeptReview::FILE,
    KeptHabits::FILE,
    PracticeTry::FILE,
    LessonDone::FILE,
    Meeting::FILE,
    Watched::FILE,
    PersonNote::FILE,
    FolderNote::FILE,
];

/// Adds a line to a ledger, unless the same one is there.
pub fn add_line(path: &Path, line: &str) -> io::Result<()> {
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

impl View {
    /// The entries of one ledger, the oldest first.
    pub fn entries<T: LedgerEntry>(&self) -> Vec<T> {
        let Some(text) = self.ledgers.get(T::FILE) else { return Vec::new() };
        let mut entries = Vec::new();
        let mut seen = HashSet::new();
        let mut damaged = Vec::new();
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            if line.is_empty() || !seen.insert(line) {
                continue;
            }
            match serde_json::from_str(line) {
                Ok(entry) => entries.push(entry),
                Err(_) => damaged.push(number),
            }
        }
        self.folder.notices.tell_of_damaged_lines(&self.folder.join(T::FILE), &damaged);
        entries
    }
}

/// A replay or a review of a game that the player had not finished themselves, or a hint on a puzzle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Watched {
    pub setup: Setup,
    pub when: Timestamp,
}

impl LedgerEntry for Watched {
    const FILE: &'static str = "watched-v1.jsonl";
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

/// A result that release 1.1 stored: one of the player's games, set against a friend's on the same deal.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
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
