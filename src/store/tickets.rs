//! The tickets of live games, each a file of JSON that only the player can read.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::folder::{DataFolder, read_text};
use crate::files;
use crate::games::record::TicketId;

const TICKETS: &str = "live-v1";
/// The ticket of a game that nobody came back to is removed once there are this many newer ones.
const MOST_TICKETS: usize = 100;

pub fn ticket_path(id: TicketId, folder: &DataFolder) -> PathBuf {
    folder.join(TICKETS).join(format!("{:08x}.json", id.0))
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

pub fn read_tickets(folder: &DataFolder) -> HashMap<TicketId, String> {
    let read = |path: PathBuf| {
        let id = u32::from_str_radix(path.file_stem()?.to_str()?, 16).ok()?;
        Some((TicketId(id), read_text(&path).ok()?))
    };
    files_in(&folder.join(TICKETS)).filter_map(read).collect()
}

/// Writes a ticket and removes the oldest, or without `json` removes this one.
pub fn write_ticket(path: &Path, json: Option<&str>) -> io::Result<()> {
    let Some(json) = json else {
        let _ = fs::remove_file(path);
        return Ok(());
    };
    files::replace_privately(path, json.as_bytes())?;
    files::sync(path);
    let mut paths: Vec<PathBuf> = files_in(path.parent().unwrap_or(path)).collect();
    paths.sort_by_cached_key(|path| std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    for old in paths.into_iter().skip(MOST_TICKETS) {
        let _ = fs::remove_file(old);
    }
    Ok(())
}
