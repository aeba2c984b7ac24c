//! A challenge, its answer, and the record against a friend.

use super::*;

pub(super) fn challenge_of(session: &Controller, name: &str, store: &Store) -> String {
    write_challenge(&session.played().record(), name.parse().unwrap(), store, now()).unwrap().to_string()
}

pub(super) fn opened(message: &str, store: &Store) -> OpenedChallenge {
    let Ok(Pasted::Challenge(challenge)) = Pasted::read(message, None, now()) else { panic!("{message}") };
    OpenedChallenge::open(*challenge, store, now()).unwrap()
}

/// Plays without a clock, so that the moves decide.
pub(super) fn solve(mut session: Controller, moves: &str) -> Controller {
    session.does(Command::LeaveUntimed);
    play(&mut session, moves);
    session
}

#[test]
fn an_answer_shows_who_won_and_no_game_counts_twice() {
    let (_folder, ann) = scratch();
    let (_folder, bob) = scratch();
    let challenge = challenge_of(&solve(two_from_the_goal(&ann), "D;U;L;L"), "Ann", &ann);
    let race = solve(open(&opened(&challenge, &bob).race, &bob), "L;L");
    assert_eq!(race.race().unwrap().title(), "Ann");
    let answer = challenge_of(&race, "Bob", &bob);
    assert!(answer.starts_with("Bob answers you"), "{answer}");

    // A second try and its answer change nothing, and nor does reading anything again.
    let second_try = solve(open(&opened(&challenge, &bob).race, &bob), "D;U;D;U;L;L");
    for message in [&challenge_of(&second_try, "Bob", &bob), &answer, &answer] {
        assert!(opened(message, &ann).is_answer);
    }
    assert_eq!(opened(&answer, &ann).result.unwrap().words, "Bob wins the race by 2 moves.");
    assert_eq!(standings(&ann), ["Bob: 0 won, 1 lost"]);
    assert_eq!(standings(&bob), ["Ann: 1 won, 0 lost"]);
}

#[test]
fn the_players_own_challenge_is_only_a_ghost() {
    let (_folder, ann) = scratch();
    let challenge = challenge_of(&solve(two_from_the_goal(&ann), "D;U;L;L"), "Ann", &ann);
    let race = solve(open(&opened(&challenge, &ann).race, &ann), "L;L");
    assert_eq!((race.race().unwrap().racer, standings(&ann)), (Racer::Ghost, vec![]));
}

#[test]
fn a_challenge_on_the_daily_is_the_daily_attempt_and_keeps_its_name_when_resumed() {
    let (_folder, ann) = scratch();
    let (_folder, bob) = scratch();
    let today = now().today();
    let mut daily = open(&Launch::Daily(Daily::Game(Game::Drop), today), &ann);
    while !daily.is_over() {
        play(&mut daily, "1");
    }
    play(&mut open(&opened(&challenge_of(&daily, "Ann", &ann), &bob).race, &bob), "2");
    let race = resume(&bob);
    assert!(race.played().is_at_stake() && race.played().header.daily == Some(today));
    assert_eq!(race.race().unwrap().title(), "Ann");
}

#[test]
fn a_challenge_that_is_too_long_for_a_chat_is_a_file() {
    let (_folder, ann) = scratch();
    let (_folder, bob) = scratch();
    let mut session = two_from_the_goal(&ann);
    let mut rng = crate::engine::Rng::new(crate::engine::Seed(1));
    let mut now = now();
    for choice in "D;U;".repeat(1000).split(';').map(|text| if text.is_empty() { "L2" } else { text }) {
        now += Duration::from_millis(rng.below(3000) as u64);
        session.play(session.state().read_move(choice).unwrap(), now).unwrap();
    }
    let words = challenge_of(&session, "Ann", &ann);
    assert_eq!(opened(words.split_once("Saved to send: ").unwrap().1, &bob).theirs.turns, 2002);
}
