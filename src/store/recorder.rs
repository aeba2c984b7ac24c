//! Queues the changes to one game's record, and finds the other games on its deal.

use std::sync::{Arc, Mutex};

use super::folder::{Access, DataFolder, HISTORY, SAVES, SHELVED, read_record};
use super::history::{self, result_of};
use super::journal::{Destination, Journal};
use super::{Save, SharedJournal, Store, lock, saves};
use crate::games::record::{Header, Playthrough, Record};

/// What a session holds to keep its record on disk. Every change is queued, so none of them waits for the disk.
pub struct Recorder {
    journal: SharedJournal,
    store: Store,
}

impl Recorder {
    /// Starts a record. Nothing is written until the first line is added.
    pub fn new(record: Record, store: &Store) -> Self {
        Self::of(Journal::new(record), store)
    }

    /// Loads a save to play on, checking every move. If that fails, the player gets a notice.
    pub fn resume(save: &Save, store: &Store) -> Option<(Playthrough, Self)> {
        let (played, record) = saves::load(store.folder(), save, Access::Repair)?;
        Some((played, Self::of(Journal::resume(record, save), store)))
    }

    fn of(journal: Journal, store: &Store) -> Self {
        Self { journal: Arc::new(Mutex::new(journal)), store: store.clone() }
    }

    pub fn append(&self, lines: String) {
        self.change(move |journal| {
            journal.add(&lines);
            journal.destination = Destination::Saves;
        });
    }

    pub fn amend(&self, change: impl FnOnce(&mut Header) + Send + 'static) {
        self.change(|journal| journal.amend(change));
    }

    /// Adds the last lines, and moves the record to the history.
    pub fn close(&self, lines: String) {
        self.change(move |journal| {
            journal.add(&lines);
            // A record that does not play through stays among the saves, where it is reported as damaged.
            journal.destination =
                result_of(journal.record()).map_or(Destination::Saves, |result| Destination::History(Box::new(result)));
        });
    }

    /// Takes the game off the saves. One that was never written stays unwritten.
    pub fn shelve(&self) {
        self.change(|journal| {
            if matches!(journal.destination, Destination::Saves) {
                journal.destination = Destination::Shelf;
            }
        });
    }

    /// Deletes the record of a game that has ended just as one in the history did.
    pub fn remove(&self) {
        self.change(|journal| journal.destination = Destination::Nowhere);
    }

    /// Flushes the file to the disk, so that the record outlasts a power cut.
    pub fn sync(&self) {
        let journal = Arc::clone(&self.journal);
        self.store.write(move |_| lock(&journal).sync());
    }

    /// Finds the other games on this game's deal, and lets `amend` add what follows from them to the record.
    pub fn with_games_on_its_deal(&self, amend: impl FnOnce(&[SeenDeal], &mut Journal) + Send + 'static) {
        let journal = Arc::clone(&self.journal);
        self.store.write(move |store| {
            let mut journal = lock(&journal);
            let others = games_on_same_deal(store.folder(), &journal);
            amend(&others, &mut journal);
            if !others.is_empty() {
                store.folder().notices.wake();
            }
        });
    }

    fn change(&self, change: impl FnOnce(&mut Journal) + Send + 'static) {
        let journal = Arc::clone(&self.journal);
        self.store.write(move |store| {
            change(&mut lock(&journal));
            store.settle(Some(journal));
        });
    }
}

/// A game in which the player has met a deal.
pub struct SeenDeal {
    pub header: Header,
    pub had_hint: bool,
    pub is_finished: bool,
}

/// Finds every other game, saved, shelved or finished, on the deal of `own`.
fn games_on_same_deal(folder: &DataFolder, own: &Journal) -> Vec<SeenDeal> {
    let deal = &own.record().header.setup;
    let mut found = Vec::new();
    for (path, bytes) in [SAVES, SHELVED].into_iter().flat_map(|subfolder| folder.newest_first(subfolder)) {
        if Some(&*path) != own.path()
            && matches!(saves::peek(&path, bytes), Ok(Ok(save)) if save.header.setup.is_same_deal(deal))
            && let Ok(record) = read_record(&path)
            // An earlier copy of this very game has shown the player nothing more.
            && !own.record().text.starts_with(&record.text)
        {
            found.push(SeenDeal { had_hint: record.has_hint(), is_finished: record.has_end(), header: record.header });
        }
    }
    // Moves wait while this runs, so a long history is only searched, as long as its index is complete.
    let finished = history::search_index(folder, deal.seed, folder.records_in(HISTORY).count())
        .unwrap_or_else(|| history::read(folder, Access::Repair));
    for result in finished.into_iter().filter(|result| result.setup().is_same_deal(deal)) {
        found.push(SeenDeal { had_hint: result.hinted, is_finished: true, header: result.header });
    }
    found
}
