//! Writes one game's record, in the store's own time.

use std::sync::{Arc, Mutex};

use super::backlog::SharedJournal;
use super::folder::Access;
use super::history::result_of;
use super::journal::{Journal, Place};
use super::seen::games_on_same_deal;
use super::{Save, SeenDeal, Store, lock, saves};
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

    /// Loads a save to play on, checking every move. If it cannot, the player gets a notice.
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
            journal.place = Place::Saves;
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
            journal.place = result_of(journal.record()).map_or(Place::Saves, |result| Place::History(Box::new(result)));
        });
    }

    /// Takes the game off the saves. One that was never written stays unwritten.
    pub fn shelve(&self) {
        self.change(|journal| {
            if matches!(journal.place, Place::Saves) {
                journal.place = Place::Shelf;
            }
        });
    }

    /// Deletes the record of a game that has ended just as one in the history did.
    pub fn remove(&self) {
        self.change(|journal| journal.place = Place::Nowhere);
    }

    /// Makes the record outlast a power cut too.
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
