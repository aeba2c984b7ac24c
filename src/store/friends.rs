//! What is kept of friends: the games that they have sent, who they are, and the folders that are shared with them.

use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::history::Stamp;
use super::ledger::LedgerEntry;
use super::{Store, Summary, View};
use crate::engine::{PlayerId, PlayerName};
use crate::files::{self, MEGABYTE};
use crate::jobs::lock;

pub const GAMES_FILE: &str = "friend-games-v1.jsonl";
const LARGEST_GAMES_FILE: u64 = 1000 * MEGABYTE;

/// A friend's game, whose moves have been replayed and do lead to its result.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FriendGame {
    pub from: PlayerId,
    pub result: Summary,
    /// As `friend/shared_game.rs` packs them.
    pub moves: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PersonNote {
    pub id: PlayerId,
    pub when: Timestamp,
    pub note: Note,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Note {
    /// The name that they gave themselves.
    Called(PlayerName),
    /// The name that the player gave them. An empty one goes back to their own.
    Renamed(PlayerName),
    Removed,
    Restored,
    SameAs(PlayerId),
}

impl LedgerEntry for PersonNote {
    const FILE: &'static str = "people-v1.jsonl";
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FolderNote {
    pub folder: PathBuf,
    pub when: Timestamp,
    pub joined: bool,
}

impl LedgerEntry for FolderNote {
    const FILE: &'static str = "folders-v1.jsonl";
}

impl View {
    /// The folders that have been joined, and not left since.
    pub fn shared_folders(&self) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        for FolderNote { folder, joined, .. } in self.entries() {
            folders.retain(|other| *other != folder);
            folders.extend(joined.then_some(folder));
        }
        folders
    }
}

pub fn append_games(path: &Path, games: &[FriendGame]) -> io::Result<()> {
    // The empty line parts these from one that a power cut has left unfinished.
    let mut text = b"\n".to_vec();
    for game in games {
        serde_json::to_writer(&mut text, game)?;
        text.push(b'\n');
    }
    files::append(path, &text)
}

/// Returns the games, and the numbers of the lines that are damaged.
fn read_games(path: &Path) -> io::Result<(Vec<FriendGame>, Vec<usize>)> {
    if path.metadata()?.len() > LARGEST_GAMES_FILE {
        return Err(io::Error::other(format!("it is over the limit of {} MB", LARGEST_GAMES_FILE / MEGABYTE)));
    }
    let mut games = Vec::new();
    let mut damaged = Vec::new();
    for (number, line) in (1..).zip(BufReader::new(files::open(path)?).split(b'\n')) {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        let line = line.trim_start_matches('\u{feff}').trim();
        match serde_json::from_str(line) {
            Ok(game) => games.push(game),
            Err(_) if line.is_empty() => {}
            Err(_) => damaged.push(number),
        }
    }
    Ok((games, damaged))
}

impl Store {
    /// Like [`Store::refresh`], with the games of friends. They take memory, so a game for one does without them.
    pub fn refresh_with_friends(&self) -> Arc<View> {
        let folder = self.folder();
        let path = folder.join(GAMES_FILE);
        let mut last_read = lock(&self.0.friends_reading);
        self.refresh();
        // The loop goes round again if games were written while the file was read.
        while let current = path.metadata().ok().map(Stamp::from)
            && current != *last_read
        {
            *last_read = current;
            let (games, damaged) = folder.readable(&path, read_games(&path)).unwrap_or_default();
            folder.notices.tell_of_damaged_lines(&path, &damaged);
            let memory = &mut *lock(&self.0.memory);
            let view = Arc::make_mut(&mut memory.view);
            view.friend_games = Arc::new(games);
            for change in memory.queue.changes().filter(|change| matches!(change, super::Change::FriendGames(_))) {
                view.apply(change);
            }
        }
        self.view()
    }
}
