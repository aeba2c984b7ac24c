//! Ledgers, ghosts, choices and settings get the promise that moves have.

use super::*;
use crate::engine::{Setup, Size};
use crate::settings::{Config, ConfigFile, Settings, Speed};
use crate::store::{Change, Choice, LessonDone, ModeChoice};

fn lesson(number: u16) -> LessonDone {
    LessonDone { game: Game::Drop, number }
}

fn larger_board(game: Game) -> Choice {
    let configured = standard(game, Mode::Classic);
    Choice::Mode(Box::new(ModeChoice {
        board: Some(Setup { size: Size::new(9, 9), ..configured.clone() }),
        configured,
    }))
}

fn has_larger_board(game: Game, store: &Store) -> bool {
    store.refresh().choices.board(standard(game, Mode::Classic)).size == Size::new(9, 9)
}

fn with_speed(speed: Speed) -> Settings {
    let mut settings = Settings::default();
    settings.speed = speed;
    settings
}

#[test]
fn copies_that_write_at_once_keep_every_entry() {
    let (folder, store) = scratch();
    std::thread::scope(|scope| {
        for copy in 0..12 {
            let store = Store::immediate(folder.path().into());
            scope.spawn(move || {
                for nth in 0..5 {
                    store.add_to_ledger(lesson(5 * copy + nth));
                }
            });
        }
    });
    let mut numbers: Vec<u16> = store.entries().iter().map(|done: &LessonDone| done.number).collect();
    numbers.sort_unstable();
    assert_eq!((numbers, store.take_notices()), ((0..60).collect(), vec![]));
}

#[test]
fn one_copy_keeps_the_board_that_another_chose() {
    let (folder, store) = scratch();
    Store::immediate(folder.path().into()).change(Change::Choice(larger_board(Game::Drop).into()));
    store.change(Change::Choice(larger_board(Game::Slide).into()));
    assert!(has_larger_board(Game::Drop, &store) && has_larger_board(Game::Slide, &store));
}

#[test]
fn every_kind_of_write_that_fails_is_reported_still_counts_and_is_made_later() {
    let (folder, other_store) = scratch();
    let mut session = two_from_the_goal(&other_store);
    play(&mut session, "L2");
    let ghost = session.played().record();
    let obstacle = folder.path().join("obstacle");
    let config = ConfigFile::locate(Some(obstacle.join("config.toml")));
    fs::write(&obstacle, "in the way").unwrap();

    let store = Store::immediate(obstacle.join("data"));
    store.add_to_ledger(lesson(1));
    store.add_to_ledger(lesson(2));
    store.change(Change::Ghost(ghost.clone().into()));
    store.change(Change::Choice(larger_board(Game::Drop).into()));
    store.change(Change::Settings {
        file: config.clone(),
        before: Settings::default().into(),
        after: with_speed(Speed::Fast).into(),
    });
    store.change(Change::Settings {
        file: config.clone(),
        before: with_speed(Speed::Fast).into(),
        after: with_speed(Speed::Off).into(),
    });
    assert_eq!(store.entries::<LessonDone>(), [lesson(1), lesson(2)]);
    assert!(store.refresh().read_ghost(ghost.checksum()).is_some());
    let warnings = store.take_notices();
    assert!(
        matches!(&warnings[..], [data, config] if data.starts_with("Cannot save") && config.contains("config.toml")),
        "{warnings:?}"
    );
    assert_eq!(store.finish().len(), 2);

    fs::remove_file(&obstacle).unwrap();
    assert!(store.finish().is_empty());
    assert_eq!(store.take_notices(), ["Saving works again, and nothing was lost."]);
    let later = Store::immediate(obstacle.join("data"));
    assert_eq!(later.entries::<LessonDone>(), [lesson(1), lesson(2)]);
    assert!(later.refresh().read_ghost(ghost.checksum()).is_some() && has_larger_board(Game::Drop, &later));
    assert_eq!(Config::load(config).unwrap().settings.speed, Speed::Off);
}

#[test]
fn one_file_that_cannot_be_written_is_named_and_holds_up_no_game() {
    let (folder, store) = scratch();
    fs::create_dir(folder.path().join("lessons-v1.jsonl")).unwrap();
    store.add_to_ledger(lesson(1));
    play(&mut two_from_the_goal(&store), "D");
    let warnings = store.take_notices();
    assert!(
        !warnings.is_empty() && warnings.iter().all(|warning| warning.contains("lessons-v1.jsonl")),
        "{warnings:?}"
    );
    assert_eq!(store.saves().count(), 1);
}

#[test]
fn damaged_lines_are_mentioned_once() {
    let (folder, store) = scratch();
    fs::write(folder.path().join("lessons-v1.jsonl"), "{\"game\":\"drop\",\"number\":1}\n\nnonsense\n{\"gam").unwrap();
    store.add_to_ledger(lesson(2));
    for _ in 0..2 {
        assert_eq!(store.entries::<LessonDone>(), [lesson(1), lesson(2)]);
    }
    let notices = store.take_notices();
    assert!(matches!(&notices[..], [only] if only.contains("lessons-v1.jsonl, line 3 and 1 more")), "{notices:?}");
}

#[test]
fn a_ledger_that_was_saved_as_utf_16_can_be_added_to() {
    let (folder, store) = scratch();
    let text = "\u{feff}{\"game\":\"drop\",\"number\":1}\r\n";
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("lessons-v1.jsonl"), bytes).unwrap();
    store.add_to_ledger(lesson(2));
    assert_eq!((store.entries(), store.take_notices()), (vec![lesson(1), lesson(2)], vec![]));
}
