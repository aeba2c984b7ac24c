//! A cache of the results in the history, which saves replaying every record.

use super::Summary;
use super::folder::{DataFolder, name_of};
use crate::engine::Seed;
use crate::files::{self, MEGABYTE, read_limited};
use serde::{Deserialize, Serialize};
use std::fs::{File, Metadata, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::time::UNIX_EPOCH;

/// The version is in the name too, so that two releases never overwrite each other's index.
const INDEX: &str = "index-v2.txt";
const VERSION: u32 = 2;
const LARGEST_INDEX: u64 = 512 * MEGABYTE;

/// A record's length and time of change, which show whether its line in the index still holds.
#[derive(PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp(u64, u64);

impl From<Metadata> for Stamp {
    fn from(metadata: Metadata) -> Self {
        let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Self(metadata.len(), modified.unwrap_or_default().as_nanos() as u64)
    }
}

#[derive(Serialize, Deserialize)]
pub struct IndexLine {
    version: u32,
    pub stamp: Stamp,
    pub result: Summary,
}

impl IndexLine {
    pub fn new(path: &Path, stamp: Stamp, summary: Summary) -> Self {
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

/// Each line, or `None` where it is damaged.
pub fn read(folder: &DataFolder) -> Vec<Option<Box<IndexLine>>> {
    let bytes = read_limited(&folder.join(INDEX), LARGEST_INDEX).unwrap_or_default();
    String::from_utf8_lossy(&bytes).lines().map(|line| IndexLine::read(line).map(Box::new)).collect()
}

/// The results that may have this seed, unless the index is not a list of `count` games.
pub fn search(folder: &DataFolder, seed: Seed, count: usize) -> Option<Vec<Summary>> {
    let lines = BufReader::new(File::open(folder.join(INDEX)).ok()?.take(LARGEST_INDEX)).lines();
    let (wanted, mut listed, mut results) = (format!("\"{}\"", seed.0), 0, Vec::new());
    for line in lines {
        let line = line.ok()?;
        listed += 1;
        if line.contains(&wanted) {
            results.push(IndexLine::read(&line)?.result);
        }
    }
    (listed == count).then_some(results)
}

pub fn add(folder: &DataFolder, record: &Path, summary: Summary) -> io::Result<()> {
    let text = IndexLine::new(record, record.metadata()?.into(), summary).text();
    OpenOptions::new().append(true).create(true).open(folder.join(INDEX))?.write_all(text.as_bytes())
}

pub fn rewrite(folder: &DataFolder, lines: &[Box<IndexLine>]) -> io::Result<()> {
    files::replace(&folder.join(INDEX), lines.iter().map(|line| line.text()).collect::<String>().as_bytes())
}
