//! The data folder as the rest of the program uses it.

use super::folder::{Access, DataFolder, HISTORY, SAVES};
use super::notices::{Notices, Waker};
use super::sync::lock;
use super::{Save, Summary, history, saves};
use crate::engine::Rules;
use crate::engine::record::Played;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, mpsc};

type Job = Box<dyn FnOnce() + Send>;

/// Its troubles never stop play: they become notices for the player.
#[derive(Clone)]
pub struct Store(Arc<Shared>);

struct Shared {
    folder: DataFolder,
    /// Does the writing in order, on a thread of its own. Without it, writing is done on the spot.
    writer: Option<mpsc::Sender<Job>>,
    /// Results that could not be written, so that they still count until the program ends.
    unwritten: Mutex<Vec<Summary>>,
}

impl Store {
    /// A store that has written each move by the time the move returns.
    pub fn immediate(path: PathBuf) -> Self {
        Self::new(path, None, Arc::new(|| {}))
    }

    /// A store that writes on another thread, so that a slow disk never delays a frame.
    pub fn background(path: PathBuf, waker: Waker) -> Self {
        let (writer, jobs) = mpsc::channel::<Job>();
        std::thread::spawn(move || jobs.into_iter().for_each(|job| job()));
        Self::new(path, Some(writer), waker)
    }

    fn new(path: PathBuf, writer: Option<mpsc::Sender<Job>>, waker: Waker) -> Self {
        let folder = DataFolder { path, notices: Notices::new(waker) };
        Self(Arc::new(Shared { folder, writer, unwritten: Mutex::default() }))
    }

    pub(super) fn folder(&self) -> &DataFolder {
        &self.0.folder
    }

    /// Does some writing, after all that was asked for before.
    pub fn write(&self, job: impl FnOnce(&Store) + Send + 'static) {
        let store = self.clone();
        match &self.0.writer {
            Some(writer) => drop(writer.send(Box::new(move || job(&store)))),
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
        self.folder().notices.tell(notice);
    }

    pub fn take_notices(&self) -> Vec<String> {
        self.folder().notices.take()
    }

    pub(super) fn report_write_failure(&self, error: &std::io::Error, result: Option<Summary>) {
        lock(&self.0.unwritten).extend(result);
        let folder = self.folder().path.display();
        let notice = format!(
            "Cannot save to {folder}: {error}. Play goes on unsaved; free some space or set TILEFALL_DATA_DIR."
        );
        self.folder().notices.tell_once("writing", notice);
    }

    /// The unfinished games, the latest played first. It changes nothing on disk.
    pub fn saves(&self) -> impl Iterator<Item = Save> {
        self.flush();
        saves::unfinished(self.folder())
    }

    /// A save played through, for a look. It changes nothing on disk.
    pub fn preview<R: Rules>(&self, save: &Save) -> Option<Played<R>> {
        saves::load(self.folder(), save, Access::ReadOnly).map(|(played, _)| played)
    }

    /// Removes a save, unless it is being played.
    pub fn discard(&self, save: Save) {
        self.write(move |_| saves::discard(&save));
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
        games.extend(lock(&self.0.unwritten).iter().cloned());
        games.sort_by_cached_key(|game| (game.header.started, game.file.clone()));
        games
    }

    pub fn record_path(&self, summary: &Summary) -> PathBuf {
        let unfiled = self.folder().join(SAVES).join(&summary.file);
        if unfiled.is_file() { unfiled } else { self.folder().join(HISTORY).join(&summary.file) }
    }
}
