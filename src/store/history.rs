//! Finished games: their results, and the index that caches them.
//!
//! The records in `history/` are the truth, and a game gets there by one rename, so exactly once. Whatever the index
//! lacks or has wrong is read from the records again.

use std::collections::HashMap;
use std::fs::{DirEntry, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::Save;
use super::folder::{Access, DataFolder, HISTORY, name_of, read_text};
use crate::engine::{Points, Rules, Setup, Status, invalid, is_default};
use crate::files::{self, MEGABYTE, read_limited};
use crate::games::record::{Forfeit, Header, Playthrough, Record, RecordError};

/// The result of a finished game. `progress` adds the methods that judge it and put it into words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// The name of its record in the history folder.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) file: String,
    pub header: Header,
    pub score: Points,
    pub turns: u32,
    millis: u64,
    pub won: bool,
    pub assisted: bool,
    pub hinted: bool,
    /// One side gave it up before its end.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_cut_short: bool,
}

impl Summary {
    pub fn of(played: &Playthrough) -> Self {
        let state = played.round.state();
        Self {
            file: String::new(),
            header: played.header.clone(),
            score: state.score(),
            turns: state.turns(),
            millis: played.clock.as_millis() as u64,
            won: state.status() == Status::Won
                || (played.setup().is_match() && played.header.forfeit == Some(Forfeit::Friend)),
            is_cut_short: played.closed && state.status() == Status::Playing,
            assisted: played.is_assisted(),
            hinted: played.aids.hint,
        }
    }

    pub(super) fn named(self, file: String) -> Self {
        Self { file, ..self }
    }

    /// Whether one of the last `games`, which were started no later, differs from this one only in its file.
    pub(super) fn has_copy_among(&self, games: &[Summary]) -> bool {
        let mut started_together = games.iter().rev().take_while(|other| other.header.started == self.header.started);
        started_together.any(|other| self.clone().named(other.file.clone()) == *other)
    }

    /// Like `assisted`, except that the later tries at a daily puzzle have all seen its deal, and count in full.
    pub fn had_help(&self) -> bool {
        if self.header.is_daily_puzzle() && self.header.retry { self.hinted } else { self.assisted }
    }

    pub fn setup(&self) -> &Setup {
        &self.header.setup
    }

    pub fn time(&self) -> Duration {
        Duration::from_millis(self.millis)
    }
}

/// Reads every finished game once, in the order of their starts, and returns whether the folder needs repair. A kill
/// has left the `unfiled` ones among the saves.
pub fn read(folder: &DataFolder, unfiled: &[&Save], access: Access) -> (Vec<Summary>, bool) {
    let unfiled: Vec<Summary> = unfiled.iter().filter_map(|save| summarise(folder, &save.path, access)).collect();
    let (mut found, is_stale) = read_filed(folder, access);
    found.extend(unfiled);
    found.sort_by_cached_key(|game| (game.header.started, game.file.clone()));
    let mut games = Vec::with_capacity(found.len());
    for game in found {
        if !game.has_copy_among(&games) {
            games.push(game);
        }
    }
    (games, is_stale && access == Access::ReadOnly)
}

/// Reads the results in `history/`: from the index where a record's stamp matches, and else by replaying it.
/// Also returns whether the index was out of date.
fn read_filed(folder: &DataFolder, access: Access) -> (Vec<Summary>, bool) {
    let (index, records) = std::thread::scope(|scope| {
        let index = scope.spawn(|| read_index(folder));
        let stamp = |entry: DirEntry| Some((entry.file_name(), Stamp::from(entry.metadata().ok()?)));
        let records: Vec<_> = folder.records_in(HISTORY).filter_map(stamp).collect();
        (index.join().unwrap_or_default(), records)
    });
    let mut is_stale = index.len() != records.len();
    let mut known: HashMap<String, Box<IndexLine>> =
        index.into_iter().flatten().map(|line| (line.result.file.clone(), line)).collect();
    let mut lines = Vec::with_capacity(records.len());
    for (name, stamp) in records {
        match known.remove(&*name.to_string_lossy()) {
            Some(line) if line.stamp == stamp => lines.push(line),
            _ => {
                is_stale = true;
                let path = folder.join(HISTORY).join(name);
                if let Some(summary) = summarise(folder, &path, access) {
                    lines.push(Box::new(IndexLine::new(&path, stamp, summary)));
                }
            }
        }
    }
    if is_stale && access == Access::Repair {
        let _ = rewrite_index(folder, &lines);
    }
    (lines.into_iter().map(|line| line.result).collect(), is_stale)
}

fn summarise(folder: &DataFolder, path: &Path, access: Access) -> Option<Summary> {
    let text = folder.readable(path, read_text(path))?;
    let summary = folder.accepted(path, Record::read(text).and_then(|record| result_of(&record)), access)?;
    Some(summary.named(name_of(path)))
}

/// Replays a record for its result. A record without an end is damaged.
fn result_of(record: &Record) -> Result<Summary, RecordError> {
    let played = record.play()?;
    if played.closed {
        return Ok(Summary::of(&played));
    }
    Err(RecordError::Damaged { line: record.text.lines().count(), cause: invalid!("the record is cut off") })
}

/// The version is in the name too, so that two releases never overwrite each other's index.
const INDEX: &str = "index-v2.txt";
const VERSION: u32 = 2;
const LARGEST_INDEX: u64 = 512 * MEGABYTE;

/// A file's length and modification time, which show whether what was read of it still holds.
#[derive(PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp(u64, u64);

impl From<Metadata> for Stamp {
    fn from(metadata: Metadata) -> Self {
        let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Self(metadata.len(), modified.unwrap_or_default().as_nanos() as u64)
    }
}

/// One line of the index, which is a cache of the results and saves replaying every record.
#[derive(Serialize, Deserialize)]
struct IndexLine {
    version: u32,
    stamp: Stamp,
    result: Summary,
}

impl IndexLine {
    fn new(path: &Path, stamp: Stamp, summary: Summary) -> Self {
        Self { version: VERSION, stamp, result: summary.named(name_of(path)) }
    }

    fn text(&self) -> String {
        let json = serde_json::to_string(self).unwrap_or_default();
        format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes()))
    }

    fn read(line: &str) -> Option<Self> {
        let (checksum, json) = line.split_once(' ')?;
        let is_intact = u32::from_str_radix(checksum, 16) == Ok(crc32fast::hash(json.as_bytes()));
        if is_intact { serde_json::from_str(json).ok() } else { None }
    }
}

/// Reads the lines of the index, with `None` for each damaged one.
fn read_index(folder: &DataFolder) -> Vec<Option<Box<IndexLine>>> {
    let path = folder.join(INDEX);
    let bytes = folder.readable(&path, read_limited(&path, LARGEST_INDEX)).unwrap_or_default();
    String::from_utf8_lossy(&bytes).lines().map(|line| IndexLine::read(line).map(Box::new)).collect()
}

pub fn add_to_index(folder: &DataFolder, record: &Path, summary: Summary) -> io::Result<()> {
    let text = IndexLine::new(record, record.metadata()?.into(), summary).text();
    files::refuse_special(&folder.join(INDEX))?;
    OpenOptions::new().append(true).create(true).open(folder.join(INDEX))?.write_all(text.as_bytes())
}

fn rewrite_index(folder: &DataFolder, lines: &[Box<IndexLine>]) -> io::Result<()> {
    let text: String = lines.iter().map(|line| line.text()).collect();
    files::replace(&folder.join(INDEX), text.as_bytes())
}
