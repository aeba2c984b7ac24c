//! Unfinished games.

use super::claim::claim;
use super::folder::{Access, DataFolder, SAVES, SHELVED, name_of, read_text};
use crate::engine::record::{Header, Played, Record};
use crate::engine::{Game, Rules};
use crate::files::MEGABYTE;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// The unfinished rounds of each game that are on offer.
const MOST_SAVES: usize = 20;

/// An unfinished game on disk.
#[derive(Clone, Debug)]
pub struct Save {
    pub header: Header,
    pub bytes: u64,
    pub(super) path: PathBuf,
}

/// Whether the last line is an `end`: the program stopped before it could move the record to the history.
fn is_closed(path: &Path) -> io::Result<bool> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(80)))?;
    let mut tail = Vec::new();
    file.read_to_end(&mut tail)?;
    let tail = String::from_utf8_lossy(&tail);
    Ok(tail.ends_with('\n') && tail.lines().last().is_some_and(|line| line.split(' ').nth(1) == Some("end")))
}

fn read_header_lines(path: &Path) -> io::Result<String> {
    let mut reader = BufReader::new(File::open(path)?.take(MEGABYTE));
    let mut lines = Vec::new();
    reader.read_until(b'\n', &mut lines)?;
    reader.read_until(b'\n', &mut lines)?;
    Ok(String::from_utf8_lossy(&lines).into_owned())
}

/// The files in a subfolder with their lengths, the latest played first.
fn newest_first(folder: &DataFolder, subfolder: &str) -> Vec<(PathBuf, u64)> {
    let described = folder.records_in(subfolder).filter_map(|entry| Some((entry.metadata().ok()?, entry.path())));
    let mut files: Vec<_> = described.map(|(found, path)| (found.modified().ok(), path, found.len())).collect();
    files.sort_by(|a, b| b.cmp(a));
    files.into_iter().map(|(_, path, bytes)| (path, bytes)).collect()
}

/// Every record among the saves, the latest played first. Each file is opened only when its turn comes.
fn all(folder: &DataFolder, access: Access) -> impl Iterator<Item = Save> {
    newest_first(folder, SAVES).into_iter().filter_map(move |(path, bytes)| {
        let text = folder.readable(&path, read_header_lines(&path))?;
        let record = folder.accepted(&path, Record::read(text), access)?;
        Some(Save { header: record.header, bytes, path })
    })
}

pub fn unfinished(folder: &DataFolder) -> impl Iterator<Item = Save> {
    all(folder, Access::ReadOnly).filter(|save| matches!(is_closed(&save.path), Ok(false)))
}

/// The games that ended just as their program was killed.
pub fn finished(folder: &DataFolder, access: Access) -> Vec<PathBuf> {
    all(folder, access).map(|save| save.path).filter(|path| matches!(is_closed(path), Ok(true))).collect()
}

/// Plays a save through, and gives it with its text. If it cannot, the player gets a notice.
pub fn load<R: Rules>(folder: &DataFolder, save: &Save, access: Access) -> Option<(Played<R>, String)> {
    let path = &save.path;
    let mut text = folder.readable(path, read_text(path))?;
    let whole_lines = text.rfind('\n').map_or(0, |at| at + 1);
    let is_cut = whole_lines < text.len();
    text.truncate(whole_lines);
    let record = folder.accepted(path, Record::read(text), access)?;
    let played = folder.accepted(path, record.play(), access)?;
    if is_cut
        && access == Access::Repair
        && let Some(file) = claim(path)
    {
        folder.set_aside(path, "its last line was cut off, so the game resumes just before it", |aside| {
            fs::copy(path, aside)?;
            file.set_len(whole_lines as u64)
        });
    }
    Some((played, record.text))
}

/// Removes a save, unless it is being played.
pub fn discard(save: &Save) {
    if let Some(_locked) = claim(&save.path) {
        let _ = fs::remove_file(&save.path);
    }
}

/// Moves the longest untouched of a game's saves out of the way, so that the list stays quick to read.
pub fn shelve_oldest(folder: &DataFolder, game: Game) {
    let prefix = format!("{}-", game.name());
    let paths = newest_first(folder, SAVES).into_iter().map(|(path, _)| path);
    for path in paths.filter(|path| name_of(path).starts_with(&prefix)).skip(MOST_SAVES) {
        let record = read_header_lines(&path).ok().and_then(|text| Record::read(text).ok());
        let can_wait = record.is_some_and(|record| !record.header.is_first_daily_attempt());
        if can_wait
            && matches!(is_closed(&path), Ok(false))
            && let Some(_locked) = claim(&path)
        {
            let _ = folder.move_into(SHELVED, &path);
        }
    }
}
