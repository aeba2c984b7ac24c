//! Queues the changes to one game's record.

use std::sync::{Arc, Mutex};

use super::backlog::PendingWrite;
use super::folder::Access;
use super::history::result_of;
use super::journal::{Destination, Journal};
use super::{Save, SeenDeal, SharedJournal, Store, lock, saves};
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

    /// Deletes the record of a game that holds nothing worth keeping.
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
            let others = store.times_seen(&journal.record().header.setup, Some(&journal));
            amend(&others, &mut journal);
            store.folder().notices.wake();
        });
    }

    fn change(&self, change: impl FnOnce(&mut Journal) + Send + 'static) {
        let journal = Arc::clone(&self.journal);
        self.store.write(move |store| {
            change(&mut lock(&journal));
            store.write_pending(Some(PendingWrite::Game(journal)));
        });
    }
}
