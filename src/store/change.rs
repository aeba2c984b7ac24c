//! The changes that the data folder can be asked for, and how each is written.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::folder::DataFolder;
use super::ledger::LedgerEntry;
use super::{Choice, FriendGame, Identity, Journal, Place, choices, copies, friends, identity, ledger, tickets};
use crate::games::record::{Record, TicketId};
use crate::settings::{self, ConfigFile, Settings};

/// It names the change and not the file's new contents, so that another copy's changes stay. To make one twice is
/// the same as to make it once.
#[derive(Clone)]
pub enum Change {
    /// A game's record, as it stands, belongs in this place.
    Record(Journal, Place),
    Entry {
        ledger: &'static str,
        line: String,
    },
    FriendGames(Arc<[FriendGame]>),
    Ghost(Arc<Record>),
    /// The JSON of a live game's ticket, or its removal.
    Ticket(TicketId, Option<String>),
    Choice(Arc<Choice>),
    Identity(Identity),
    /// The settings that differ between `before` and `after` go to the config file.
    Settings {
        file: ConfigFile,
        before: Arc<Settings>,
        after: Arc<Settings>,
    },
}

impl Change {
    pub fn entry<T: LedgerEntry>(entry: &T) -> Self {
        Self::Entry { ledger: T::FILE, line: serde_json::to_string(entry).unwrap_or_default() }
    }

    /// The file that is changed.
    pub(super) fn path(&self, folder: &DataFolder) -> PathBuf {
        match self {
            Self::Record(journal, place) => place.path_of(&journal.name(), folder),
            Self::Entry { ledger, .. } => folder.join(ledger),
            Self::FriendGames(_) => folder.join(friends::GAMES_FILE),
            Self::Ghost(ghost) => copies::ghost_path(ghost.checksum(), folder),
            Self::Ticket(id, _) => tickets::ticket_path(*id, folder),
            Self::Choice(_) => folder.join(choices::FILE),
            Self::Identity(_) => folder.join(identity::FILE),
            Self::Settings { file, .. } => file.path.clone(),
        }
    }

    /// Writes the change. After a failure it can be called again.
    pub(super) fn write(&self, folder: &DataFolder) -> io::Result<()> {
        let path = &self.path(folder);
        match self {
            Self::Record(journal, place) => journal.write(place, folder),
            Self::Entry { line, .. } => ledger::add_line(path, line),
            Self::FriendGames(games) => friends::append_games(path, games),
            Self::Ghost(ghost) => copies::write_ghost(path, ghost, folder),
            Self::Ticket(_, json) => tickets::write_ticket(path, json.as_deref()),
            Self::Choice(choice) => choices::write_choice(path, choice),
            Self::Identity(identity) => identity::write_identity(path, identity, folder),
            Self::Settings { file, before, after } => settings::save(file, before, after),
        }
    }
}
