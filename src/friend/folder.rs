//! A folder that friends share. Each finished daily is a file of its own, written once and never changed, so that sync
//! tools have nothing to quarrel over and nobody's file is ever touched.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::civil::Date;

use crate::engine::{PlayerId, Seed};
use crate::files::{MEGABYTE, TextFile};
use crate::platform;

const PREFIX: &str = "tilefall-";
/// Forty years of a dozen friends.
const MOST_FILES: usize = 750_000;
const LARGEST_FILE: u64 = MEGABYTE;

/// A regular file in the folder whose name says that it is Tilefall's.
pub struct SharedFile {
    path: PathBuf,
    /// Whose game its name says that it holds, and when that was started. This saves opening those that are known.
    pub game: Option<(PlayerId, Timestamp)>,
}

/// Reads `tilefall-DATE-ID-STARTED-ANYTHING`.
fn game_in(name: &str) -> Option<(PlayerId, Timestamp)> {
    let mut parts = name.split('-').skip(2);
    let id = parts.next()?.to_owned().try_into().ok()?;
    Some((id, Timestamp::from_nanosecond(parts.next()?.parse().ok()?).ok()?))
}

pub fn list(folder: &Path) -> io::Result<Vec<SharedFile>> {
    let mut files = Vec::new();
    for (count, entry) in fs::read_dir(folder)?.flatten().enumerate() {
        if count == MOST_FILES {
            return Err(io::Error::other(format!("it has over {MOST_FILES} files")));
        }
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(PREFIX) && entry.file_type().is_ok_and(|kind| kind.is_file()) {
            files.push(SharedFile { path: entry.path(), game: game_in(&name) });
        }
    }
    Ok(files)
}

impl SharedFile {
    /// Returns the text, unless the file has become a link, is too large or cannot be read.
    pub fn read(&self) -> Option<String> {
        let file = platform::open_unless_link(&self.path).ok()?;
        file.metadata().ok().filter(|found| found.is_file() && found.len() <= LARGEST_FILE)?;
        let mut bytes = Vec::new();
        file.take(LARGEST_FILE).read_to_end(&mut bytes).ok()?;
        Some(TextFile::decode(&bytes).text)
    }

    /// A power cut can leave a file empty.
    pub fn is_empty(&self) -> bool {
        self.path.symlink_metadata().is_ok_and(|found| found.len() == 0)
    }
}

/// Writes a new file that everyone can read. Nobody can have planted a link under its name, which is partly random.
pub fn publish(folder: &Path, date: Date, (id, started): (PlayerId, Timestamp), text: &str) -> io::Result<()> {
    let date = date.strftime("%Y%m%d");
    let path = folder.join(format!("{PREFIX}{date}-{id}-{}-{:08x}.txt", started.as_nanosecond(), Seed::fresh().0));
    let mut file = File::create_new(&path)?;
    platform::let_everyone_read(&file);
    file.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(&path)))
}
