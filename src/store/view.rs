//! The data folder as it is known in memory: what was last read, and every change since.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::folder::{DataFolder, HISTORY, SAVES};
use super::journal::SharedRecord;
use super::{Change, Choices, FriendGame, Identity, Place, Save, Summary};
use crate::games::record::TicketId;

#[derive(Clone)]
pub struct View {
    /// Every finished game, in the order in which they were started.
    pub history: Arc<Vec<Summary>>,
    /// Empty until [`Store::refresh_with_friends`](super::Store::refresh_with_friends). A game can be there twice.
    pub friend_games: Arc<Vec<FriendGame>>,
    pub choices: Choices,
    pub identity: Option<Identity>,
    /// The JSON of each live game's ticket.
    pub tickets: HashMap<TicketId, String>,
    /// The records in `saves/`, the latest played first.
    pub(super) saves: Vec<Save>,
    pub(super) shelved: Vec<Save>,
    /// The text of each ledger, by its file's name.
    pub(super) ledgers: HashMap<&'static str, Arc<String>>,
    /// The records that have changed since the disk was read, and so may not be there yet.
    pub(super) changed_records: HashMap<PathBuf, SharedRecord>,
    pub(super) folder: Arc<DataFolder>,
}

impl View {
    pub(super) fn empty(folder: Arc<DataFolder>) -> Self {
        Self {
            history: Arc::default(),
            friend_games: Arc::default(),
            choices: Choices::default(),
            identity: None,
            tickets: HashMap::new(),
            saves: Vec::new(),
            shelved: Vec::new(),
            ledgers: HashMap::new(),
            changed_records: HashMap::new(),
            folder,
        }
    }

    pub(super) fn apply(&mut self, change: &Change) {
        match change {
            Change::Record(journal, place) => {
                let name = journal.name();
                self.saves.retain(|save| save.name() != name);
                self.shelved.retain(|save| save.name() != name);
                let path = place.path_of(&name, &self.folder);
                match place {
                    Place::Nowhere | Place::History(_) => {}
                    Place::Saves => self.saves.insert(0, journal.as_save(path.clone())),
                    Place::Shelf => self.shelved.insert(0, journal.as_save(path.clone())),
                }
                self.changed_records.insert(path, journal.shared_record());
                self.add_results(change.result());
            }
            Change::Entry { ledger, line } => {
                *Arc::make_mut(self.ledgers.entry(ledger).or_default()) += &format!("\n{line}");
            }
            Change::FriendGames(games) => Arc::make_mut(&mut self.friend_games).extend_from_slice(games),
            Change::Ghost(ghost) => {
                self.changed_records.insert(change.path(&self.folder), SharedRecord::new((**ghost).clone().into()));
            }
            Change::Ticket(id, Some(json)) => _ = self.tickets.insert(*id, json.clone()),
            Change::Ticket(id, None) => _ = self.tickets.remove(id),
            Change::Choice(choice) => self.choices.add(choice),
            Change::Identity(identity) => _ = self.identity.get_or_insert(*identity),
            Change::Settings { .. } => {}
        }
    }

    /// Adds to the history those results that it lacks.
    pub(super) fn add_results(&mut self, results: impl IntoIterator<Item = Summary>) {
        for result in results {
            let index = self.history.partition_point(|game| game.header.started <= result.header.started);
            if !result.has_copy_among(&self.history[..index]) {
                Arc::make_mut(&mut self.history).insert(index, result);
            }
        }
    }

    /// The unfinished games, the latest played first, but a daily's attempt before its practice. A live game is one
    /// from its start.
    pub fn saves(&self) -> impl Iterator<Item = &Save> {
        let mut saves: Vec<&Save> =
            self.attempts().filter(|save| save.has_moves || save.header.live.is_some()).collect();
        for index in 0..saves.len() {
            let practice = &saves[index].header;
            if let Some(later) = saves[index..].iter().position(|save| practice.is_practice_of(&save.header)) {
                saves[index..=index + later].rotate_right(1);
            }
        }
        saves.into_iter()
    }

    /// Like [`View::saves`], but also lists the games that had a hint and no move.
    pub fn attempts(&self) -> impl Iterator<Item = &Save> {
        self.saves.iter().filter(|save| !save.is_finished)
    }

    /// The games that were replaced or discarded, or that grew old, the latest first.
    pub fn shelved(&self) -> impl Iterator<Item = &Save> {
        self.shelved.iter().filter(|save| save.has_moves && !save.is_finished)
    }

    /// Every game that has not ended, on the shelf too, with or without moves.
    pub fn unfinished(&self) -> impl Iterator<Item = &Save> {
        self.saves.iter().chain(&self.shelved).filter(|save| !save.is_finished)
    }

    /// Where a finished game's record is: in the history, or among the saves if a kill left it there.
    pub fn record_path(&self, result: &Summary) -> PathBuf {
        let is_unfiled = self.saves.iter().any(|save| save.is_finished && save.name() == result.file);
        self.folder.join(if is_unfiled { SAVES } else { HISTORY }).join(&result.file)
    }
}

impl Change {
    /// The result that this change adds to the history, if it adds one.
    pub(super) fn result(&self) -> Option<Summary> {
        let Self::Record(journal, Place::History(result)) = self else { return None };
        Some(Summary::clone(result).named(journal.name()))
    }
}
