//! Finished games.
//!
//! The records in `history/` are the truth, and a game gets there by one rename, so exactly once. Whatever the index
//! lacks or has wrong is read from the records again.

use std::collections::HashMap;
use std::path::Path;

use super::claim::claim;
use super::folder::{Access, DataFolder, HISTORY, SAVES, name_of, read_text};
use super::index::{self, IndexLine, Stamp};
use super::{Save, Summary, saves};
use crate::engine::invalid;
use crate::games::record::{Record, RecordError};

/// Every finished game on disk, in no order.
pub fn read(folder: &DataFolder, access: Access) -> Vec<Summary> {
    let mut unfiled = Vec::new();
    for Save { path, .. } in saves::list(folder, SAVES, access).filter(|save| save.is_finished) {
        let is_filed = access == Access::Repair
            && claim(&path)
                .is_ok_and(|claim| claim.is_some() && folder.move_into(HISTORY, &name_of(&path), &path).is_ok());
        if !is_filed {
            unfiled.extend(summarise(folder, &path, access));
        }
    }
    let mut games = read_filed(folder, access);
    // Another copy of the program may have filed it in the meantime.
    unfiled.retain(|game| games.iter().all(|filed| filed.file != game.file));
    games.append(&mut unfiled);
    games
}

fn read_filed(folder: &DataFolder, access: Access) -> Vec<Summary> {
    let (index, records) = std::thread::scope(|scope| {
        let index = scope.spawn(|| index::read(folder));
        let stamp = |entry: std::fs::DirEntry| Some((entry.file_name(), Stamp::from(entry.metadata().ok()?)));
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
        let _ = index::rewrite(folder, &lines);
    }
    lines.into_iter().map(|line| line.result).collect()
}

fn summarise(folder: &DataFolder, path: &Path, access: Access) -> Option<Summary> {
    let text = folder.readable(path, read_text(path))?;
    let summary = folder.accepted(path, Record::read(text).and_then(|record| result_of(&record)), access)?;
    Some(summary.named(name_of(path)))
}

pub fn result_of(record: &Record) -> Result<Summary, RecordError> {
    let played = record.play()?;
    if played.closed {
        return Ok(Summary::of(&played));
    }
    Err(RecordError::Damaged { line: record.text.lines().count(), cause: invalid!("the record is cut off") })
}
