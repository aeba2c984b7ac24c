//! The writing of records, ledgers, ghosts, choices and settings. A write that fails is reported, kept, and tried
//! again.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::choices::{self, Choice};
use super::folder::DataFolder;
use super::{SharedJournal, copies, ledger, lock, tickets};
use crate::games::record::Record;
use crate::settings::{self, ConfigFile, Settings};

/// A write that has yet to succeed. After a failure it can be tried again.
pub enum PendingWrite {
    /// A game's record, which knows its own file.
    Game(SharedJournal),
    File(PathBuf, FileChange),
}

/// What is to happen to a file. It names the change and not the new contents, so that another copy's changes stay.
pub enum FileChange {
    /// A line for a ledger.
    Entry(String),
    Ghost(Box<Record>),
    /// The JSON of a live game's ticket.
    Ticket(String),
    Choice(Box<Choice>),
    Settings {
        file: ConfigFile,
        before: Box<Settings>,
        after: Box<Settings>,
    },
}

impl FileChange {
    fn apply(&self, path: &Path, folder: &DataFolder) -> io::Result<()> {
        match self {
            Self::Entry(line) => ledger::add_line(path, line),
            Self::Ghost(ghost) => copies::write_ghost(path, ghost, folder),
            Self::Ticket(json) => tickets::write_ticket(path, json),
            Self::Choice(choice) => choices::write_choice(path, choice),
            Self::Settings { file, before, after } => settings::save(file, before, after),
        }
    }
}

fn is_out_of_space(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
}

impl PendingWrite {
    fn attempt(&self, folder: &DataFolder) -> io::Result<()> {
        match self {
            Self::Game(journal) => lock(journal).write_pending(folder),
            Self::File(path, change) => change.apply(path, folder),
        }
    }

    /// The place to blame for a failure, and the warning about it. All that fails for one cause gets one warning.
    fn blame(&self, error: &io::Error, folder: &DataFolder) -> (PathBuf, String) {
        if let Self::File(path, change) = self
            && (matches!(change, FileChange::Settings { .. }) || (path.exists() && !is_out_of_space(error)))
        {
            let warning = format!(
                "Cannot write {}: {error}. Unless that is mended, the change lasts until you quit.",
                path.display()
            );
            return (path.clone(), warning);
        }
        let remedy = match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => "free some space or ",
            ErrorKind::PermissionDenied
            | ErrorKind::ReadOnlyFilesystem
            | ErrorKind::NotADirectory
            | ErrorKind::AlreadyExists => "make it a folder that you can write to or ",
            _ => "",
        };
        let warning = format!(
            "Cannot save to {}: {error}. Play goes on unsaved; {remedy}set TILEFALL_DATA_DIR.",
            folder.path.display()
        );
        (folder.path.clone(), warning)
    }
}

/// What could not be written yet, the oldest first.
#[derive(Default)]
pub struct Backlog {
    writes: Vec<PendingWrite>,
    /// The warning that the player was given about each place, until writing there works again.
    warnings: BTreeMap<PathBuf, String>,
}

impl Backlog {
    /// Whether to wake up and try again. Settings wait for the next write instead: a config file is often read-only on
    /// purpose, and would keep the program awake for good.
    pub fn needs_timer(&self) -> bool {
        self.writes.iter().any(|write| !matches!(write, PendingWrite::File(_, FileChange::Settings { .. })))
    }

    pub fn warnings(&self) -> Vec<String> {
        self.warnings.values().cloned().collect()
    }

    pub fn add(&mut self, write: PendingWrite) {
        if let PendingWrite::Game(journal) = &write
            && self.journals().any(|other| Arc::ptr_eq(other, journal))
        {
            return;
        }
        self.writes.push(write);
    }

    /// Writes whatever can be written now.
    pub fn write_pending(&mut self, folder: &DataFolder) {
        let mut failures = BTreeMap::new();
        for write in std::mem::take(&mut self.writes) {
            // The changes to one file keep their order.
            if matches!(&write, PendingWrite::File(path, _) if self.changes_to(path).next().is_some()) {
                self.writes.push(write);
            } else if let Err(error) = write.attempt(folder) {
                failures.extend([write.blame(&error, folder)]);
                self.writes.push(write);
            }
        }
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

    pub fn journals(&self) -> impl Iterator<Item = &SharedJournal> {
        self.writes.iter().filter_map(|write| match write {
            PendingWrite::Game(journal) => Some(journal),
            PendingWrite::File(..) => None,
        })
    }

    /// The changes that a file still lacks, the oldest first.
    pub fn changes_to(&self, file: &Path) -> impl Iterator<Item = &FileChange> {
        self.writes.iter().filter_map(move |write| match write {
            PendingWrite::File(path, change) if path == file => Some(change),
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unwritten_settings_set_no_timer() {
        let file = ConfigFile::locate(Some("config.toml".into()));
        let mut backlog = Backlog::default();
        let change = FileChange::Settings { file, before: Box::default(), after: Box::default() };
        backlog.add(PendingWrite::File("config.toml".into(), change));
        assert!(!backlog.needs_timer());
        backlog.add(PendingWrite::File("lessons".into(), FileChange::Entry(String::new())));
        assert!(backlog.needs_timer());
    }
}
