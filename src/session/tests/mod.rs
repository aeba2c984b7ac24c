//! Sessions played against a store in a scratch folder.

mod challenges;
mod every_variant;
mod lessons;
mod live;
mod pastes;
mod races;
mod results;
mod reviews;
mod small_files;
mod storage;

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::civil::date;

use super::*;
use crate::clock::Now;
use crate::engine::{Events, Game, Mode, Rules};
use crate::games::Daily;
use crate::games::standard;
use crate::games::testing::arranged;
use crate::store::Store;

/// A moment just after the last one, since a game is known by when it was started.
fn now() -> Now {
    thread_local! {
        static LATEST: Cell<Now> = Cell::new(Now::simulated());
    }
    LATEST.set(LATEST.get() + Duration::from_micros(1));
    LATEST.get()
}

fn daily() -> Daily {
    Daily::of(Game::Slide).unwrap()
}

fn scratch() -> (tempfile::TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::immediate(folder.path().into());
    (folder, store)
}

fn open(launch: &Launch, store: &Store) -> Session {
    launch.open(store, now(), &mut Events::ignored()).unwrap().unwrap()
}

fn two_from_the_goal(store: &Store) -> Session {
    open(&Launch::Deal(arranged(Game::Slide, Mode::Classic, "1 2 3/4 5 6/0 7 8", "")), store)
}

fn resume(store: &Store) -> Session {
    open(&Launch::Resume(store.saves().next().unwrap()), store)
}

fn play(session: &mut Session, moves: &str) {
    for text in moves.split(';') {
        let choice = session.state().read_move(text).unwrap();
        session.play(choice, now()).1.unwrap();
    }
}

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_none_or(|end| end != "lock"))
        .collect()
}
