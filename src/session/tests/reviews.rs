//! A game is reviewed once, and without being asked only if that is little work.

use std::sync::Arc;

use super::*;
use crate::coach::{Coach, JobHandle};
use crate::engine::{Seed, Setup, Size};
use crate::progress::CurrentHabit;
use crate::store::KeptReview;

/// A game of Drop that is lost by filling the first column, with a fraction of a millisecond between moves.
fn lost_drop(size: Size, store: &Store) -> Session {
    let setup = Setup { size, seed: Seed(1), ..standard(Game::Drop, Mode::Classic) };
    let mut session = open(&Launch::Deal(setup), store);
    let mut now = now();
    while !session.is_over() {
        now += Duration::from_micros(1500);
        session.play(session.state().moves()[0], now).1.unwrap();
    }
    session
}

#[test]
fn a_game_and_its_record_share_one_review_even_after_it_is_done() {
    let (_folder, store) = scratch();
    let reviewer = Reviewer::new(&Coach::new(None), &store);
    let session = lost_drop(Size::new(4, 3), &store);
    let job = reviewer.review_unasked(session.played()).unwrap();
    reviewer.wait_and_store(&job, &JobHandle::default());
    let first = Arc::downgrade(&job);
    drop(job);
    let second = reviewer.review(&session.played().record().play().unwrap());
    assert!(first.ptr_eq(&Arc::downgrade(&second)));
}

#[test]
fn a_game_that_is_much_work_is_reviewed_only_when_asked() {
    let (_folder, store) = scratch();
    let reviewer = Reviewer::new(&Coach::new(None), &store);
    let small = lost_drop(Size::new(4, 3), &store);
    let large = lost_drop(Size::new(24, 24), &store);
    assert!(reviewer.review_unasked(large.played()).is_none());
    assert_eq!(reviewer.catch_up(&JobHandle::default()), 1);
    let reviewed: Vec<_> = store.entries().iter().map(|kept: &KeptReview| kept.started).collect();
    assert_eq!(reviewed, [small.played().header.started]);
}

#[test]
fn a_habit_is_counted_only_from_the_players_own_games_and_from_each_once() {
    let habit_after_review = |session: &Session, store: &Store| {
        let reviewer = Reviewer::new(&Coach::new(None), store);
        reviewer.wait_and_store(&reviewer.review(session.played()), &JobHandle::default());
        CurrentHabit::read(store, &store.history())
    };
    let (_folder, store) = scratch();
    let mut session = open(&Launch::Deal(standard(Game::Drop, Mode::Classic).with_seed(Seed(4))), &store);
    for drop in 0..35 {
        play(&mut session, &(drop / 7 + 1).to_string());
    }
    while !session.is_over() {
        play(&mut session, "1");
    }
    let habit = habit_after_review(&session, &store);
    assert!(habit.is_some());

    let (_folder, friends_store) = scratch();
    assert_eq!(habit_after_review(&session, &friends_store), None);

    session.undo(now()).unwrap();
    session.redo(now()).unwrap();
    assert_eq!(habit_after_review(&session, &store), habit);
}
