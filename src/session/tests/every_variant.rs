//! Cut files, for every variant and every kind of stored file.

use std::fs;

use jiff::civil::Date;

use super::races::finished_game;
use super::{files, now, open, resume_attempt, scratch};
use crate::engine::{Game, Rng, Rules, Seed, Setup, Size};
use crate::games::testing::every_mode;
use crate::games::{GameState, Move, variant_of};
use crate::progress::Schedule;
use crate::session::Launch;
use crate::store::{Change, Choice, FriendResult, KeptReview, LessonDone, Meeting, ModeChoice, PracticeTry, Store};

const MOVES: usize = 6;

/// Every position of a short game that is left unfinished, unless it ends sooner.
fn play_a_little(launch: &Launch, store: &Store) -> Vec<GameState> {
    let mut session = open(launch, store);
    let mut states = vec![session.state().clone()];
    let mut rng = Rng::new(Seed(1));
    while states.len() <= MOVES {
        let goes_on = |&choice: &Move| {
            session.state().after(choice).is_some_and(|(next, _)| next.status() == crate::engine::Status::Playing)
        };
        let choices: Vec<Move> = session.state().moves().into_iter().filter(goes_on).collect();
        let Some(choice) = rng.pick(&choices) else {
            break;
        };
        session.play(choice, now()).unwrap();
        states.push(session.state().clone());
    }
    states
}

#[test]
fn a_save_that_is_cut_at_any_byte_resumes_at_its_last_whole_move_or_is_set_aside() {
    for setup in every_mode(Seed(3)) {
        let (folder, store) = scratch();

        let states = play_a_little(&Launch::Deal(setup.clone()), &store);
        let path = files(&folder.path().join("saves")).remove(0);
        let intact = fs::read(&path).unwrap();
        let header = intact.iter().enumerate().filter(|(_, byte)| **byte == b'\n').nth(1).unwrap().0;
        for length in (0..header).step_by(13).chain(header + 1..=intact.len()) {
            fs::write(&path, &intact[..length]).unwrap();
            let store = Store::immediate(folder.path().into());
            store.tidy();
            let whole_lines = intact[..length].iter().filter(|&&byte| byte == b'\n').count();
            let state = resume_attempt(&store).map(|session| session.state().clone());
            assert_eq!(
                state.as_ref(),
                whole_lines.checked_sub(2).map(|made| &states[made]),
                "{} cut at {length}",
                setup.title()
            );
            let aside = files(&folder.path().join("damaged"));
            assert_eq!(aside.len(), usize::from(state.is_none() || intact[length - 1] != b'\n'));
            for path in aside {
                assert_eq!(fs::read(&path).unwrap(), intact[..length]);
                fs::remove_file(path).unwrap();
            }
        }
    }
}

#[test]
fn a_race_whose_ghost_is_cut_goes_on_alone() {
    let raceable = |setup: &Setup| crate::session::check_raceable(setup).is_ok();
    for setup in every_mode(Seed(3)).into_iter().filter(raceable) {
        let (folder, store) = scratch();

        let setup = if setup.game == Game::Slide { Setup { size: Size::new(3, 3), ..setup } } else { setup };
        let ghost = finished_game(&setup);
        let states = play_a_little(&Launch::Race { ghost: Box::new(ghost), friend: None }, &store);
        assert!(resume_attempt(&store).unwrap().race().is_some(), "{}", variant_of(&setup).title());
        let path = files(&folder.path().join("ghosts")).remove(0);
        let intact = fs::read(&path).unwrap();
        for length in [0, intact.len() / 2, intact.len() - 2] {
            fs::write(&path, &intact[..length]).unwrap();
            let session = resume_attempt(&store).unwrap();
            assert!(session.race().is_none() && Some(session.state()) == states.last());
            assert!(store.take_notices()[0].contains("ghost of this race is lost"));
        }
    }
}

#[test]
fn a_small_file_that_is_cut_at_any_byte_loses_only_the_entry_that_was_cut() {
    let (folder, store) = scratch();
    let setup = every_mode(Seed(0)).remove(0);
    let today = Date::ZERO;
    for number in 1..=2 {
        let started = jiff::Timestamp::from_second(number.into()).unwrap();
        store.add_to_ledger(LessonDone { game: setup.game, number });
        store.add_to_ledger(KeptReview { started, accuracy: serde_json::from_str("50").unwrap(), mistakes: vec![4] });
        store.add_to_ledger(PracticeTry { started, made: 4, day: today, solved: false });
        store.add_to_ledger(Meeting {
            started,
            friend: "Ann".parse().unwrap(),
            challenge: None,
            result: FriendResult::Won,
        });
    }
    store.change(Change::Choice(Choice::Mode(Box::new(ModeChoice { configured: setup, board: None })).into()));
    assert_eq!(files(folder.path()).len(), 5);
    for path in files(folder.path()) {
        let intact = fs::read_to_string(&path).unwrap();
        for length in 0..intact.len() {
            fs::write(&path, &intact[..length]).unwrap();
            let reviews = store.entries::<KeptReview>();
            let tries = store.entries::<PracticeTry>();
            let entries = reviews.len()
                + tries.len()
                + store.entries::<Meeting>().len()
                + store.entries::<LessonDone>().len()
                + usize::from(store.refresh().choices.last.is_some());
            let lost = intact.lines().filter(|line| !intact[..length].contains(line)).count();
            assert_eq!(entries, 9 - lost, "{path:?} cut at {length}");
            // Each review has one mistake, which is due unless today's try at it is still known.
            let due = Schedule::new(&reviews, &tries, today).due.len();
            assert_eq!(due, reviews.len().saturating_sub(tries.len()), "{path:?} cut at {length}");
        }
        fs::write(path, intact).unwrap();
    }
}
