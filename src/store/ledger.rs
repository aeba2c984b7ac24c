//! Small files with a line of JSON for each entry. A line that cannot be read is passed over, and kept.

use super::Store;
use super::folder::read_text;
use crate::files;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io;
use std::path::Path;

pub trait Entry: Serialize + DeserializeOwned + Send + 'static {
    const FILE: &'static str;
}

fn add_line(path: &Path, line: &str) -> io::Result<()> {
    let text = match read_text(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        read => read?,
    };
    if text.lines().any(|old| old == line) {
        return Ok(());
    }
    let lines: String = text.lines().chain([line]).flat_map(|line| [line, "\n"]).collect();
    files::replace(path, lines.as_bytes())
}

impl Store {
    /// The oldest first.
    pub fn entries<T: Entry>(&self) -> Vec<T> {
        self.flush();
        let path = self.folder().join(T::FILE);
        let text = self.folder().readable(&path, read_text(&path)).unwrap_or_default();
        text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }

    /// Adds an entry, unless the same one is there.
    pub fn note<T: Entry>(&self, entry: T) {
        self.write(move |store| {
            let path = store.folder().join(T::FILE);
            if let Err(error) = add_line(&path, &serde_json::to_string(&entry).unwrap_or_default()) {
                store
                    .folder()
                    .notices
                    .tell_once(path.to_string_lossy(), format!("Cannot write {}: {error}.", path.display()));
            }
        });
    }
}
