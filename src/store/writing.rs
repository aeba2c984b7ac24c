//! The way from a [`Change`] to the disk. A write that fails is reported, kept, and tried again.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use super::folder::DataFolder;
use super::{Change, Place, Shared, Store};
use crate::files;
use crate::jobs::lock;

/// How soon a failed write is tried again when the player does nothing, and how soon a move outlasts a power cut.
const TIMER: Duration = Duration::from_secs(2);

/// Names a change, to ask after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Receipt(u64);

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WriteState {
    Written,
    Queued,
    /// It will be tried again.
    Failed,
}

#[derive(Clone)]
struct Queued {
    receipt: Receipt,
    change: Change,
    state: WriteState,
}

/// The changes that are not on disk yet, the oldest first.
#[derive(Default)]
pub struct Queue {
    changes: Vec<Queued>,
    last_receipt: Receipt,
    /// Someone has asked after a change, and is woken when it is written.
    is_awaited: bool,
}

impl Queue {
    /// A change to a record takes the place of the one before, since each stands for the whole record.
    fn add(&mut self, change: Change) -> Receipt {
        let is_same_record = |queued: &Queued| match (&queued.change, &change) {
            (Change::Record(earlier, _), Change::Record(later, _)) => earlier.is(later),
            _ => false,
        };
        let earlier = self.changes.iter().position(is_same_record);
        let state = earlier.map_or(WriteState::Queued, |index| self.changes.remove(index).state);
        self.last_receipt.0 += 1;
        self.changes.push(Queued { receipt: self.last_receipt, change, state });
        self.last_receipt
    }

    fn note_attempt(&mut self, receipt: Receipt, is_written: bool) {
        let Some(index) = self.changes.iter().position(|queued| queued.receipt == receipt) else { return };
        if is_written {
            self.changes.remove(index);
        } else {
            self.changes[index].state = WriteState::Failed;
        }
    }

    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter().map(|queued| &queued.change)
    }
}

/// What writing remembers from one time to the next.
#[derive(Default)]
pub struct Writer {
    /// The warning that the player was given about each place, until writing there works again.
    warnings: BTreeMap<PathBuf, String>,
    /// The saves that a power cut could still shorten.
    unsynced: HashSet<PathBuf>,
    /// When to sync those, and try the failed writes again.
    timer: Option<Instant>,
    /// Stands in for a disk that is full after this many writes.
    #[cfg(test)]
    pub writes_left: Option<usize>,
}

impl Writer {
    fn write(&mut self, change: &Change, folder: &DataFolder) -> io::Result<()> {
        #[cfg(test)]
        if let Some(left) = &mut self.writes_left {
            *left = left.checked_sub(1).ok_or(ErrorKind::StorageFull)?;
        }
        change.write(folder)?;
        if let Change::Record(_, Place::Saves | Place::Shelf) = change {
            self.unsynced.insert(change.path(folder));
        }
        Ok(())
    }

    fn sync(&mut self) {
        self.timer = None;
        for path in self.unsynced.drain() {
            files::sync(&path);
        }
    }

    /// Tells the player of each failure that is new, or that there are none any more.
    fn report(&mut self, failures: BTreeMap<PathBuf, String>, folder: &DataFolder) {
        if failures.is_empty() && !self.warnings.is_empty() {
            folder.notices.tell("Saving works again, and nothing was lost.".into());
        }
        self.warnings.retain(|place, _| failures.contains_key(place));
        for (place, warning) in failures {
            self.warnings.entry(place).or_insert_with(|| {
                folder.notices.tell(warning.clone());
                warning
            });
        }
    }
}

impl Store {
    /// Puts a change into the view, and on its way to the disk.
    pub fn change(&self, change: Change) -> Receipt {
        let mut memory = lock(&self.0.memory);
        Arc::make_mut(&mut memory.view).apply(&change);
        memory.filed_lately.extend(change.result());
        let receipt = memory.queue.add(change);
        drop(memory);
        if self.0.writes_at_once {
            self.flush();
        } else {
            self.call_thread();
        }
        receipt
    }

    /// How far the slowest of these changes has come. If it is still queued, the event loop is woken later.
    pub fn state_of(&self, receipts: &[Receipt]) -> WriteState {
        let queue = &mut lock(&self.0.memory).queue;
        let unwritten = queue.changes.iter().filter(|queued| receipts.contains(&queued.receipt));
        let state = unwritten.map(|queued| queued.state).max().unwrap_or(WriteState::Written);
        queue.is_awaited |= state != WriteState::Written;
        state
    }

    /// Writes whatever can be written now, on this thread.
    pub fn flush(&self) {
        self.write_queue(&mut lock(&self.0.writer));
    }

    /// Makes a last try at writing. Returns the warnings that still hold if something stays unwritten.
    pub fn finish(&self) -> Vec<String> {
        let mut writer = lock(&self.0.writer);
        self.write_queue(&mut writer);
        writer.sync();
        writer.warnings.values().cloned().collect()
    }

    fn call_thread(&self) {
        if let Some(thread) = &self.0.thread {
            let _ = thread.try_send(());
        }
    }

    pub(super) fn write_queue(&self, writer: &mut Writer) {
        let folder = self.folder();
        let changes = lock(&self.0.memory).queue.changes.clone();
        let mut failures = BTreeMap::new();
        let mut failed_files = HashSet::new();
        let mut needs_retry = false;
        let mut has_news = false;
        for Queued { receipt, change, state } in changes {
            let path = change.path(folder);
            // The changes to one file keep their order.
            let is_written = !failed_files.contains(&path)
                && writer
                    .write(&change, folder)
                    .map_err(|error| failures.extend([blame(&change, &error, folder)]))
                    .is_ok();
            lock(&self.0.memory).queue.note_attempt(receipt, is_written);
            has_news |= is_written || state != WriteState::Failed;
            if !is_written {
                failed_files.insert(path);
                // A config file is often read-only on purpose, and would keep the program awake for good.
                needs_retry |= !matches!(change, Change::Settings { .. });
            }
        }
        writer.report(failures, folder);
        if has_news && std::mem::take(&mut lock(&self.0.memory).queue.is_awaited) {
            folder.notices.wake();
        }
        if writer.timer.is_none() && (needs_retry || !writer.unsynced.is_empty()) {
            writer.timer = Some(Instant::now() + TIMER);
            self.call_thread();
        }
    }
}

/// The loop of the store's thread. With everything written and synced, it sleeps until it is called.
pub fn write_behind(store: &Weak<Shared>, calls: &Receiver<()>) {
    let mut timer: Option<Instant> = None;
    loop {
        let wait = timer.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
        if calls.recv_timeout(wait) == Err(RecvTimeoutError::Disconnected) {
            return;
        }
        let Some(store) = store.upgrade().map(Store) else { return };
        let mut writer = lock(&store.0.writer);
        if writer.timer.is_some_and(|due| due <= Instant::now()) {
            writer.sync();
        }
        store.write_queue(&mut writer);
        timer = writer.timer;
    }
}

/// The place to blame for a failure, and the warning about it. All that fails for one cause gets one warning.
fn blame(change: &Change, error: &io::Error, folder: &DataFolder) -> (PathBuf, String) {
    let path = change.path(folder);
    let is_out_of_space = matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded);
    let is_about_one_file = match change {
        Change::Record(..) => false,
        Change::Settings { .. } => true,
        _ => path.exists() && !is_out_of_space,
    };
    if is_about_one_file {
        let file = path.display();
        let warning = format!("Cannot write {file}: {error}. Unless that is mended, the change lasts until you quit.");
        return (path, warning);
    }
    let remedy = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => "free some space or ",
        ErrorKind::PermissionDenied
        | ErrorKind::ReadOnlyFilesystem
        | ErrorKind::NotADirectory
        | ErrorKind::AlreadyExists => "make it a folder that you can write to or ",
        _ => "",
    };
    let data = folder.path.display();
    (
        folder.path.clone(),
        format!("Cannot save to {data}: {error}. Play goes on unsaved; {remedy}set TILEFALL_DATA_DIR."),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clock::Now;
    use crate::engine::{Game, Mode};
    use crate::games::record::{Header, Record};
    use crate::games::standard;
    use crate::settings::ConfigFile;
    use crate::store::Journal;

    fn has_timer(store: &Store) -> bool {
        lock(&store.0.writer).timer.is_some()
    }

    #[test]
    fn unwritten_settings_set_no_timer() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::immediate(folder.path().into());
        store.fill_disk_after(Some(0));
        let file = ConfigFile::locate(Some(folder.path().join("config.toml")));
        store.change(Change::Settings { file, before: Arc::default(), after: Arc::default() });
        assert!(!has_timer(&store));
        store.change(Change::Entry { ledger: "lessons", line: String::new() });
        assert!(has_timer(&store));
    }

    #[test]
    fn a_move_sets_the_timer_for_its_sync_and_then_nothing_does() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::immediate(folder.path().into());
        let header = Header::new(standard(Game::Drop, Mode::Classic), Now::simulated().timestamp);
        let journal = Journal::new(Record { text: header.to_string(), header });
        store.change(Change::Record(journal, Place::Saves));
        assert!(has_timer(&store) && lock(&store.0.writer).unsynced.iter().all(|path| path.exists()));
        lock(&store.0.writer).sync();
        store.flush();
        assert!(!has_timer(&store));
    }
}
