//! The data folder as the rest of the program uses it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use super::backlog::{Backlog, SharedJournal};
use super::claim::claim;
use super::folder::{Access, DataFolder, HISTORY, SAVES, SHELVED, name_of, read_record};
use super::notices::{Notices, Waker};
use super::worker::{Job, Worker};
use super::{Save, Summary, history, lock, saves, shelf};
use crate::games::record::{Playthrough, Record};

/// How soon a failed write is tried again when the player does nothing.
const RETRY_AFTER: Duration = Duration::from_secs(2);

/// Its troubles never stop play: they become notices for the player.
#[derive(Clone)]
pub struct Store(Arc<Shared>);

struct Shared {
    folder: DataFolder,
    /// Does the writing in order, on a thread of its own. Without it, writing is done on the spot.
    writer: Option<Worker>,
    backlog: Mutex<Backlog>,
}

impl Shared {
    fn new(path: PathBuf, writer: Option<Worker>, waker: Waker) -> Self {
        Self { folder: DataFolder { path, notices: Notices::new(waker) }, writer, backlog: Mutex::default() }
    }
}

fn write_in_order(jobs: &Receiver<Job>, store: &Weak<Shared>) {
    loop {
        let is_behind = store.upgrade().is_some_and(|shared| lock(&shared.backlog).warning.is_some());
        match if is_behind { jobs.recv_timeout(RETRY_AFTER) } else { jobs.recv().map_err(Into::into) } {
            Ok(job) => job(),
            Err(RecvTimeoutError::Timeout) if let Some(shared) = store.upgrade() => Store(shared).settle(None),
            Err(_) => return,
        }
    }
}

impl Store {
    /// A store that has written each move by the time the move returns.
    pub fn immediate(path: PathBuf) -> Self {
        Self(Arc::new(Shared::new(path, None, Arc::new(|| {}))))
    }

    /// A store that writes on another thread, so that a slow disk never delays a frame.
    pub fn background(path: PathBuf, waker: Waker) -> Self {
        Self(Arc::new_cyclic(|shared| {
            let shared = Weak::clone(shared);
            Shared::new(path, Some(Worker::new(move |jobs| write_in_order(&jobs, &shared))), waker)
        }))
    }

    pub(super) fn folder(&self) -> &DataFolder {
        &self.0.folder
    }

    /// Does some writing, after all that was asked for before.
    pub fn write(&self, job: impl FnOnce(&Store) + Send + 'static) {
        let store = self.clone();
        match &self.0.writer {
            Some(writer) => writer.queue(Box::new(move || job(&store))),
            None => job(&store),
        }
    }

    /// Waits until everything asked for so far has been written.
    pub fn flush(&self) {
        if let Some(writer) = &self.0.writer {
            writer.flush();
        }
    }

    /// Queues a notice for the player.
    pub fn tell(&self, notice: String) {
        self.folder().notices.tell(notice);
    }

    pub fn take_notices(&self) -> Vec<String> {
        self.folder().notices.take()
    }

    /// Writes `changed`, and whatever earlier could not be written.
    pub(super) fn settle(&self, changed: Option<SharedJournal>) {
        let mut backlog = lock(&self.0.backlog);
        if let Some(journal) = changed {
            backlog.add(journal);
        }
        backlog.settle(self.folder());
    }

    /// The last chance to write. It gives the warning that still holds if something stays unwritten.
    pub fn finish(&self) -> Option<String> {
        self.write(|store| store.settle(None));
        self.flush();
        lock(&self.0.backlog).warning.clone()
    }

    /// Fails if an empty list of games would only mean that the folder cannot be read.
    pub fn check_readable(&self) -> io::Result<()> {
        self.folder().check_readable()
    }

    /// The unfinished games, the latest played first. It changes nothing on disk.
    pub fn saves(&self) -> impl Iterator<Item = Save> {
        self.attempts().filter(|save| save.has_moves)
    }

    /// The same, with those that had a hint but no move.
    pub fn attempts(&self) -> impl Iterator<Item = Save> {
        self.flush();
        saves::list(self.folder(), SAVES, Access::ReadOnly).filter(|save| !save.is_finished)
    }

    /// The games that were replaced or discarded, or that grew old, the latest first. It changes nothing on disk.
    pub fn shelved(&self) -> impl Iterator<Item = Save> {
        self.flush();
        saves::list(self.folder(), SHELVED, Access::ReadOnly).filter(|save| save.has_moves && !save.is_finished)
    }

    pub fn has_shelf(&self) -> bool {
        self.folder().records_in(SHELVED).next().is_some()
    }

    /// A save played through, for a look. It changes nothing on disk.
    pub fn preview(&self, save: &Save) -> Option<Playthrough> {
        saves::load(self.folder(), save, Access::ReadOnly).map(|(played, _)| played)
    }

    /// Moves a save to the shelf, unless it is being played.
    pub fn shelve(&self, save: &mut Save) -> io::Result<()> {
        self.flush();
        let _claim = claim(&save.path)?.ok_or_else(|| io::Error::other("it is being played in another window"))?;
        save.path = shelf::put(self.folder(), &save.path)?;
        save.is_shelved = true;
        Ok(())
    }

    /// Every finished game, in the order in which they were started. It changes nothing on disk.
    pub fn history(&self) -> Vec<Summary> {
        self.read_history(Access::ReadOnly)
    }

    /// Gives the history after filing finished games, setting damaged records aside and renewing the index.
    pub fn tidy(&self) -> Vec<Summary> {
        self.read_history(Access::Repair)
    }

    fn read_history(&self, access: Access) -> Vec<Summary> {
        self.flush();
        let mut games = history::read(self.folder(), access);
        for result in lock(&self.0.backlog).results() {
            // A record can be whole on disk, and only wait to be moved.
            if games.iter().all(|game| game.header != result.header) {
                games.push(result);
            }
        }
        games.sort_by_cached_key(|game| (game.header.started, game.file.clone()));
        games
    }

    /// The records of the games that were finished last, the latest first. Any that cannot be read is left out.
    pub fn latest_records(&self) -> impl Iterator<Item = Record> {
        self.flush();
        self.folder().newest_first(HISTORY).into_iter().filter_map(|(path, _)| read_record(&path).ok())
    }

    /// Whether a file is a record in the history.
    pub fn has_filed(&self, path: &Path) -> bool {
        let filed = self.folder().join(HISTORY).join(name_of(path));
        filed.canonicalize().is_ok_and(|filed| path.canonicalize().is_ok_and(|path| path == filed))
    }

    pub fn record_path(&self, summary: &Summary) -> PathBuf {
        let unfiled = self.folder().join(SAVES).join(&summary.file);
        if unfiled.is_file() { unfiled } else { self.folder().join(HISTORY).join(&summary.file) }
    }
}
