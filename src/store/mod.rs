//! Everything that is kept on disk between runs: saves, finished games, and what the player has learnt.
//!
//! Read [`Store`] first: it is the data folder, and queues what the player adds to it. A game in play writes through a
//! [`Recorder`], whose [`Journal`] keeps the file in step. An unfinished game is listed as a [`Save`], and a finished
//! one as a [`Summary`]. A queued write that fails waits in the `Backlog`. Repairs, exports and shelving a listed save
//! are done on the spot. Listing or previewing changes nothing on disk.

mod backlog;
mod choices;
mod copies;
mod folder;
mod history;
mod journal;
mod ledger;
mod recorder;
mod saves;
mod seen;
mod tickets;
mod worker;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use crate::games::record::{Playthrough, Record};
use crate::settings::{ConfigFile, Settings};
use backlog::{Backlog, FileChange, PendingWrite};
use folder::{Access, DataFolder, HISTORY, Notices, SAVES, SHELVED, name_of};
use journal::{Destination, claim};

pub use choices::{Choice, Choices};
pub use folder::{EXTENSION, Waker, read_record, read_text};
pub use history::Summary;
pub use journal::Journal;
pub use ledger::{FriendResult, KeptHabits, KeptReview, LapseCount, LessonDone, Meeting, PracticeTry};
pub use recorder::Recorder;
pub use saves::Save;
pub use seen::{SeenDeal, Watched};
pub use worker::{Job, Worker, lock};

/// How soon a failed write is tried again when the player does nothing.
const RETRY_AFTER: Duration = Duration::from_secs(2);

/// The data folder, as the rest of the program uses it. Errors never stop play: they become notices for the player.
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

/// The writer thread's loop: runs jobs in order, and retries the backlog while there are none.
fn write_in_order(jobs: &Receiver<Job>, store: &Weak<Shared>) {
    loop {
        let is_behind = store.upgrade().is_some_and(|shared| lock(&shared.backlog).needs_timer());
        let received = if is_behind { jobs.recv_timeout(RETRY_AFTER) } else { jobs.recv().map_err(Into::into) };
        match received {
            Ok(job) => job(),
            Err(RecvTimeoutError::Timeout) if let Some(shared) = store.upgrade() => Store(shared).write_pending(None),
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
            let writer = Worker::new(move |jobs| write_in_order(&jobs, &shared));
            Shared::new(path, Some(writer), waker)
        }))
    }

    fn folder(&self) -> &DataFolder {
        &self.0.folder
    }

    /// Runs a job that writes, after every job that was queued before it.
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

    /// Writes `write`, and whatever earlier could not be written.
    fn write_pending(&self, write: Option<PendingWrite>) {
        let mut backlog = lock(&self.0.backlog);
        if let Some(write) = write {
            backlog.add(write);
        }
        backlog.write_pending(self.folder());
    }

    /// Queues a change to a file.
    fn change_file(&self, path: PathBuf, change: FileChange) {
        self.write(move |store| store.write_pending(Some(PendingWrite::File(path, change))));
    }

    /// Writes the settings that differ between `before` and `after` to the config file.
    pub fn keep_settings(&self, file: ConfigFile, before: Settings, after: Settings) {
        self.change_file(file.path.clone(), FileChange::Settings { file, before: before.into(), after: after.into() });
    }

    /// Makes a last try at writing. Returns the warnings that still hold if something stays unwritten.
    pub fn finish(&self) -> Vec<String> {
        self.write(|store| store.write_pending(None));
        self.flush();
        lock(&self.0.backlog).warnings()
    }

    /// Fails if an empty list of games would only mean that the folder cannot be read.
    pub fn check_readable(&self) -> io::Result<()> {
        self.folder().check_readable()
    }

    /// The unfinished games, the latest played first. It changes nothing on disk. A live game is one from its start.
    pub fn saves(&self) -> impl Iterator<Item = Save> {
        self.attempts().filter(|save| save.has_moves || save.header.live.is_some())
    }

    /// Like [`Store::saves`], but also lists the games that had a hint and no move.
    pub fn attempts(&self) -> impl Iterator<Item = Save> {
        self.flush();
        saves::list(self.folder(), SAVES, Access::ReadOnly).filter(|save| !save.is_finished)
    }

    /// The games that were replaced or discarded, or that grew old, the latest first. It changes nothing on disk.
    pub fn shelved(&self) -> impl Iterator<Item = Save> {
        self.flush();
        saves::list(self.folder(), SHELVED, Access::ReadOnly).filter(|save| save.has_moves && !save.is_finished)
    }

    /// Plays a save through for a preview. It changes nothing on disk.
    pub fn preview(&self, save: &Save) -> Option<Playthrough> {
        saves::load(self.folder(), save, Access::ReadOnly).map(|(played, _)| played)
    }

    /// Moves a save to the shelf, unless it is being played.
    pub fn shelve(&self, save: &mut Save) -> io::Result<()> {
        self.flush();
        let _claim = claim(&save.path)?.ok_or_else(|| io::Error::other("it is being played in another window"))?;
        save.path = saves::put_on_shelf(self.folder(), &save.path)?;
        save.is_shelved = true;
        let newest = save.path.clone();
        self.write(move |store| saves::prune_shelf(store.folder(), &newest));
        Ok(())
    }

    /// Every finished game, in the order in which they were started. It changes nothing on disk.
    pub fn history(&self) -> Vec<Summary> {
        self.read_history(Access::ReadOnly)
    }

    /// Files finished games, sets damaged records aside and renews the index. Returns the history.
    pub fn tidy(&self) -> Vec<Summary> {
        self.read_history(Access::Repair)
    }

    fn read_history(&self, access: Access) -> Vec<Summary> {
        self.flush();
        let unfiled = self.unfiled_results();
        let mut games = history::read(self.folder(), access);
        games.extend(unfiled);
        // A result that has no file yet comes after its twin.
        games.sort_by_cached_key(|game| (game.header.started, game.file.is_empty(), game.file.clone()));
        history::without_copies(games)
    }

    /// The results of the finished games in the backlog, which count although they are not filed yet.
    fn unfiled_results(&self) -> Vec<Summary> {
        // The writer can ask for the backlog while it holds a journal, so the two are not held together here.
        let journals: Vec<SharedJournal> = lock(&self.0.backlog).journals().cloned().collect();
        let result = |journal: &SharedJournal| match &lock(journal).destination {
            Destination::History(summary) => Some(Summary::clone(summary)),
            _ => None,
        };
        journals.iter().filter_map(result).collect()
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
        // A save that is restored from a backup has the name of the game that it became.
        let is_finished = read_record(&unfiled).is_ok_and(|record| record.has_end());
        if is_finished { unfiled } else { self.folder().join(HISTORY).join(&summary.file) }
    }
}

type SharedJournal = Arc<Mutex<Journal>>;
