//! The records that could not be written yet. The player is told, and they are tried again at every chance.

use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex};

use super::folder::DataFolder;
use super::journal::{Journal, Place};
use super::{Summary, lock};

pub type SharedJournal = Arc<Mutex<Journal>>;

#[derive(Default)]
pub struct Backlog {
    journals: Vec<SharedJournal>,
    /// What the player was told, for as long as it holds.
    pub warning: Option<String>,
}

fn warning(error: &io::Error, folder: &DataFolder) -> String {
    let remedy = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => "free some space",
        _ => "make it a folder that you can write to",
    };
    format!(
        "Cannot save to {}: {error}. Play goes on unsaved; {remedy} or set TILEFALL_DATA_DIR.",
        folder.path.display()
    )
}

impl Backlog {
    pub fn add(&mut self, journal: SharedJournal) {
        if !self.journals.iter().any(|other| Arc::ptr_eq(other, &journal)) {
            self.journals.push(journal);
        }
    }

    /// Writes whatever can be written now.
    pub fn settle(&mut self, folder: &DataFolder) {
        let mut failure = None;
        self.journals.retain(|journal| {
            let outcome = lock(journal).settle(folder);
            outcome.map_err(|error| failure = Some(error)).is_err()
        });
        match (failure, &self.warning) {
            (Some(error), None) => {
                let warning = warning(&error, folder);
                folder.notices.tell(warning.clone());
                self.warning = Some(warning);
            }
            (None, Some(_)) => {
                self.warning = None;
                folder.notices.tell("Saving works again, and nothing was lost.".into());
            }
            _ => {}
        }
    }

    /// The finished games among them, which count even so.
    pub fn results(&self) -> Vec<Summary> {
        let result = |journal: &SharedJournal| match &lock(journal).place {
            Place::History(summary) => Some(Summary::clone(summary)),
            _ => None,
        };
        self.journals.iter().filter_map(result).collect()
    }
}
