//! Finished games.
//!
//! The records in `history/` are the truth, and a game gets there by one rename, so exactly once. The index only
//! saves replaying them all: whatever it lacks or has wrong is read from the records again.

use super::saves::records_in;
use super::text_file::{self, MEGABYTE, read_limited};
use super::{Store, lock};
use crate::engine::record::{Header, Played, RecordError};
use crate::engine::{Points, Rules, Setup, Status, invalid};
use crate::games::with_rules;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::fs::{self, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

const HISTORY: &str = "history";
/// The version is in the name too, so that two releases never overwrite each other's index.
const INDEX: &str = "index-v1.txt";
const LARGEST_INDEX: u64 = 512 * MEGABYTE;

/// The result of a finished game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// The name of its record in the history folder.
    file: String,
    pub header: Header,
    pub score: Points,
    pub turns: u32,
    millis: u64,
    pub won: bool,
    pub assisted: bool,
    pub hinted: bool,
}

impl Summary {
    pub fn of<R: Rules>(played: &Played<R>) -> Self {
        let state = played.round.state();
        Self {
            file: String::new(),
            header: played.header.clone(),
            score: state.score(),
            turns: state.turns(),
            millis: played.clock.as_millis() as u64,
            won: state.status() == Status::Won,
            assisted: played.is_assisted(),
            hinted: played.aids.hint,
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.header.setup
    }

    pub fn time(&self) -> Duration {
        Duration::from_millis(self.millis)
    }
}

/// A record's length and time of change, which show whether its line in the index still holds.
#[derive(PartialEq, Eq, Serialize, Deserialize)]
struct Stamp(u64, u64);

impl From<Metadata> for Stamp {
    fn from(metadata: Metadata) -> Self {
        let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Self(metadata.len(), modified.unwrap_or_default().as_nanos() as u64)
    }
}

#[derive(Serialize, Deserialize)]
struct Entry {
    version: u32,
    stamp: Stamp,
    result: Summary,
}

impl Entry {
    fn new(path: &Path, stamp: Stamp, summary: Summary) -> Self {
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { version: 1, stamp, result: Summary { file, ..summary } }
    }

    fn line(&self) -> String {
        let json = serde_json::to_string(self).unwrap_or_default();
        format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes()))
    }

    fn read(line: &str) -> Option<Self> {
        let (checksum, json) = line.split_once(' ')?;
        let is_intact = u32::from_str_radix(checksum, 16) == Ok(crc32fast::hash(json.as_bytes()));
        is_intact.then(|| serde_json::from_str(json).ok())?
    }
}

impl Store {
    pub fn record_path(&self, summary: &Summary) -> PathBuf {
        self.folder(HISTORY).join(&summary.file)
    }

    /// Moves a finished record from the saves to the history.
    pub(super) fn file_in_history(&self, save: &Path, summary: Option<Summary>) {
        let path = self.folder(HISTORY).join(save.file_name().unwrap_or_default());
        if let Err(error) = fs::create_dir_all(self.folder(HISTORY)).and_then(|()| fs::rename(save, &path)) {
            self.report_write_failure(&error);
            lock(&self.0.unwritten).extend(summary);
        } else if let Some(summary) = summary {
            let _ = self.add_to_index(&path, summary);
        }
    }

    fn add_to_index(&self, path: &Path, summary: Summary) -> io::Result<()> {
        let line = Entry::new(path, path.metadata()?.into(), summary).line();
        OpenOptions::new().append(true).create(true).open(self.folder(INDEX))?.write_all(line.as_bytes())
    }

    /// Every finished game, in the order in which they were started.
    pub fn history(&self) -> Vec<Summary> {
        // Listing the saves files any game that ended just as its program was killed.
        self.saves().for_each(drop);
        let (index, records) = std::thread::scope(|scope| {
            let index = scope.spawn(|| self.read_index());
            let stamped = records_in(&self.folder(HISTORY))
                .filter_map(|entry| Some((entry.file_name(), Stamp::from(entry.metadata().ok()?))));
            let records: Vec<_> = stamped.collect();
            (index.join().unwrap_or_default(), records)
        });
        let mut is_stale = index.len() != records.len();
        let mut known: HashMap<String, Box<Entry>> =
            index.into_iter().flatten().map(|entry| (entry.result.file.clone(), entry)).collect();
        let mut entries = Vec::with_capacity(records.len());
        for (name, stamp) in records {
            let indexed = known.remove(&*name.to_string_lossy()).filter(|entry| entry.stamp == stamp);
            is_stale |= indexed.is_none();
            entries.extend(indexed.or_else(|| {
                let path = self.folder(HISTORY).join(name);
                Some(Box::new(Entry::new(&path, stamp, self.summarise(&path)?)))
            }));
        }
        if is_stale {
            let lines: String = entries.iter().map(|entry| entry.line()).collect();
            let _ = text_file::replace(&self.folder(INDEX), lines.as_bytes());
        }
        let unwritten = lock(&self.0.unwritten).clone();
        let mut games: Vec<Summary> = entries.into_iter().map(|entry| entry.result).chain(unwritten).collect();
        games.sort_by_cached_key(|game| (game.header.started, game.file.clone()));
        games
    }

    /// An entry for each line, or `None` where the line is damaged.
    fn read_index(&self) -> Vec<Option<Box<Entry>>> {
        let bytes = read_limited(&self.folder(INDEX), LARGEST_INDEX).unwrap_or_default();
        String::from_utf8_lossy(&bytes).lines().map(|line| Entry::read(line).map(Box::new)).collect()
    }

    fn summarise(&self, path: &Path) -> Option<Summary> {
        let record = self.load(path)?;
        let cut_off =
            || RecordError::Damaged { line: record.text.lines().count(), cause: invalid!("the record is cut off") };
        let summary = with_rules!(record.header.setup, G => {
            record.play::<G>().and_then(|played| played.closed.then(|| Summary::of(&played)).ok_or_else(cut_off))
        });
        summary.map_err(|error| self.reject(path, &error)).ok()
    }
}
