//! Writes one game's record, in the store's own time.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::backlog::SharedJournal;
use super::folder::Access;
use super::journal::{Journal, Place};
use super::{Save, Seen, SeenDeal, Store, Summary, lock, saves, sightings};
use crate::games::record::{Act, Header, Playthrough, Record};

pub struct Recorder {
    journal: SharedJournal,
    foreknowledge: Arc<Mutex<Seen>>,
    store: Store,
}

impl Recorder {
    /// Nothing is written until the first line is added.
    pub fn new(record: Record, store: &Store) -> Self {
        Self::of(Journal::new(record), store)
    }

    /// Loads a save to play on, checking every move. If it cannot, the player gets a notice.
    pub fn resume(save: &Save, store: &Store) -> Option<(Playthrough, Self)> {
        let (played, record) = saves::load(store.folder(), save, Access::Repair)?;
        Some((played, Self::of(Journal::resume(record, save), store)))
    }

    fn of(journal: Journal, store: &Store) -> Self {
        Self { journal: Arc::new(Mutex::new(journal)), foreknowledge: Arc::default(), store: store.clone() }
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
    pub fn close(&self, lines: String, mut summary: Summary) {
        let foreknowledge = Arc::clone(&self.foreknowledge);
        self.change(move |journal| {
            // The search for other games may have ended only after the last move.
            let known = *lock(&foreknowledge);
            summary.header = journal.record().header.clone();
            summary.assisted |= known != Seen::default();
            summary.hinted |= known.has_had_hint;
            journal.add(&lines);
            journal.place = Place::History(Box::new(summary));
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

    /// For a game that has ended as one in the history did.
    pub fn remove(&self) {
        self.change(|journal| journal.place = Place::Nowhere);
    }

    /// Makes the record outlast a power cut too.
    pub fn sync(&self) {
        let journal = Arc::clone(&self.journal);
        self.store.write(move |_| lock(&journal).sync());
    }

    /// Looks for other games on this deal, and adds what `judge` makes of them to the record, at `clock`.
    pub fn look_for_sightings(&self, clock: Duration, judge: impl FnOnce(&[SeenDeal]) -> Seen + Send + 'static) {
        let (shared, foreknowledge) = (Arc::clone(&self.journal), Arc::clone(&self.foreknowledge));
        self.store.write(move |store| {
            let mut journal = lock(&shared);
            let found = judge(&sightings::find(store.folder(), &journal));
            if found == Seen::default() || found == *lock(&foreknowledge) {
                return;
            }
            if found.has_seen_deal {
                journal.add(&Act::Retry.line(clock));
            }
            if found.has_had_hint {
                journal.add(&Act::Hint.line(clock));
            }
            if found.is_practice {
                journal.amend(|header| header.retry = true);
            }
            drop(journal);
            *lock(&foreknowledge) = found;
            store.folder().notices.wake();
        });
    }

    pub fn foreknowledge(&self) -> Seen {
        *lock(&self.foreknowledge)
    }

    fn change(&self, change: impl FnOnce(&mut Journal) + Send + 'static) {
        let journal = Arc::clone(&self.journal);
        self.store.write(move |store| {
            change(&mut lock(&journal));
            store.settle(Some(journal));
        });
    }
}
