//! Writing that either happens whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A new file with these contents in the folder of `path`, ready to take that name in one step.
pub fn draft(path: &Path, contents: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    // Made as any new file is, so that the umask decides its mode.
    let made = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path));
    // The temporary name would only confuse a message.
    let mut draft = made.map_err(|error| io::Error::from(error.kind()))?;
    draft.as_file_mut().write_all(contents)?;
    Ok(draft)
}

/// Replaces a file in one step. A symbolic link stays one, and permissions are kept.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let followed =
        std::iter::successors(Some(path.to_owned()), |link| Some(link.parent()?.join(link.read_link().ok()?)));
    let target: PathBuf = followed.take(40).last().unwrap_or_default();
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
