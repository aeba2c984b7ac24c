//! Sharing dailies through folders. A folder can be slow or gone, so all work on it is a job that nobody waits for long.

use std::collections::HashSet;
use std::io;
use std::path::Path;
use std::time::Duration;

use super::Services;
use super::intake::{known_games, take_in};
use super::sharing::{daily_results, own_sender, shared};
use crate::clock::Now;
use crate::engine::text::printable;
use crate::engine::{Invalid, PlayerName, invalid};
use crate::friend::{Chat, Results, folder};
use crate::games::titles;
use crate::jobs::{Task, lock};
use crate::progress::People;
use crate::store::{Change, FolderNote, Store};

/// How long play or the exit waits for the folders. Whatever is left is done the next time.
pub const BRIEF_WAIT: Duration = Duration::from_millis(300);
pub const WHAT_IS_SHARED: &str =
    "Whoever can read the folder will see your name and your finished dailies, and nothing else.";
/// Files are kept in lots, so that a first reading of a large folder is not lost if the player quits.
const FILES_AT_ONCE: usize = 2000;

/// Starts to share through a folder that exists.
pub fn join_folder(folder: &Path, store: &Store, now: Now) -> Result<(), Invalid> {
    let unusable = |error: io::Error| invalid!("cannot join {}: {error}", printable(&folder.to_string_lossy()));
    let folder = folder.read_dir().and_then(|_| folder.canonicalize()).map_err(unusable)?;
    if folder.to_str().is_none() {
        return Err(unusable(io::Error::other("its path is not in Unicode")));
    }
    store.change(Change::entry(&FolderNote { folder, when: now.timestamp, joined: true }));
    Ok(())
}

/// Stops sharing through a folder, even one that is gone. Its files stay, and so does all that was read.
pub fn leave_folder(folder: &Path, store: &Store, now: Now) -> Result<(), Invalid> {
    let joined = store.refresh().shared_folders();
    let find = |path: io::Result<_>| path.ok().filter(|path| joined.contains(path));
    let folder = find(std::path::absolute(folder))
        .or_else(|| find(folder.canonicalize()))
        .ok_or_else(|| invalid!("you have not joined {}", printable(&folder.to_string_lossy())))?;
    store.change(Change::entry(&FolderNote { folder, when: now.timestamp, joined: false }));
    Ok(())
}

impl Services {
    /// Has the folders exchanged, and waits for that up to `patience`. Returns a sentence for each that failed.
    pub fn look_at_folders(&self, name: PlayerName, patience: Duration, now: Now) -> Vec<String> {
        if self.store.refresh().shared_folders().is_empty() {
            return Vec::new();
        }
        let mut exchange = self.exchange_with_folders(name, now);
        exchange.wait(patience);
        exchange.take().unwrap_or_else(|| vec!["A shared folder is slow, so results may be missing.".into()])
    }

    /// Writes the player's dailies to each folder that they have joined, and reads their friends'. The result has a
    /// sentence for each folder that failed.
    pub fn exchange_with_folders(&self, name: PlayerName, now: Now) -> Task<Vec<String>> {
        let store = self.store.clone();
        let turn = self.folder_turn.clone();
        self.jobs.with_threads().spawn(move |_| {
            let folders = store.refresh().shared_folders();
            let _turn = lock(&turn);
            let failure = |folder: &Path| {
                let error = exchange(folder, name, &store, now).err()?;
                Some(format!("The shared folder {} {error}.", printable(&folder.to_string_lossy())))
            };
            folders.iter().filter_map(|folder| failure(folder)).collect()
        })
    }
}

fn exchange(path: &Path, name: PlayerName, store: &Store, now: Now) -> Result<(), Invalid> {
    let files = folder::list(path).map_err(|error| invalid!("cannot be read: {error}"))?;
    let sender = own_sender(name, store, now)?;
    let view = store.view();
    let own_files = files.iter().filter(|file| file.game.is_some_and(|(id, _)| id == sender.id) && !file.is_empty());
    let published: HashSet<_> = own_files.filter_map(|file| file.game).collect();
    let mut failure = None;
    // The latest go first, since those matter most if the program ends meanwhile.
    for results in daily_results(&view.history).into_iter().rev() {
        let result = results[0];
        let game = (sender.id, result.header.started);
        if let Some(date) = result.header.daily.filter(|_| !published.contains(&game) && failure.is_none())
            && let games = shared(results.iter().copied(), name, &view, now)
            && games.len() == results.len()
            && let Ok(token) = (Results { sender, games }).write()
        {
            let text = format!("{}: {}\n{token}\n", name.as_subject(), titles::game(&result.header));
            failure = folder::publish(path, date, game, &text).err();
        }
    }

    let view = store.refresh_with_friends();
    let people = People::read(&view);
    let mut known = known_games(&view);
    known.extend(
        view.history.iter().filter(|game| game.header.daily.is_some()).map(|game| (sender.id, game.header.started)),
    );
    let is_wanted =
        |file: &&folder::SharedFile| file.game.is_none_or(|game| !known.contains(&game) && !people.is_removed(game.0));
    let wanted: Vec<_> = files.iter().filter(is_wanted).collect();
    for lot in wanted.chunks(FILES_AT_ONCE) {
        // A file that is half written is passed over, and read the next time.
        let texts = lot.iter().filter_map(|file| file.read());
        take_in(&texts.flat_map(|text| Chat::read(&text, now).results).collect::<Vec<_>>(), store);
    }
    failure.map_or(Ok(()), |error| Err(invalid!("cannot be written to: {error}")))
}
