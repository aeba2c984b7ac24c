//! Races against a ghost.

use std::time::Duration;

use super::{now, scratch};
use crate::coach::{Coach, JobHandle};
use crate::engine::{Event, Events, Game, Mode, Piece, Rules, Seed, Setup, Size, Status, Tile};
use crate::games::record::{Act, Header, Playthrough, Record};
use crate::games::swap::Pair;
use crate::games::testing::every_mode;
use crate::games::{GameState, Move, standard};
use crate::session::{Controller, Launch, Restart, Services, save_for_a_friend};
use crate::store::{Change, Store, read_record};

/// A friend's game, a move a second.
fn ghost(setup: &Setup, mut choose: impl FnMut(&GameState) -> Move) -> Record {
    let events = &mut Events::ignored();
    let mut played = Playthrough::deal(Header::new(setup.clone(), jiff::Timestamp::UNIX_EPOCH), events).unwrap();
    while played.round.state().status() == Status::Playing {
        let clock = Duration::from_secs(played.round.steps().len() as u64);
        played.apply(Act::Play(choose(played.round.state())), clock, events).unwrap();
    }
    played.closed = true;
    played.record()
}

/// A game to its end. The coach plays Slide, so its board has to be small.
pub fn finished_game(setup: &Setup) -> Record {
    let coach = Coach::new(None);
    ghost(setup, |game| match setup.game {
        Game::Slide => coach.own_move(game, &JobHandle::default()).unwrap(),
        _ => game.moves()[0],
    })
}

fn open(record: Record, store: &Store) -> Controller {
    super::open(&Launch::race(record), store)
}

fn most_points(game: &GameState) -> Move {
    game.moves().into_iter().max_by_key(|&pair| game.after(pair).unwrap().1.points).unwrap()
}

#[test]
fn the_same_moves_as_the_ghost_are_a_draw_in_every_mode_for_one() {
    for setup in every_mode(Seed(3)) {
        if setup.is_match() || setup.is_puzzle() {
            assert!(Launch::RaceCoach(setup).open(&Services::offline(scratch().1), now()).is_err());
            continue;
        }
        let (_folder, store) = scratch();
        let setup = if setup.game == Game::Slide { Setup { size: Size::new(3, 3), ..setup } } else { setup };
        let record = finished_game(&setup);
        let mut session = open(record.clone(), &store);
        let start = now();
        for step in record.play().unwrap().round.steps() {
            session.play(step.choice, start + step.time()).unwrap();
            session.update_race(start + step.time());
            assert_eq!(&session.race().unwrap().board(), session.state().board(), "{setup:?}");
        }
        assert_eq!(session.race().unwrap().result(session.played()).unwrap().words, "The race is a draw.");
        assert!(!store.history()[0].assisted, "a friend's deal is new");
    }
}

#[test]
fn a_ghost_that_is_ahead_shows_no_tile_that_the_player_has_yet_to_get() {
    let setup = Setup { target: Some(60), seed: Seed(4), ..standard(Game::Swap, Mode::Classic) };
    let (_folder, store) = scratch();
    let mut session = open(ghost(&setup, most_points), &store);
    let start = session.state().board().clone();
    let idle = Pair::all(start.size()).map(Move::Swap).find(|pair| !session.state().moves().contains(pair)).unwrap();
    session.play(idle, now()).unwrap();

    let (_, events) = session.update_race(now()).unwrap();
    let race = session.race().unwrap();
    let face_down = Tile::of_piece(Piece::FaceDown);
    let refills = events.iter().filter_map(|event| if let Event::Refilled(tiles) = event { Some(tiles) } else { None });
    assert!(refills.flatten().all(|&(_, tile)| tile == face_down));
    assert!(race.board().tiles().filter(|&(_, tile)| tile == face_down).count() >= 3);
    assert!(race.lead().words.ends_with("behind"));

    session.undo(now()).unwrap();
    session.update_race(now());
    let race = session.race().unwrap();
    assert_eq!((race.board(), &*race.lead().words), (start, "Neck and neck"));
}

#[test]
fn a_race_outlasts_a_restart_of_the_program_and_a_retry_but_not_a_new_deal() {
    let setup = Setup { target: Some(60), ..standard(Game::Swap, Mode::Classic) };
    let (_folder, store) = scratch();
    let mut session = open(ghost(&setup, most_points), &store);
    session.play(session.state().moves()[0], now()).unwrap();
    drop(session);

    let mut session = super::resume(&store);
    assert!(session.race().is_some());
    session.restart(Restart::SameDeal, now()).unwrap();
    assert!(session.race().is_some());
    session.restart(Restart::NewDeal, now()).unwrap();
    assert!(session.race().is_none());
}

#[test]
fn a_game_for_a_friend_gets_a_readable_name_and_overwrites_no_other() {
    let (_folder, store) = scratch();
    let first = ghost(&standard(Game::Swap, Mode::Classic), most_points);
    let mut second = first.clone();
    second.amend(|header| header.retry = true);
    let paths = [&first, &first, &second]
        .map(|record| save_for_a_friend(record, &store, now()).unwrap().replace("Saved to send: ", ""));
    assert!(paths[0].contains("swap-classic-") && paths[0].contains("-turn"), "{paths:?}");
    assert!(paths[0] == paths[1] && paths[2].ends_with("-2.tilefall"));
    assert_eq!(read_record(paths[0].as_ref()).unwrap().text, first.text);
}

#[test]
fn a_saved_race_keeps_its_ghost_however_many_races_follow() {
    let (folder, store) = scratch();
    let record = ghost(&standard(Game::Swap, Mode::Classic), most_points);
    let mut session = open(record.clone(), &store);
    session.play(most_points(session.state()), now()).unwrap();
    let ghosts = folder.path().join("ghosts");
    let file = std::fs::File::options().write(true).open(&super::files(&ghosts)[0]).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    for blank_lines in 1..=105 {
        let other = Record { text: record.text.clone() + &"\n".repeat(blank_lines), ..record.clone() };
        store.change(Change::Ghost(other.into()));
    }
    assert!(store.refresh().read_ghost(record.checksum()).is_some());
    assert_eq!(super::files(&ghosts).len(), 101);
}
