//! The handling of files that the settings, the levels and the store share: reading within a limit, and writing that
//! happens whole or not at all. Read [`TextFile`] first.

pub mod folders;
mod text;

pub use text::{LARGEST_TOML, TextFile, is_fence, mended, unfenced};

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

pub const MEGABYTE: u64 = 1 << 20;

/// Fails if `path` is a pipe or a device, which could keep the player waiting for ever. Whatever else is wrong with it
/// shows when it is opened.
pub fn refuse_special(path: &Path) -> io::Result<()> {
    if path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return Err(io::Error::other("it is a pipe or a device, not a regular file"));
    }
    Ok(())
}

/// Opens a file for reading. It can be a stream only under the names that a shell gives one, as in `review <(…)`.
pub fn open(path: &Path) -> io::Result<File> {
    if !["/dev/fd", "/proc/self/fd", "/dev/stdin", "/dev/null"].iter().any(|stream| path.starts_with(stream)) {
        refuse_special(path)?;
    }
    File::open(path)
}

/// Reads a file, unless it is longer than `limit`.
pub fn read_limited(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let too_large =
        || io::Error::new(io::ErrorKind::FileTooLarge, format!("it is over the limit of {} MB", limit / MEGABYTE));
    let file = open(path)?;
    let length = file.metadata()?.len();
    if length > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Writes a temporary file in the folder of `path`, ready to take that name in one step.
pub fn draft(path: &Path, contents: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    // The file is created like any other, so that the umask decides its mode.
    let made = tempfile::Builder::new().make_in(folder, |path| File::create_new(path));
    // The temporary name would only confuse a message.
    let mut draft = made.map_err(|error| io::Error::from(error.kind()))?;
    draft.as_file_mut().write_all(contents)?;
    Ok(draft)
}

/// Writes a new file, and fails if the name is taken.
pub fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    let draft = draft(path, contents)?;
    // An empty file reserves the name, since not every file system can refuse to rename over another file.
    File::create_new(path)?;
    draft.persist(path)?;
    Ok(())
}

/// Adds to the end of a file in one write, so that two copies of the program need no lock to keep each other's text.
pub fn append(path: &Path, contents: &[u8]) -> io::Result<()> {
    refuse_special(path)?;
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut file = File::options().append(true).create(true).open(path)?;
    let written = file.write(contents)?;
    if written < contents.len() {
        // The part that fitted would read as damage.
        let end = file.stream_position()?;
        if file.metadata()?.len() == end {
            let _ = file.set_len(end - written as u64);
        }
        return Err(io::ErrorKind::StorageFull.into());
    }
    file.sync_data()
}

/// Replaces a file in one step. A symbolic link stays one, and permissions are kept.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    refuse_special(path)?;
    let target = follow_links(path);
    let draft = draft(&target, contents)?;
    if let Ok(metadata) = target.metadata() {
        if metadata.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        // A file system without permissions gives every file the same, and refuses to set any.
        if draft.as_file().metadata()?.permissions() != metadata.permissions() {
            draft.as_file().set_permissions(metadata.permissions())?;
        }
    }
    draft.as_file().sync_all()?;
    draft.persist(target)?;
    Ok(())
}

/// Makes a file and its name outlast a power cut, as far as the system allows.
pub fn sync(path: &Path) {
    let _ = File::options().write(true).open(path).and_then(|file| file.sync_data());
    let _ = File::open(path.parent().unwrap_or(path)).and_then(|folder| folder.sync_all());
}

/// Writes a file in one step, which only its owner can read.
pub fn replace_privately(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder).map_err(|error| io::Error::from(error.kind()))?;
    draft.write_all(contents)?;
    draft.persist(path)?;
    Ok(())
}

/// Returns the end of a chain of symbolic links. Unlike `canonicalize`, this works where that file does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    const LONGEST_CHAIN: usize = 40;
    let chain = std::iter::successors(Some(path.to_owned()), |link| Some(link.parent()?.join(link.read_link().ok()?)));
    chain.take(LONGEST_CHAIN).last().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_created_only_under_a_free_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/file");
        create(&path, b"first").unwrap();
        assert_eq!(create(&path, b"second").unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(folder.path().join("new").read_dir().unwrap().count(), 1);
    }
}
