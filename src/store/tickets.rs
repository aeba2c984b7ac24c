//! The tickets of live games, each a file of JSON.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use super::View;
use super::folder::{DataFolder, read_text};
use crate::files;
use crate::games::record::TicketId;

const TICKETS: &str = "live-v1";
/// A ticket is written just before its save, and outlasts that while a rematch is agreed.
const GRACE: Duration = Duration::from_hours(24);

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

/// Writes a ticket, or without `json` removes it.
pub fn write_ticket(path: &Path, json: Option<&str>) -> io::Result<()> {
    let Some(json) = json else {
        let _ = fs::remove_file(path);
        return Ok(());
    };
    files::replace_privately(path, json.as_bytes())?;
    files::sync(path);
    Ok(())
}

/// Removes the tickets of games that are no longer saved, as a kill can leave them.
pub fn remove_unused(view: &View) {
    let games = view.saves.iter().chain(&view.shelved).filter_map(|save| save.header.live);
    let in_use: Vec<PathBuf> = games.map(|game| ticket_path(game.ticket, &view.folder)).collect();
    for path in files_in(&view.folder.join(TICKETS)).filter(|path| !in_use.contains(path)) {
        if path
            .metadata()
            .and_then(|file| file.modified())
            .is_ok_and(|time| time.elapsed().is_ok_and(|age| age > GRACE))
        {
            let _ = fs::remove_file(path);
        }
    }
}
