//! Settings, saves, history and progress. Nothing here touches the terminal.

mod history;
mod journal;
mod launch;
pub mod paths;
mod saves;
mod session;
pub mod settings;
pub mod stats;
#[cfg(test)]
mod tests;
mod text_file;

pub use history::Summary;
pub use launch::Launch;
pub use saves::{Save, read_record};
pub use session::{Session, Undone};
pub use text_file::TextFile;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};

/// Called from any thread when there is something new to show.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

type Job = Box<dyn FnOnce() + Send>;

/// The data folder. Its troubles never stop play: they become notices for the player.
#[derive(Clone)]
pub struct Store(Arc<Shared>);

struct Shared {
    folder: PathBuf,
    /// Does the writing in order, on a thread of its own. Without it, writing is done on the spot.
    scribe: Option<(mpsc::Sender<Job>, Waker)>,
    notices: Mutex<Notices>,
    write_failed: AtomicBool,
    /// Results that could not be written, so that they still count until the program ends.
    unwritten: Mutex<Vec<Summary>>,
}

#[derive(Default)]
struct Notices {
    unread: Vec<String>,
    told: HashSet<String>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Store {
    /// A store that has written each move by the time the move returns.
    pub fn immediate(folder: PathBuf) -> Self {
        Self::new(folder, None)
    }

    /// A store that writes behind the caller's back, so that a slow disk never delays a frame.
    pub fn background(folder: PathBuf, waker: Waker) -> Self {
        let (sender, jobs) = mpsc::channel::<Job>();
        std::thread::spawn(move || jobs.into_iter().for_each(|job| job()));
        Self::new(folder, Some((sender, waker)))
    }

    fn new(folder: PathBuf, scribe: Option<(mpsc::Sender<Job>, Waker)>) -> Self {
        let (notices, write_failed, unwritten) = Default::default();
        Self(Arc::new(Shared { folder, scribe, notices, write_failed, unwritten }))
    }

    /// Does some writing, after all that was asked for before.
    pub fn write(&self, job: impl FnOnce(&Store) + Send + 'static) {
        let store = self.clone();
        match &self.0.scribe {
            Some((sender, _)) => drop(sender.send(Box::new(move || job(&store)))),
            None => job(&store),
        }
    }

    /// Waits until everything asked for so far has been written.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel::<()>();
        self.write(move |_| drop(done));
        let _ = wait.recv();
    }

    /// Queues a notice for the player.
    pub fn tell(&self, notice: String) {
        lock(&self.0.notices).unread.push(notice);
        self.0.scribe.iter().for_each(|(_, wake)| wake());
    }

    /// For troubles that are met again each time a folder is read.
    fn tell_once(&self, notice: String) {
        if lock(&self.0.notices).told.insert(notice.clone()) {
            self.tell(notice);
        }
    }

    pub fn take_notices(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.0.notices).unread)
    }

    fn report_write_failure(&self, error: &std::io::Error) {
        if !self.0.write_failed.swap(true, Relaxed) {
            let folder = self.0.folder.display();
            self.tell(format!(
                "Cannot save to {folder}: {error}. Play goes on unsaved; free some space or set TILEFALL_DATA_DIR."
            ));
        }
    }

    fn folder(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.folder.join(name)
    }
}
