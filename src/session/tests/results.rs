//! A best, a star or a daily result has to be earned.

use jiff::SignedDuration;
use jiff::civil::Date;

use super::*;
use crate::coach::{Coach, HintStyle, JobHandle};
use crate::engine::{PuzzleRef, Seed, Setup, SetupKind, Size};
use crate::games::drop::Column;
use crate::games::record::{Aids, Record};
use crate::games::swap::journey::levels;
use crate::games::{on_scramble, opening_board, puzzles};
use crate::jobs::Jobs;
use crate::progress::{Dailies, ScoreGroup, puzzle_stars};
use crate::store::{Summary, Watched};

fn seeded() -> Launch {
    Launch::Deal(Setup { size: Size::new(3, 3), seed: Seed(5), ..standard(Game::Slide, Mode::Classic) })
}

fn solve(session: &mut Controller) {
    while !session.is_over() {
        let hint = Coach::new(None).hint(session.state(), HintStyle::Shortest, &JobHandle::default()).unwrap();
        session.play(hint.choice, now()).unwrap();
    }
}

fn lose(session: &mut Controller, column: u8) {
    while !session.is_over() {
        session.play(Column(column).into(), now()).unwrap();
    }
}

fn daily_drop(store: &Store) -> Controller {
    open(&Launch::Daily(Daily::Game(Game::Drop), date(2024, 3, 1)), store)
}

fn daily_result(store: &Store) -> Summary {
    Dailies::of(&store.history(), now()).result(date(2024, 3, 1), Daily::Game(Game::Drop)).unwrap().clone()
}

#[test]
fn a_deal_that_the_files_show_was_seen_is_a_retry() {
    let ways_to_see: [fn(&mut Controller); 3] = [
        solve,
        |session| session.does(Command::Hint),
        |session| {
            for restart in [Restart::NewDeal; 2] {
                session.play(session.state().moves()[0], now()).unwrap();
                session.restart(restart, now()).unwrap();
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
        let services =
            Services { jobs: Jobs::on_threads(std::sync::Arc::new(|| {})), ..Services::offline(background.clone()) };
        let mut second = seeded().open(&services, now()).unwrap().unwrap();
        solve(&mut second);
        second.leave(now());
        assert!(background.history().last().unwrap().assisted);
        fs::remove_file(folder.path().join("index-v2.txt")).unwrap();
        assert!(store.history().last().unwrap().assisted, "the record itself must say so");
    }
}

#[test]
fn resuming_a_game_is_no_retry_and_a_hint_alone_is_no_save() {
    let (_folder, store) = scratch();
    let mut session = open(&seeded(), &store);
    session.play(session.state().moves()[0], now()).unwrap();
    drop(session);
    two_from_the_goal(&store).does(Command::Hint);
    assert_eq!(store.saves().count(), 1);
    solve(&mut resume(&store));
    assert!(!store.history()[0].assisted);
}

#[test]
fn a_daily_that_is_rehearsed_by_its_code_counts_as_assisted() {
    for is_rehearsed_first in [true, false] {
        let (_folder, store) = scratch();
        let rehearse = || lose(&mut open(&Launch::Deal(Daily::Game(Game::Drop).setup(date(2024, 3, 1))), &store), 1);
        if is_rehearsed_first {
            rehearse();
        }
        let mut counted = daily_drop(&store);
        counted.play(Column(0).into(), now()).unwrap();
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
    let stars = |prepare: fn(&mut Controller, &Store), hours_ago| {
        let (_folder, store) = scratch();
        let mut started = now();
        started.timestamp -= SignedDuration::from_hours(hours_ago);
        let mut session =
            Launch::Deal(puzzle.clone()).open(&Services::offline(store.clone()), started).unwrap().unwrap();
        prepare(&mut session, &store);
        lose(&mut session, 2);
        puzzle_stars(&store.history(), Game::Drop)[0].0
    };
    let retry: fn(&mut Controller, &Store) = |session, _| {
        lose(session, 3);
        session.restart(Restart::SameDeal, now()).unwrap();
    };
    let hint_and_retry: fn(&mut Controller, &Store) = |session, _| {
        session.does(Command::Hint);
        session.restart(Restart::SameDeal, now()).unwrap();
    };
    let hint_and_come_back: fn(&mut Controller, &Store) = |session, store| {
        session.does(Command::Hint);
        *session = open(&Launch::Deal(session.setup().clone()), store);
    };
    let review_and_retry: fn(&mut Controller, &Store) = |session, _| {
        lose(session, 3);
        session.does(Command::Review);
        session.restart(Restart::SameDeal, now()).unwrap();
    };
    let take_over: fn(&mut Controller, &Store) = |session, store| {
        *session = open(&Launch::TakeOver { record: Box::new(session.played().record()), made: 0 }, store);
    };
    let today = [retry, hint_and_retry, hint_and_come_back, review_and_retry, take_over].map(|way| stars(way, 0));
    assert_eq!(today, [3, 1, 1, 1, 1]);
    assert_eq!(stars(hint_and_come_back, 25), 1, "the day counts from the hint, not from the start of its game");
}

#[test]
fn a_game_that_a_hint_holds_to_one_star_does_not_prolong_the_hold() {
    let puzzle = puzzles::setup(Game::Drop, 1).unwrap();
    let (folder, store) = scratch();
    let stars_with_a_hint_from = |hours_ago| {
        let _ = fs::remove_file(folder.path().join("watched-v1.jsonl"));
        let when = now().timestamp - SignedDuration::from_hours(hours_ago);
        store.add_to_ledger(Watched { setup: puzzle.clone(), when });
        lose(&mut open(&Launch::Deal(puzzle.clone()), &store), 2);
        puzzle_stars(&store.history(), Game::Drop)[0].0
    };
    assert_eq!([23, 25].map(stars_with_a_hint_from), [1, 3]);
}

#[test]
fn a_record_that_only_claims_to_be_a_puzzle_earns_no_star() {
    let (_folder, store) = scratch();
    let mut forged = puzzles::setup(Game::Drop, 1).unwrap();
    forged.kind = SetupKind::Puzzle(PuzzleRef { number: 40, par: 1 });
    lose(&mut open(&Launch::Deal(forged), &store), 2);
    assert!(store.history()[0].won && puzzle_stars(&store.history(), Game::Drop).iter().all(|stars| stars.0 == 0));
}

#[test]
fn line_mode_sets_no_best_time_even_in_a_game_begun_on_the_full_screen() {
    let (folder, store) = scratch();
    let mut session = open(&seeded(), &store);
    session.play(session.state().moves()[0], now()).unwrap();
    drop(session);
    let mut session = resume(&store);
    session.does(Command::LeaveUntimed);
    solve(&mut session);
    fs::remove_file(folder.path().join("index-v2.txt")).unwrap();
    let bests = ScoreGroup { games: store.history() }.bests();
    assert!(bests.best.is_some() && bests.least_time.is_none() && store.saves().count() == 0);
}

fn first_move(session: &mut Controller) {
    session.play(session.state().moves()[0], now()).unwrap();
}

fn today() -> Date {
    now().today()
}

/// The record of a game that a friend has lost.
fn friends_game(launch: &Launch) -> Record {
    let (_folder, store) = scratch();
    let mut session = open(launch, &store);
    lose(&mut session, 0);
    session.played().record()
}

#[test]
fn a_deal_is_seen_whatever_the_mode_or_the_way_in() {
    let slide = |mode| Setup { size: Size::new(3, 3), seed: Seed(11), ..standard(Game::Slide, mode) };
    let pasted = on_scramble(&slide(Mode::Classic), &opening_board(&slide(Mode::Classic)).unwrap()).unwrap();
    for first in [slide(Mode::Classic), pasted] {
        let (_folder, store) = scratch();
        solve(&mut open(&Launch::Deal(first), &store));
        for mode in [Mode::Classic, Mode::Blind, Mode::Series, Mode::Relay] {
            assert!(open(&Launch::Deal(slide(mode)), &store).played().is_assisted(), "{mode:?}");
        }
        assert!(!open(&Launch::Deal(slide(Mode::Blind).with_seed(Seed(12))), &store).played().is_assisted());
    }
    for (game, later) in [(Game::Swap, Mode::Arcade), (Game::Drop, Mode::Marathon)] {
        let (_folder, store) = scratch();
        let types = standard(game, later).types;
        first_move(&mut open(&Launch::Deal(Setup { types, ..standard(game, Mode::Classic) }), &store));
        assert!(open(&Launch::Deal(standard(game, later)), &store).played().is_assisted(), "{later:?}");
    }
}

#[test]
fn a_deal_that_was_watched_is_seen_and_ones_own_finished_game_is_not_noted() {
    let (_folder, store) = scratch();
    let setup = standard(Game::Drop, Mode::Classic);
    let friends = friends_game(&Launch::Deal(setup.clone()));
    for _ in 0..2 {
        note_watching(&friends.header, &store, now());
    }
    assert!(open(&Launch::Deal(setup.clone()), &store).played().is_assisted());
    let mut own = open(&Launch::Deal(setup.with_seed(Seed(9))), &store);
    lose(&mut own, 0);
    note_watching(&own.played().header, &store, now());
    assert_eq!(store.entries::<Watched>().len(), 1);
}

#[test]
fn a_dailys_code_or_ghost_is_the_daily_attempt() {
    let daily = Daily::Game(Game::Drop);
    let friends = friends_game(&Launch::Daily(daily, today()));
    for launch in [Launch::Deal(daily.setup(today())), Launch::race(friends.clone())] {
        let (_folder, store) = scratch();
        assert_eq!(daily_at_stake(&friends.header, &store.refresh(), now()), Some(today()));
        let mut session = open(&launch, &store);
        assert!(session.caveat(now()).unwrap().contains("the attempt that counts"));
        lose(&mut session, 1);
        assert!(!Dailies::of(&store.history(), now()).result(today(), Daily::Game(Game::Drop)).unwrap().assisted);
        assert_eq!(daily_at_stake(&friends.header, &store.refresh(), now()), None);
        assert!(open(&launch, &store).caveat(now()).unwrap().contains("practice"));
    }
}

#[test]
fn a_friends_daily_joins_the_attempt_that_is_under_way() {
    let (_folder, store) = scratch();
    let launch = Launch::Daily(Daily::Game(Game::Drop), today());
    first_move(&mut open(&launch, &store));
    drop(open(&Launch::race(friends_game(&launch)), &store));
    let session = resume(&store);
    assert!(session.race().is_some() && session.state().turns() == 1 && session.played().is_at_stake());
}

#[test]
fn the_dailys_deal_under_other_rules_comes_with_a_warning() {
    let (_folder, store) = scratch();
    let blind = Setup { mode: Mode::Blind, ..daily().setup(today()) };
    assert!(open(&Launch::Deal(blind), &store).caveat(now()).unwrap().contains("makes that daily assisted"));
}

#[test]
fn a_retry_that_is_undone_costs_only_what_it_showed() {
    let is_assisted_after = |launch: &Launch, moves_before, moves_in_retry| {
        let (_folder, store) = scratch();
        let mut session = open(launch, &store);
        for _ in 0..moves_before {
            first_move(&mut session);
        }
        session.restart(Restart::SameDeal, now()).unwrap();
        for _ in 0..moves_in_retry {
            first_move(&mut session);
        }
        while session.undo(now()).unwrap() != Update::ResetUndone {}
        let is_assisted = session.played().is_assisted();
        drop(session);
        assert_eq!(resume(&store).played().is_assisted(), is_assisted, "the files have to agree");
        is_assisted
    };
    let deal = |game, mode| Launch::Deal(standard(game, mode));
    assert!(!is_assisted_after(&deal(Game::Slide, Mode::Classic), 12, 1));
    assert!(!is_assisted_after(&Launch::Daily(daily(), date(2024, 3, 1)), 1, 3));
    assert!(!is_assisted_after(&deal(Game::Drop, Mode::Classic), 3, 3));
    assert!(is_assisted_after(&deal(Game::Drop, Mode::Classic), 1, 3), "it showed tiles to come");
    assert!(is_assisted_after(&deal(Game::Slide, Mode::Blind), 12, 0), "it showed the board");
}

#[test]
fn only_the_built_in_level_keeps_its_number() {
    let (_folder, store) = scratch();
    let mut forged = levels::setup(1, Seed(1)).unwrap();
    let number = |setup: &Setup| open(&Launch::RaceCoach(setup.clone()), &store).setup().level().unwrap().number;
    assert_eq!(number(&forged), Some(1));
    let SetupKind::Level(level) = &mut forged.kind else { panic!() };
    level.number = Some(60);
    assert_eq!(number(&forged), None);
}

#[test]
fn a_record_for_a_friend_is_assisted_if_its_game_was() {
    let (_folder, store) = scratch();
    let mut played = open(&seeded(), &store).played().clone();
    let none = Aids::default();
    for aids in [none, Aids { undo: true, ..none }, Aids { hint: true, ..none }, Aids { retry: true, ..none }] {
        played.aids = aids;
        assert_eq!(played.record().play().unwrap().is_assisted(), aids != none, "{aids:?}");
    }
}
