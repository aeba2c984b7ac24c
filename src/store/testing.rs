//! Short ways for tests to ask what a store holds, and to make its writes fail.

use std::path::PathBuf;

use super::ledger::LedgerEntry;
use super::{Change, Save, Store, Summary};
use crate::jobs::lock;

impl Store {
    pub fn history(&self) -> Vec<Summary> {
        self.refresh().history.to_vec()
    }

    pub fn saves(&self) -> impl Iterator<Item = Save> + use<> {
        self.refresh().saves().cloned().collect::<Vec<_>>().into_iter()
    }

    pub fn shelved(&self) -> impl Iterator<Item = Save> + use<> {
        self.refresh().shelved().cloned().collect::<Vec<_>>().into_iter()
    }

    pub fn entries<T: LedgerEntry>(&self) -> Vec<T> {
        self.refresh().entries()
    }

    pub fn add_to_ledger(&self, entry: impl LedgerEntry) {
        self.change(Change::entry(&entry));
    }

    pub fn record_path(&self, result: &Summary) -> PathBuf {
        self.refresh().record_path(result)
    }

    /// Lets this many more writes succeed, or with `None` all of them.
    pub fn fill_disk_after(&self, writes: Option<usize>) {
        lock(&self.0.writer).writes_left = writes;
    }
}
