//! Writes one game's record, in the store's own time.

use super::folder::Access;
use super::journal::Journal;
use super::sync::lock;
use super::{Save, Store, Summary, saves};
use crate::engine::Rules;
use crate::engine::record::{Played, Record};
use std::sync::{Arc, Mutex};

pub struct Recorder {
    journal: Arc<Mutex<Journal>>,
    store: Store,
}

impl Recorder {
    /// Nothing is written until the first line is added.
    pub fn new(record: Record, store: &Store) -> Self {
        Self::of(Journal::new(record.header.setup.game, record.text), store)
    }

    /// Loads a save to play on, checking every move. If it cannot, the player gets a notice.
    pub fn resume<R: Rules>(save: &Save, store: &Store) -> Option<(Played<R>, Self)> {
        let (played, text) = saves::load(store.folder(), save, Access::Repair)?;
        Some((played, Self::of(Journal::resume(save.header.setup.game, text, save.path.clone()), store)))
    }

    fn of(journal: Journal, store: &Store) -> Self {
        Self { journal: Arc::new(Mutex::new(journal)), store: store.clone() }
    }

    pub fn append(&self, lines: String) {
        self.queue(move |journal, store| {
            if let Err(error) = journal.append(&lines, store.folder()) {
                store.report_write_failure(&error, None);
            }
        });
    }

    /// Adds the last lines, and moves the record to the history.
    pub fn close(&self, lines: String, summary: Summary) {
        self.queue(move |journal, store| {
            if let Err(error) = journal.close(&lines, summary.clone(), store.folder()) {
                store.report_write_failure(&error, Some(summary));
            }
        });
    }

    pub fn discard(&self) {
        self.queue(|journal, _| journal.discard());
    }

    /// Makes the record outlast a power cut too.
    pub fn sync(&self) {
        self.queue(|journal, _| journal.sync());
    }

    fn queue(&self, job: impl FnOnce(&mut Journal, &Store) + Send + 'static) {
        let journal = Arc::clone(&self.journal);
        self.store.write(move |store| job(&mut lock(&journal), store));
    }
}
