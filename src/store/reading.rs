//! Everything that reads the data folder. All of it can be slow, so the full screen leaves it to a job.
//!
//! The view is read afresh before it is shown or judged by, which is how two copies of the program come to agree.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::folder::{Access, HISTORY, SAVES, SHELVED, name_of, read_record, read_text};
use super::{
    Change, Journal, Save, Store, Summary, View, choices, copies, history, identity, journal, ledger, saves, tickets,
};
use crate::games::record::{Playthrough, Record};
use crate::jobs::lock;

/// A folder can change again within this time and keep its time of change, which FAT stores in steps of two seconds.
const COARSEST_FILE_TIME: Duration = Duration::from_secs(2);

/// A reading of the history that holds for as long as its folder is unchanged.
pub struct HistoryReading {
    folder_changed: SystemTime,
    needs_repair: bool,
}

impl Store {
    /// Reads the whole folder into the view. It repairs nothing.
    pub fn refresh(&self) -> Arc<View> {
        self.read_all(Access::ReadOnly)
    }

    /// Like [`Store::refresh`], but also files finished games, sets damaged records aside and renews the index.
    pub fn tidy(&self) -> Arc<View> {
        self.read_all(Access::Repair)
    }

    /// Reads only what it takes to go on with a game, which is quick however long the history is.
    pub fn refresh_saves(&self) -> Arc<View> {
        self.read_small_files(Access::ReadOnly, |_| {})
    }

    /// Reads the saves, the tickets, the choices and whatever `read_more` adds. Writing waits meanwhile, so the view
    /// then lacks only the changes that are queued.
    fn read_small_files(&self, access: Access, read_more: impl FnOnce(&mut View)) -> Arc<View> {
        let folder = self.folder();
        let mut writer = lock(&self.0.writer);
        self.write_queue(&mut writer);
        let mut view = View::clone(&self.view());
        view.changed_records.clear();
        view.choices = choices::read_choices(&folder.join(choices::FILE));
        view.identity = identity::read_identity(&folder.join(identity::FILE));
        view.tickets = tickets::read_tickets(folder);
        view.saves = saves::list(folder, SAVES, access);
        if access == Access::Repair {
            view.saves.retain(|save| !save.is_finished || !saves::file_finished(save, folder));
        }
        read_more(&mut view);

        let mut memory = lock(&self.0.memory);
        for change in memory.queue.changes() {
            view.apply(change);
        }
        view.history = Arc::clone(&memory.view.history);
        view.friend_games = Arc::clone(&memory.view.friend_games);
        memory.view = Arc::new(view);
        Arc::clone(&memory.view)
    }

    fn read_all(&self, access: Access) -> Arc<View> {
        let folder = self.folder();
        let mut last_reading = lock(&self.0.history_reading);
        let view = self.read_small_files(access, |view| {
            view.shelved = saves::list(folder, SHELVED, Access::ReadOnly);
            if access == Access::Repair {
                tickets::remove_unused(view);
            }
            for name in ledger::FILES {
                let path = folder.join(name);
                view.ledgers.insert(name, Arc::new(folder.readable(&path, read_text(&path)).unwrap_or_default()));
            }
        });
        let unfiled: Vec<&Save> = view.saves.iter().filter(|save| save.is_finished).collect();
        let changed = folder.join(HISTORY).metadata().and_then(|history| history.modified()).ok();
        let changed =
            changed.filter(|time| unfiled.is_empty() && time.elapsed().is_ok_and(|age| age > COARSEST_FILE_TIME));
        if let Some(last) = &*last_reading
            && Some(last.folder_changed) == changed
            && !(last.needs_repair && access == Access::Repair)
        {
            return view;
        }

        // Moves are written while the history is read, since a long one takes a while.
        let mut memory = lock(&self.0.memory);
        memory.filed_lately = memory.queue.changes().filter_map(Change::result).collect();
        drop(memory);
        let (games, needs_repair) = history::read(folder, &unfiled, access);
        *last_reading = changed.map(|folder_changed| HistoryReading { folder_changed, needs_repair });
        let mut memory = lock(&self.0.memory);
        let filed_lately = std::mem::take(&mut memory.filed_lately);
        let fresh = Arc::make_mut(&mut memory.view);
        fresh.history = Arc::new(games);
        fresh.add_results(filed_lately);
        Arc::clone(&memory.view)
    }

    /// Fails if an empty list of games would only mean that the folder cannot be read.
    pub fn check_readable(&self) -> io::Result<()> {
        for subfolder in [HISTORY, SAVES] {
            let path = self.folder().join(subfolder);
            if let Err(error) = path.read_dir()
                && error.kind() != io::ErrorKind::NotFound
            {
                return Err(io::Error::other(format!("cannot read {}: {error}", path.display())));
            }
        }
        Ok(())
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
}

/// The view lists records, and these read one.
impl View {
    fn changed_record(&self, path: &Path) -> Option<Record> {
        self.changed_records.get(path).map(|record| lock(record).clone())
    }

    pub(super) fn read_record(&self, path: &Path) -> io::Result<Record> {
        self.changed_record(path).map_or_else(|| read_record(path), Ok)
    }

    pub fn read_finished(&self, result: &Summary) -> io::Result<Record> {
        self.read_record(&self.record_path(result))
    }

    pub fn read_played(&self, result: &Summary) -> Option<Playthrough> {
        self.read_finished(result).ok()?.play().ok()
    }

    pub fn read_ghost(&self, checksum: u32) -> Option<Record> {
        self.read_record(&copies::ghost_path(checksum, &self.folder)).ok().filter(|ghost| ghost.checksum() == checksum)
    }

    /// Plays a save through for a preview. It changes nothing on disk.
    pub fn read_preview(&self, save: &Save) -> Option<Playthrough> {
        self.read_save(save, Access::ReadOnly).map(|(played, _)| played)
    }

    /// Loads a save to play on, checking every move. If that fails, the player gets a notice.
    pub fn read_to_resume(&self, save: &Save) -> Option<(Playthrough, Journal)> {
        // Two windows can go on from one save and make two games of it, but a friend has only the one.
        let claim = save.header.live.and_then(|_| journal::claim(&save.path).ok());
        if let Some(None) = claim {
            self.folder.notices.tell("That live game is open in another window.".into());
            return None;
        }
        let (played, record) = self.read_save(save, Access::Repair)?;
        Some((played, Journal::resume(record, save, claim.flatten())))
    }

    fn read_save(&self, save: &Save, access: Access) -> Option<(Playthrough, Record)> {
        match self.changed_record(&save.path) {
            Some(record) => Some((record.play().ok()?, record)),
            None => saves::load(&self.folder, save, access),
        }
    }
}
