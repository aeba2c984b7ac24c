//! Random keys, clicks, pastes, resizes and clock jumps in every mode and on every screen.

use std::time::Duration;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use ratatui::layout::Position;

use super::screens::every_screen;
use super::{Player, UserEvent};
use crate::engine::{Direction, Game, Seed, Size};
use crate::games::record::Record;
use crate::games::testing::{every_mode, seeded};
use crate::games::variants;
use crate::route::Route;
use crate::session::{Launch, Unfinished, check_raceable};
use crate::workshop::long_record;

#[derive(Clone, Debug)]
enum RandomInput {
    Key(&'static str),
    Event(UserEvent),
    Resize(u16, u16),
    Wait(Duration),
}

fn random_input() -> impl Strategy<Value = RandomInput> {
    let keys =
        |names: &'static str| prop::sample::select(names.split(' ').collect::<Vec<_>>()).prop_map(RandomInput::Key);
    let place = || (0..90_u16, 0..26_u16).prop_map(|(x, y)| Position::new(x, y));
    let paste = prop::sample::select(vec!["1 2 3/4 5 6/0 7 8", "D757-3-216M", "\x1b[2J"]);
    prop_oneof![
        30 => keys("left right up down enter 1 2 3 4 9 shift+left shift+right shift+up shift+down"),
        6 => keys("u y t c v r e p ? esc pageup pagedown tab x i b o n g f m"),
        6 => place().prop_map(|at| RandomInput::Event(UserEvent::Press(at))),
        2 => place().prop_map(|at| RandomInput::Event(UserEvent::Drag(at))),
        4 => place().prop_map(|at| RandomInput::Event(UserEvent::Hover(at))),
        1 => paste.prop_map(|text| RandomInput::Event(UserEvent::Paste(text.into()))),
        1 => Just(RandomInput::Event(UserEvent::Wheel(Direction::Up))),
        1 => (15..130_u16, 8..45_u16).prop_map(|(cols, rows)| RandomInput::Resize(cols, rows)),
        4 => (0..600_u64).prop_map(|millis| RandomInput::Wait(Duration::from_millis(millis))),
        1 => (0..9_000_000_u64).prop_map(|seconds| RandomInput::Wait(Duration::from_secs(seconds))),
    ]
}

/// Asserts that the game on the screen, once it has a move, is among the saves and replays to that position.
fn assert_saved(player: &Player) {
    let Some(shown) = player.app.unfinished() else { return };
    let store = &player.app.context.services.store;
    let setup = &shown.header.setup;
    let saves = store.saves().filter(|save| save.header.setup == *setup);
    let mut saved = saves.filter_map(|save| Unfinished::of_save(&save, &store.view()));
    assert!(
        shown.turns() == Some(0) || saved.any(|saved| (saved.board(), saved.turns()) == (shown.board(), shown.turns())),
        "{setup:?} at turn {:?}",
        shown.turns()
    );
}

fn survives(mut player: Player, inputs: Vec<RandomInput>) {
    for (nth, random_input) in inputs.into_iter().enumerate() {
        match random_input {
            RandomInput::Key(name) => player.press(name),
            RandomInput::Event(event) => player.send(event),
            RandomInput::Resize(cols, rows) => player.resize(cols, rows),
            RandomInput::Wait(time) => player.wait(time),
        }
        player.frame();
        if nth % 10 == 9 {
            assert_saved(&player);
        }
    }
    player.app.context.services.store.tidy();
    assert!(!player.folder.path().join("data/damaged").exists());
}

const CONFIGS: [&str; 3] = [
    "",
    "[display]\nspeed = 'off'\nascii = true",
    "[display]\ncascade = 'step'\n[slide]\nhover = true\nhints = 'method'",
];

#[test]
fn in_every_variant_nothing_panics_and_the_record_matches_the_screen() {
    let mut runner = TestRunner::new(seeded(1));
    let mut inputs = |count| prop::collection::vec(random_input(), count).new_tree(&mut runner).unwrap().current();
    for (seed, config) in (0..).zip(CONFIGS) {
        for mut setup in every_mode(Seed(seed)) {
            if setup.game == Game::Slide && !setup.is_puzzle() {
                // A 4×4 hint would build the solver's tables.
                setup.size = Size::new(3, 3);
            }
            let record = Record::read(long_record(&setup, 30, |_, _| None).unwrap()).unwrap();
            let mut routes = vec![Route::Replay { record: record.clone(), made: None }];
            if setup.size != Size::new(4, 4) {
                routes.push(Route::Review(record));
            }
            routes.extend(check_raceable(&setup).ok().map(|()| Route::Game(Launch::RaceCoach(setup.clone()))));
            survives(Player::playing(setup, config), inputs(250));
            if let Some(route) = routes.into_iter().nth(seed as usize) {
                survives(Player::at(route, config), inputs(100));
            }
        }
    }
}

#[test]
fn on_every_screen_nothing_panics() {
    let mut runner = TestRunner::new(seeded(1));
    for player in every_screen("").into_iter().skip(variants::ALL.len()) {
        survives(player, prop::collection::vec(random_input(), 60).new_tree(&mut runner).unwrap().current());
    }
}
