//! Keeps two copies of the program from changing one record.
//!
//! The lock is on a file beside the record. Where locks are mandatory, a locked record could not even be read.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

pub struct Claim {
    path: PathBuf,
    _locked: File,
}

/// Gives nothing if another copy of the program is using the record.
pub fn claim(record: &Path) -> io::Result<Option<Claim>> {
    let path = record.with_extension("lock");
    let file = OpenOptions::new().write(true).create(true).truncate(false).open(&path)?;
    // Where the file system has no locks, the journal's check of the length is the only guard.
    let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    Ok((!is_taken && path.exists()).then(|| Claim { path, _locked: file }))
}

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
