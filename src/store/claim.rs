//! Keeps two copies of the program from changing one record.

use std::fs::{File, OpenOptions, TryLockError};
use std::path::Path;

/// Opens and locks a file, unless another copy of the program is using it or has just moved it.
pub fn claim(path: &Path) -> Option<File> {
    let file = OpenOptions::new().read(true).write(true).open(path).ok()?;
    // Where the file system has no locks, the journal's check of the length is the only guard.
    let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    if is_taken || !path.exists() { None } else { Some(file) }
}
