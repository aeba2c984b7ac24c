//! Unfinished games.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::claim::claim;
use super::folder::{Access, DataFolder, SAVES, SHELVED, name_of, read_text};
use crate::engine::Game;
use crate::files::{self, TextFile};
use crate::games::record::{Header, Playthrough, Record, RecordError};

/// The unfinished rounds of each game that stay among the saves.
const MOST_SAVES: usize = 20;
/// Room for the longest header and the first moves, and for the last line.
const HEAD: u64 = 128 * 1024;
const TAIL: i64 = 80;

/// A record that has not been filed in the history.
#[derive(Clone, Debug)]
pub struct Save {
    pub header: Header,
    pub bytes: u64,
    /// Without any, it only shows that its deal has been seen.
    pub has_moves: bool,
    pub is_shelved: bool,
    /// Its program was killed just as it ended.
    pub(super) is_finished: bool,
    pub(super) path: PathBuf,
}

/// A record's text, without the middle of a long one.
fn read_ends(path: &Path, length: u64) -> io::Result<String> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::with_capacity(length.min(HEAD) as usize + 1));
    (&file).take(HEAD).read_to_end(&mut bytes)?;
    if length > HEAD {
        file.seek(SeekFrom::End(-TAIL))?;
        file.read_to_end(&mut bytes)?;
    }
    Ok(TextFile::decode(&bytes).text)
}

/// What can be told of a record without playing it.
pub fn peek(path: &Path, bytes: u64) -> io::Result<Result<Save, RecordError>> {
    Ok(Record::read(read_ends(path, bytes)?).map(|record| Save {
        has_moves: record.count_moves() > 0,
        is_finished: record.has_end(),
        is_shelved: path.parent().is_some_and(|folder| folder.ends_with(SHELVED)),
        header: record.header,
        bytes,
        path: path.into(),
    }))
}

/// Every record in a subfolder, the latest played first. Each file is opened only when its turn comes.
pub fn list<'a>(folder: &'a DataFolder, subfolder: &str, access: Access) -> impl Iterator<Item = Save> + use<'a> {
    folder
        .newest_first(subfolder)
        .into_iter()
        .filter_map(move |(path, bytes)| folder.accepted(&path, folder.readable(&path, peek(&path, bytes))?, access))
}

/// Plays a save through, and gives it with its record. If it cannot, the player gets a notice.
pub fn load(folder: &DataFolder, save: &Save, access: Access) -> Option<(Playthrough, Record)> {
    let path = &save.path;
    let mut text = folder.readable(path, read_text(path))?;
    let whole_lines = text.rfind('\n').map_or(0, |at| at + 1);
    let is_cut = whole_lines < text.len();
    text.truncate(whole_lines);
    let record = folder.accepted(path, Record::read(text), access)?;
    let played = folder.accepted(path, record.play(), access)?;
    if is_cut
        && access == Access::Repair
        && let Ok(Some(_claim)) = claim(path)
    {
        folder.set_aside(path, "its last line was cut off, so the game resumes just before it", |aside| {
            fs::copy(path, aside)?;
            files::replace(path, record.text.as_bytes())
        });
    }
    Some((played, record))
}

/// Moves the longest untouched of a game's saves out of the way, so that the list stays quick to read.
pub fn shelve_oldest(folder: &DataFolder, game: Game) {
    let prefix = format!("{}-", game.name());
    let of_game = folder.newest_first(SAVES).into_iter().filter(|(path, _)| name_of(path).starts_with(&prefix));
    for (path, bytes) in of_game.skip(MOST_SAVES) {
        if let Ok(Ok(save)) = peek(&path, bytes)
            && !save.is_finished
            && !save.header.is_first_daily_attempt()
            && let Ok(Some(_claim)) = claim(&path)
        {
            let _ = folder.move_into(SHELVED, &name_of(&path), &path);
        }
    }
}
