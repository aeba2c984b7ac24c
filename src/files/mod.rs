//! The handling of files that the settings, the levels and the store share: reading within a limit, and writing that
//! happens whole or not at all. Read [`TextFile`] first.

pub mod folders;
mod text;

pub use text::{LARGEST_TOML, TextFile, mended};

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

pub const MEGABYTE: u64 = 1 << 20;

/// Reads a file, unless it is longer than `limit`.
pub fn read_limited(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let too_large =
        || io::Error::new(io::ErrorKind::FileTooLarge, format!("it is over the limit of {} MB", limit / MEGABYTE));
    let file = File::open(path)?;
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

/// Replaces a file in one step. A symbolic link stays one, and permissions are kept.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let target = follow_links(path);
    let draft = draft(&target, contents)?;
    if let Ok(metadata) = target.metadata() {
        if metadata.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(target)?;
    Ok(())
}

/// Returns the end of a chain of symbolic links. Unlike `canonicalize`, this works where that file does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    const LONGEST_CHAIN: usize = 40;
    let chain = std::iter::successors(Some(path.to_owned()), |link| Some(link.parent()?.join(link.read_link().ok()?)));
    chain.take(LONGEST_CHAIN).last().unwrap_or_default()
}
