//! Everything that is kept on disk between runs: saves, finished games, and what the player has learnt.
//!
//! Read [`Store`] first. Questions are answered from its [`View`], which is in memory. A [`Change`] goes into the view
//! at once, and to disk behind it. A game in play has a [`Journal`], which keeps its file in step. An unfinished game
//! is listed as a [`Save`], and a finished one as a [`Summary`].

mod change;
mod choices;
mod copies;
mod folder;
mod friends;
mod history;
mod identity;
mod journal;
mod ledger;
mod reading;
mod saves;
mod seen;
#[cfg(test)]
mod testing;
mod tickets;
mod view;
mod writing;

use std::path::PathBuf;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, Weak};

use crate::jobs::{Waker, lock};
use choices::Choices;
use folder::{DataFolder, Notices};
use reading::HistoryReading;
use writing::{Queue, Writer};

pub use change::Change;
pub use choices::{Choice, ModeChoice};
pub use folder::{EXTENSION, read_record, read_text};
pub use friends::{FolderNote, FriendGame, Note, PersonNote};
pub use history::Summary;
pub use identity::Identity;
pub use journal::{Journal, Place};
pub use ledger::{FriendResult, KeptHabits, KeptReview, LapseCount, LessonDone, Meeting, PracticeTry, Watched};
pub use saves::Save;
pub use seen::SeenDeal;
pub use view::View;
pub use writing::{Receipt, WriteState};

/// The data folder, as the rest of the program uses it. Errors never stop play: they become notices for the player.
#[derive(Clone)]
pub struct Store(Arc<Shared>);

/// The locks are taken in the order of these fields.
struct Shared {
    /// The file of friends' games, as it was when it was last read.
    friends_reading: Mutex<Option<history::Stamp>>,
    /// Held while the history is read, since that takes much memory.
    history_reading: Mutex<Option<HistoryReading>>,
    /// Held while files are written, or read into the view.
    writer: Mutex<Writer>,
    /// Never held while the disk is used.
    memory: Mutex<Memory>,
    folder: Arc<DataFolder>,
    /// Calls the thread that writes, tries again and syncs.
    thread: Option<SyncSender<()>>,
    writes_at_once: bool,
}

struct Memory {
    view: Arc<View>,
    queue: Queue,
    /// The results that the reading of the history which is under way may miss.
    filed_lately: Vec<Summary>,
}

impl Store {
    /// A store for a short command. It has written each change by the time the call returns.
    pub fn immediate(path: PathBuf) -> Self {
        Self(Arc::new(Shared::new(path, Arc::new(|| {}), None, true)))
    }

    /// Like [`Store::immediate`], with a thread that syncs and tries failed writes again while the player thinks.
    pub fn for_line_mode(path: PathBuf) -> Self {
        Self::with_thread(path, Arc::new(|| {}), true)
    }

    /// A store that writes on another thread, so that a slow disk never delays a frame.
    pub fn background(path: PathBuf, waker: Waker) -> Self {
        Self::with_thread(path, waker, false)
    }

    fn with_thread(path: PathBuf, waker: Waker, writes_at_once: bool) -> Self {
        let (caller, calls) = mpsc::sync_channel(1);
        let shared = Arc::new(Shared::new(path, waker, Some(caller), writes_at_once));
        let store: Weak<Shared> = Arc::downgrade(&shared);
        std::thread::spawn(move || writing::write_behind(&store, &calls));
        Self(shared)
    }

    fn folder(&self) -> &DataFolder {
        &self.0.folder
    }

    /// What is known now, without a look at the disk. It is empty until [`Store::refresh`] has run.
    pub fn view(&self) -> Arc<View> {
        Arc::clone(&lock(&self.0.memory).view)
    }

    /// Queues a notice for the player.
    pub fn tell(&self, notice: String) {
        self.folder().notices.tell(notice);
    }

    pub fn take_notices(&self) -> Vec<String> {
        self.folder().notices.take()
    }
}

impl Shared {
    fn new(path: PathBuf, waker: Waker, thread: Option<SyncSender<()>>, writes_at_once: bool) -> Self {
        let folder = Arc::new(DataFolder { path, notices: Notices::new(waker) });
        let view = Arc::new(View::empty(Arc::clone(&folder)));
        let memory = Mutex::new(Memory { view, queue: Queue::default(), filed_lately: Vec::new() });
        Self {
            friends_reading: Mutex::default(),
            history_reading: Mutex::default(),
            writer: Mutex::default(),
            memory,
            folder,
            thread,
            writes_at_once,
        }
    }
}
