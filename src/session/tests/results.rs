//! A best, a star or a daily result has to be earned.

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::*;
use crate::coach::{Coach, HintStyle, JobHandle};
use crate::engine::{PuzzleRef, Seed, Setup, SetupKind, Size};
use crate::games::drop::Column;
use crate::games::puzzles;
use crate::games::record::Header;
use crate::progress::{Dailies, ScoreGroup, puzzle_stars};
use crate::store::Summary;

fn seeded() -> Launch {
    Launch::deal(Setup { size: Size::new(3, 3), seed: Seed(5), ..standard(Game::Slide, Mode::Classic) })
}

fn solve(session: &mut Session) {
    while !session.is_over() {
        let hint = Coach::new(None).hint(session.state(), HintStyle::Shortest, &JobHandle::default()).unwrap();
        session.play(hint.choice, Instant::now()).1.unwrap();
    }
}

fn lose(session: &mut Session, column: u8) {
    while !session.is_over() {
        session.play(Column(column).into(), Instant::now()).1.unwrap();
    }
}

fn daily_drop(store: &Store) -> Session {
    open(&Launch::daily(Daily::of(Game::Drop).unwrap(), date(2024, 3, 1), store), store)
}

fn daily_result(store: &Store) -> Summary {
    Dailies::of(&store.history(), &TimeZone::UTC).result(date(2024, 3, 1), Game::Drop).unwrap().clone()
}

#[test]
fn a_deal_that_the_files_show_was_seen_is_a_retry() {
    let ways_to_see: [fn(&mut Session); 3] = [
        solve,
        |session| session.note_hint(Instant::now()),
        |session| {
            for restart in [Restart::NewDeal; 2] {
                session.play(session.state().moves()[0], Instant::now()).1.unwrap();
                session.restart(restart, Instant::now()).unwrap();
            }
        },
    ];
    for see in ways_to_see {
        let (folder, store) = scratch();
        let mut first = open(&seeded(), &store);
        assert!(!first.played().is_assisted());
        see(&mut first);
        // In the background, the search may end after the game does.
        let background = Store::background(folder.path().into(), std::sync::Arc::new(|| {}));
        solve(&mut open(&seeded(), &background));
        assert!(background.history().last().unwrap().assisted);
        fs::remove_file(folder.path().join("index-v2.txt")).unwrap();
        assert!(store.history().last().unwrap().assisted, "the record itself must say so");
    }
}

#[test]
fn resuming_a_game_is_no_retry_and_a_hint_alone_is_no_save() {
    let (_folder, store) = scratch();
    let mut session = open(&seeded(), &store);
    session.play(session.state().moves()[0], Instant::now()).1.unwrap();
    drop(session);
    two_from_the_goal(&store).note_hint(Instant::now());
    assert_eq!(store.saves().count(), 1);
    solve(&mut resume(&store));
    assert!(!store.history()[0].assisted);
}

#[test]
fn a_daily_that_is_rehearsed_by_its_code_counts_as_assisted() {
    for is_rehearsed_first in [true, false] {
        let (_folder, store) = scratch();
        let rehearse =
            || lose(&mut open(&Launch::deal(Daily::of(Game::Drop).unwrap().setup(date(2024, 3, 1))), &store), 1);
        if is_rehearsed_first {
            rehearse();
        }
        let mut counted = daily_drop(&store);
        counted.play(Column(0).into(), Instant::now()).1.unwrap();
        if !is_rehearsed_first {
            rehearse();
        }
        lose(&mut counted, 0);
        assert!(daily_result(&store).assisted);
    }
}

#[test]
fn the_first_daily_result_stands_against_a_second_window() {
    let (_folder, store) = scratch();
    let mut opened_first = daily_drop(&store);
    let mut finished_first = daily_drop(&store);
    lose(&mut finished_first, 1);
    let result = daily_result(&store);
    lose(&mut opened_first, 0);
    assert!(daily_result(&store) == result && !result.assisted && opened_first.played().header.retry);
    assert_eq!(result.header.on_its_day, Some(false));
}

#[test]
fn a_hint_holds_a_puzzle_to_one_star_for_a_day() {
    let puzzle = puzzles::setup(Game::Drop, 1).unwrap();
    let stars = |prepare: fn(&mut Session, &Store), hours_ago| {
        let (_folder, store) = scratch();
        let started = Timestamp::now() - SignedDuration::from_hours(hours_ago);
        let mut session = open(&Launch::New(Header::new(puzzle.clone(), started)), &store);
        prepare(&mut session, &store);
        lose(&mut session, 2);
        puzzle_stars(&store.history(), Game::Drop)[0].0
    };
    let retry: fn(&mut Session, &Store) = |session, _| {
        lose(session, 3);
        session.restart(Restart::SameDeal, Instant::now()).unwrap();
    };
    let hint_and_retry: fn(&mut Session, &Store) = |session, _| {
        session.note_hint(Instant::now());
        session.restart(Restart::SameDeal, Instant::now()).unwrap();
    };
    let hint_and_come_back: fn(&mut Session, &Store) = |session, store| {
        session.note_hint(Instant::now());
        *session = open(&Launch::deal(session.setup().clone()), store);
    };
    let review_and_retry: fn(&mut Session, &Store) = |session, _| {
        lose(session, 3);
        session.note_review();
        session.restart(Restart::SameDeal, Instant::now()).unwrap();
    };
    let take_over: fn(&mut Session, &Store) =
        |session, store| *session = Session::take_over(session.played().clone(), 0, store, Instant::now()).unwrap();
    let today = [retry, hint_and_retry, hint_and_come_back, review_and_retry, take_over].map(|way| stars(way, 0));
    assert_eq!((today, stars(hint_and_come_back, 25)), ([3, 1, 1, 1, 1], 3));
}

#[test]
fn a_record_that_only_claims_to_be_a_puzzle_earns_no_star() {
    let (_folder, store) = scratch();
    let mut forged = puzzles::setup(Game::Drop, 1).unwrap();
    forged.kind = SetupKind::Puzzle(PuzzleRef { number: 40, par: 1 });
    lose(&mut open(&Launch::deal(forged), &store), 2);
    assert!(store.history()[0].won && puzzle_stars(&store.history(), Game::Drop).iter().all(|stars| stars.0 == 0));
}

#[test]
fn line_mode_sets_no_best_time_even_in_a_game_begun_on_the_full_screen() {
    let (folder, store) = scratch();
    let mut session = open(&seeded(), &store);
    session.play(session.state().moves()[0], Instant::now()).1.unwrap();
    drop(session);
    let mut session = resume(&store);
    session.leave_untimed();
    solve(&mut session);
    fs::remove_file(folder.path().join("index-v2.txt")).unwrap();
    let bests = ScoreGroup { games: store.history() }.bests();
    assert!(bests.best.is_some() && bests.least_time.is_none() && store.saves().count() == 0);
}
