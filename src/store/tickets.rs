//! The tickets of live games, each a file of JSON that only the player can read.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::backlog::FileChange;
use super::folder::read_text;
use super::{Store, lock};
use crate::files;
use crate::games::record::TicketId;

const TICKETS: &str = "live-v1";
/// The ticket of a game that nobody came back to is removed once there are this many newer ones.
const MOST_TICKETS: usize = 100;

/// The files in the folder of tickets, the newest first.
fn newest_first(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort_by_cached_key(|path| std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    paths
}

/// Writes a ticket, and removes the oldest.
pub(super) fn write_ticket(path: &Path, json: &str) -> io::Result<()> {
    files::replace_privately(path, json.as_bytes())?;
    for old in newest_first(path.parent().unwrap_or(path)).into_iter().skip(MOST_TICKETS) {
        let _ = fs::remove_file(old);
    }
    Ok(())
}

impl Store {
    fn ticket_path(&self, id: TicketId) -> PathBuf {
        self.folder().join(TICKETS).join(format!("{:08x}.json", id.0))
    }

    pub fn keep_ticket(&self, id: TicketId, json: String) {
        self.change_file(self.ticket_path(id), FileChange::Ticket(json));
    }

    pub fn ticket(&self, id: TicketId) -> Option<String> {
        self.flush();
        let path = self.ticket_path(id);
        if let Some(FileChange::Ticket(unwritten)) = lock(&self.0.backlog).changes_to(&path).next() {
            return Some(unwritten.clone());
        }
        read_text(&path).ok()
    }

    pub fn tickets(&self) -> Vec<String> {
        self.flush();
        newest_first(&self.folder().join(TICKETS)).iter().filter_map(|path| read_text(path).ok()).collect()
    }

    pub fn forget_ticket(&self, id: TicketId) {
        let path = self.ticket_path(id);
        self.write(move |_| _ = fs::remove_file(path));
    }
}
