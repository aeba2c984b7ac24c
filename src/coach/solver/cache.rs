//! The pattern tables on disk and in memory. Nothing is read or built until someone asks.

use super::Tables;
use crate::coach::JobHandle;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};
use std::thread::Builder;

/// The name holds the version too, so that two releases never overwrite each other's tables.
const FILE_NAME: &str = "slide-4x4-v1.tables";
const SIGNATURE: &[u8; 18] = b"tilefall tables 1\n";

#[derive(Default)]
pub struct TableCache {
    folder: Option<PathBuf>,
    /// The cell is set to `None` if there was no memory for the tables.
    tables: OnceLock<Option<Tables>>,
    building: AtomicBool,
    job: JobHandle,
}

impl TableCache {
    pub fn new(folder: Option<PathBuf>) -> Arc<Self> {
        Arc::new(Self { folder, ..Self::default() })
    }

    /// Returns the tables if they are in memory or on disk.
    pub fn get(&self) -> Option<&Tables> {
        if self.tables.get().is_none()
            && !self.building.load(SeqCst)
            && let Some(tables) = self.path().and_then(|path| load(&path).ok())
        {
            let _ = self.tables.set(Some(tables));
        }
        self.tables.get()?.as_ref()
    }

    /// Starts to build the tables in the background, unless they are in memory or have been started before.
    pub fn start_building(self: &Arc<Self>) {
        if self.tables.get().is_none() && !self.building.swap(true, SeqCst) {
            let cache = Arc::clone(self);
            if Builder::new().spawn(move || cache.build()).is_err() {
                let _ = self.tables.set(None);
            }
        }
    }

    /// Returns the tables, waiting for them to be built if need be.
    pub fn wait(self: &Arc<Self>) -> Option<&Tables> {
        if self.get().is_none() {
            self.start_building();
        }
        self.tables.wait().as_ref()
    }

    /// Returns how far the build has come, or `None` if none is running.
    pub fn percent_built(&self) -> Option<u8> {
        let is_running = self.building.load(SeqCst) && self.tables.get().is_none();
        is_running.then(|| self.job.percent())
    }

    fn path(&self) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(FILE_NAME))
    }

    fn build(&self) {
        let tables = Tables::build(&self.job).ok();
        if let Some(tables) = &tables
            && let Some(path) = self.path()
        {
            // Without a writable cache they are simply built again next time.
            let _ = save(tables, &path);
        }
        let _ = self.tables.set(tables);
    }
}

pub(super) fn load(path: &Path) -> io::Result<Tables> {
    let mut file = crate::files::open(path)?;
    let mut signature = [0; SIGNATURE.len()];
    let mut checksum = [0; 4];
    file.read_exact(&mut signature)?;
    file.read_exact(&mut checksum)?;
    let mut tables = Tables::blank()?;
    file.read_exact(tables.bytes_mut())?;
    let intact = signature == *SIGNATURE
        && u32::from_le_bytes(checksum) == crc32fast::hash(tables.bytes())
        && file.read(&mut [0])? == 0;
    if intact { Ok(tables) } else { Err(io::ErrorKind::InvalidData.into()) }
}

/// Writes under one fixed name and a lock, so that a build that is killed leaves no pile of large files.
fn save(tables: &Tables, path: &Path) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let part = path.with_extension("part");
    crate::files::refuse_special(&part)?;
    let mut file = OpenOptions::new().write(true).create(true).truncate(false).open(&part)?;
    // Where the file system has no locks, two copies write the same bytes, and the checksum guards against the rest.
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        return Ok(());
    }
    let written = write_tables(tables, &mut file).and_then(|()| fs::rename(&part, path));
    if written.is_err() {
        let _ = fs::remove_file(&part);
    }
    written
}

fn write_tables(tables: &Tables, file: &mut File) -> io::Result<()> {
    let checksum = crc32fast::hash(tables.bytes());
    file.set_len(0)?;
    file.write_all(SIGNATURE)?;
    file.write_all(&checksum.to_le_bytes())?;
    file.write_all(tables.bytes())
}
