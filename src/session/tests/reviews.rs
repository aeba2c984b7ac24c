//! A game is reviewed once, and without being asked only if that is little work.

use std::sync::Arc;

use super::*;
use crate::coach::JobHandle;
use crate::engine::{Seed, Setup, Size};
use crate::progress::CurrentHabit;
use crate::store::KeptReview;

/// A game of Drop that is lost by filling the first column, with a fraction of a millisecond between moves.
fn lost_drop(size: Size, store: &Store) -> Controller {
    let setup = Setup { size, seed: Seed(1), ..standard(Game::Drop, Mode::Classic) };
    let mut session = open(&Launch::Deal(setup), store);
    let mut now = now();
    while !session.is_over() {
        now += Duration::from_micros(1500);
        session.play(session.state().moves()[0], now).unwrap();
    }
    session
}

#[test]
fn a_game_and_its_record_share_one_review_even_after_it_is_done() {
    let (_folder, store) = scratch();
    let reviewer = Reviewer::new(&Services::offline(store.clone()));
    let session = lost_drop(Size::new(4, 3), &store);
    reviewer.review_unasked(session.played());
    let first = Arc::downgrade(&reviewer.review(session.played()));
    let second = reviewer.review(&session.played().record().play().unwrap());
    assert!(first.ptr_eq(&Arc::downgrade(&second)));
}

#[test]
fn a_game_that_is_much_work_is_reviewed_only_when_asked() {
    let (_folder, store) = scratch();
    let reviewer = Reviewer::new(&Services::offline(store.clone()));
    let small = lost_drop(Size::new(4, 3), &store);
    let large = lost_drop(Size::new(24, 24), &store);
    reviewer.review_unasked(large.played());
    assert_eq!(reviewer.catch_up(&JobHandle::default()), 1);
    let reviewed: Vec<_> = store.entries().iter().map(|kept: &KeptReview| kept.started).collect();
    assert_eq!(reviewed, [small.played().header.started]);
}

#[test]
fn a_habit_is_counted_only_from_the_players_own_games_and_from_each_once() {
    let habit_after_review = |session: &Controller, store: &Store| {
        let reviewer = Reviewer::new(&Services::offline(store.clone()));
        reviewer.review(session.played());
        CurrentHabit::read(&store.refresh())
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
    session.does(Command::Redo);
    assert_eq!(habit_after_review(&session, &store), habit);
}
