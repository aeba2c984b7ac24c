//! Sessions played against a store in a scratch folder.

mod challenges;
mod every_variant;
mod friends;
mod lessons;
mod live;
mod pastes;
mod puzzles;
mod races;
mod results;
mod reviews;
mod simulation;
mod small_files;
mod storage;

use std::cell::Cell;
use std::fs;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::civil::date;

use super::command::Refused;
use super::*;
use crate::clock::Now;
use crate::engine::{Game, Mode, Rules};
use crate::games::Daily;
use crate::games::Move;
use crate::games::record::Playthrough;
use crate::games::standard;
use crate::games::testing::arranged;
use crate::progress::Friends;
use crate::store::Store;

/// A moment just after the last one, since a game is known by when it was started.
fn now() -> Now {
    thread_local! {
        static LATEST: Cell<Now> = Cell::new(Now::simulated());
    }
    LATEST.set(LATEST.get() + Duration::from_micros(1));
    LATEST.get()
}

impl Deref for Controller {
    type Target = Session;

    fn deref(&self) -> &Session {
        self.session()
    }
}

impl Controller {
    fn play(&mut self, choice: Move, now: Now) -> Result<Option<Update>, Refused> {
        self.command(Command::Play(choice), now)
    }

    fn undo(&mut self, now: Now) -> Result<Update, Refused> {
        self.command(Command::Undo, now).map(Option::unwrap)
    }

    fn restart(&mut self, restart: Restart, now: Now) -> Result<Option<Update>, Refused> {
        self.command(Command::Restart(restart), now)
    }

    fn does(&mut self, command: Command) {
        self.command(command, now()).unwrap();
    }
}

/// Resumes the latest attempt, even one without moves.
fn resume_attempt(store: &Store) -> Option<Controller> {
    let save = store.refresh().attempts().next()?.clone();
    Launch::Resume(Box::new(save)).open(&Services::offline(store.clone()), now()).unwrap()
}

fn daily() -> Daily {
    Daily::Game(Game::Slide)
}

fn scratch() -> (tempfile::TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::immediate(folder.path().into());
    (folder, store)
}

fn open(launch: &Launch, store: &Store) -> Controller {
    launch.clone().open(&Services::offline(store.clone()), now()).unwrap().unwrap()
}

fn two_from_the_goal(store: &Store) -> Controller {
    open(&Launch::Deal(arranged(Game::Slide, Mode::Classic, "1 2 3/4 5 6/0 7 8", "")), store)
}

fn resume(store: &Store) -> Controller {
    open(&Launch::Latest, store)
}

fn play(session: &mut Controller, moves: &str) {
    for text in moves.split(';') {
        let choice = session.state().read_move(text).unwrap();
        session.play(choice, now()).unwrap();
    }
}

/// The record against each friend, by their labels.
fn standings(store: &Store) -> Vec<String> {
    let view = store.refresh_with_friends();
    let friends = Friends::read(&view);
    let mut lines: Vec<_> =
        friends.all.values().map(|friend| format!("{}: {}", friend.label, friend.tally())).collect();
    lines.sort();
    lines
}

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_none_or(|end| end != "lock"))
        .collect()
}
