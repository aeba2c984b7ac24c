//! What counts as a try at a rated or a daily puzzle, and what comes of it.

use super::*;
use crate::games::puzzles::{self, Rating, daily};
use crate::progress::{Emoji, PuzzleStakes, RatingHistory, Tries};

const GAMES: [Game; 3] = [Game::Drop, Game::Swap, Game::Slide];
const START: Rating = Rating(1100);

fn solution(session: &Controller) -> Vec<Move> {
    puzzles::solved(&session.played().header).unwrap().round.steps().iter().map(|step| step.choice).collect()
}

fn next_move(session: &mut Controller) {
    session.does(Command::Play(solution(session)[session.round().steps().len()]));
}

pub fn solve(session: &mut Controller) {
    while !session.is_over() {
        next_move(session);
    }
}

fn ratings(store: &Store, game: Game) -> RatingHistory {
    RatingHistory::of(&store.refresh().history, game)
}

#[test]
fn par_on_the_first_try_wins_and_anything_else_loses_once() {
    let spoilers = [None, Some(Command::Hint), Some(Command::Undo), Some(Command::Restart(Restart::SameDeal))];
    for (game, spoiler) in GAMES.into_iter().flat_map(|game| spoilers.map(|spoiler| (game, spoiler))) {
        let (_folder, store) = scratch();
        let mut session = open(&Launch::rated(game), &store);
        let stakes = PuzzleStakes::of(&[], &session.played().header).unwrap();
        next_move(&mut session);
        if let Some(command) = spoiler {
            session.does(command);
        }
        solve(&mut session);
        let ratings = ratings(&store, game);
        assert_eq!((ratings.count(), ratings.current() > START), (1, spoiler.is_none()), "{game:?} {spoiler:?}");
        let (shown, _) = stakes.verdict(&store.view().history[0]).figure.unwrap();
        assert_eq!(shown, ratings.current().to_string());
        assert_ne!(open(&Launch::rated(game), &store).setup(), session.setup());
    }
}

#[test]
fn a_rated_puzzle_waits_until_it_is_given_up() {
    let (_folder, store) = scratch();
    let first = open(&Launch::rated(Game::Swap), &store).setup().clone();
    // Another puzzle moves the rating meanwhile.
    solve(&mut open(&Launch::Deal(puzzles::setup(Game::Swap, 41).unwrap()), &store));
    let mut session = open(&Launch::rated(Game::Swap), &store);
    assert!(*session.setup() == first && session.restart(Restart::SameDeal, now()).is_err());
    next_move(&mut session);
    drop(session);
    store.discard(store.refresh().saves().next().unwrap().clone()).unwrap();
    let mut session = open(&Launch::Deal(first.clone()), &store);
    assert!(session.round().steps().len() == 1 && !session.played().is_assisted());
    let before = ratings(&store, Game::Swap).current();
    session.does(Command::GiveUp);
    assert!(ratings(&store, Game::Swap).current() < before);
    assert_ne!(*open(&Launch::rated(Game::Swap), &store).setup(), first);
}

#[test]
fn only_a_try_that_was_given_up_needs_the_new_version_of_the_record() {
    let (_folder, store) = scratch();
    let mut session = open(&Launch::rated(Game::Drop), &store);
    assert!(session.played().record().text.starts_with("tilefall record 1\n"));
    session.does(Command::GiveUp);
    let mut record = store.view().read_finished(&store.view().history[0]).unwrap();
    assert!(record.text.starts_with("tilefall record 5\n") && record.play().unwrap().closed);
    record.amend(|header| header.forfeit = None);
    assert!(record.play().is_err());
    assert!(
        open(&Launch::Deal(puzzles::setup(Game::Drop, 9).unwrap()), &store).command(Command::GiveUp, now()).is_err()
    );
}

fn tries(store: &Store) -> Tries {
    Tries::of(store.refresh().history.iter())
}

fn daily_puzzle(day: i8) -> Launch {
    Launch::Daily(Daily::Puzzle, date(2027, 1, day))
}

#[test]
fn undo_and_retry_each_end_a_try_at_the_daily_puzzle_but_leaving_does_not() {
    for day in 1..=3 {
        let (_folder, store) = scratch();
        let mut session = open(&daily_puzzle(day), &store);
        next_move(&mut session);
        next_move(&mut session);
        session.does(Command::Undo);
        session.does(Command::Undo);
        next_move(&mut session);
        session.does(Command::Restart(Restart::NewDeal));
        next_move(&mut session);
        drop(session);
        assert_eq!(tries(&store), Tries { used: 2, made_par: false, assisted: false, on_its_day: false });
        solve(&mut open(&daily_puzzle(day), &store));
        assert_eq!(tries(&store), Tries { used: 3, made_par: true, assisted: false, on_its_day: false });
        assert_eq!(tries(&store).squares(Emoji::With), "🟥🟥🟩⬜⬜⬜");
        assert_eq!(ratings(&store, daily::setup(date(2027, 1, day)).game).count(), 0);
    }
}

#[test]
fn a_seventh_try_is_practice_and_a_hint_makes_the_result_assisted() {
    let (_folder, store) = scratch();
    let mut session = open(&daily_puzzle(1), &store);
    for used in 0..daily::TRIES {
        assert_eq!((tries(&store).is_settled(), tries(&store).assisted), (false, used > 4));
        next_move(&mut session);
        if used == 4 {
            session.does(Command::Hint);
        }
        session.does(Command::Undo);
    }
    assert!(PuzzleStakes::of(&store.refresh().history, &session.played().header).unwrap().is_practice());
    solve(&mut session);
    assert_eq!(tries(&store), Tries { used: 6, made_par: false, assisted: true, on_its_day: false });
}
