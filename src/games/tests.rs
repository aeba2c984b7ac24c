//! What holds for every game and mode.

use std::time::Duration;

use proptest::prelude::*;

use super::testing::{deal, every_mode, seeded};
use super::{GameState, Stars, code, info, opening_board, puzzles, standard, variant_of, variants};
use crate::engine::{Event, Events, Game, Mode, Rng, Round, Rules, Seed, Setup, Status, cascade};
use crate::games::record::Record;

fn any_setup() -> impl Strategy<Value = Setup> {
    (0..variants::ALL.len(), any::<u64>(), 0..25_u64, 0..25_u64, 0..12_u64).prop_map(
        |(mode, seed, rows, cols, types)| {
            let mut setup = every_mode(Seed(seed)).swap_remove(mode);
            if !setup.is_puzzle() {
                let variant = variant_of(&setup);
                for (dimension, value) in variant.parameters.iter().zip([rows, cols, types, 5000]) {
                    dimension.set(variant.info, &mut setup, value);
                }
            }
            setup
        },
    )
}

fn random_round<G: Rules>(setup: &Setup, moves: usize, mut check: impl FnMut(&G, Vec<Event>, &G)) -> Round<G> {
    let mut round = Round::new(deal::<G>(setup));
    let mut rng = Rng::new(Seed(9));
    while round.steps().len() < moves && round.state().status() == Status::Playing {
        let Some(choice) = rng.pick(&round.state().moves()) else { break };
        let before = round.state().clone();
        let mut events = Events::kept();
        round.play(choice, Duration::ZERO, &mut events).unwrap();
        check(&before, events.into_vec(), round.state());
    }
    round
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn after_any_move_the_board_is_settled_and_the_events_explain_it(setup in any_setup()) {
        drop(random_round::<GameState>(&setup, 40, |before, events, after| {
            if setup.game != Game::Slide {
                assert_eq!(cascade::lines(after.board()), []);
                assert!(after.board().is_shaped() || after.board().floating_tile().is_none());
            }
            let seat = before.seat_to_move();
            let mut board = before.board_of(seat).clone();
            for event in &events {
                event.apply(&mut board);
            }
            assert_eq!(&board, after.board_of(seat));
            let score = |state: &GameState| state.as_match().map_or(state.score(), |game| game.side(seat).score);
            assert_eq!(score(before) + events.iter().map(Event::points).sum::<u64>(), score(after));
        }));
    }

    #[test]
    fn undo_then_redo_is_the_identity(setup in any_setup()) {
        let mut states = vec![deal::<GameState>(&setup)];
        let mut round = random_round::<GameState>(&setup, 40, |_, _, after| states.push(after.clone()));
        for state in states.iter().rev().skip(1) {
            prop_assert!(round.undo());
            prop_assert_eq!(round.state(), state);
        }
        prop_assert!(!round.undo());
        for state in &states[1..] {
            prop_assert!(round.redo(&mut Events::ignored()));
            prop_assert_eq!(round.state(), state);
        }
        prop_assert!(!round.redo(&mut Events::ignored()));
    }
}

/// Codes are promised to give the same games for good. The list is literal, so a new mode leaves it as it is.
#[test]
fn released_codes_give_the_same_games() {
    let released = include_str!("../../tests/fixtures/release-1/deals.txt");
    let codes: Vec<&str> = released.lines().step_by(3).collect();
    let outcome = |code: &&str| {
        let setup = code::read(code).unwrap();
        let write = |board| info(setup.game).alphabet.write_board(board);

        let round = random_round::<GameState>(&setup, 300, |_, _, _| {});
        let start = round.state_at(0);
        let end = round.state();
        format!(
            "{code}\n  {}\n  {} after {} for {}\n",
            write(start.board()),
            write(end.board()),
            end.turns(),
            end.score()
        )
    };
    assert_eq!(codes.len(), 27);
    assert_eq!(codes.iter().map(outcome).collect::<String>(), released);
}

/// Codes name puzzles by number, so the first forty of each game must stay as they are.
#[test]
fn puzzles_are_pinned() {
    let checksum = |game| {
        let lines = puzzles::classics(game)[..40]
            .iter()
            .map(|puzzle| format!("{} {:?} {}\n", puzzle.board, puzzle.tiles, puzzle.par));
        crc32fast::hash(lines.collect::<String>().as_bytes())
    };
    assert_eq!([Game::Drop, Game::Swap, Game::Slide].map(checksum), [4_293_775_070, 65_586_041, 990_743_706]);
}

#[test]
fn bad_boards_are_refused_with_the_reason() {
    let cases = [
        (Game::Drop, "../A", "ragged"),
        (Game::Drop, "A./.B", "floating"),
        (Game::Drop, ".../AAA", "a line of 3 is standing"),
        (Game::Drop, "../A1", "'1' is not a tile"),
        (Game::Drop, "AB/BA", "full"),
        (Game::Drop, "../AZ", "has only 7 types"),
        (Game::Drop, "", "empty"),
        (Game::Drop, &".".repeat(25), "at most 24"),
        (Game::Drop, &".".repeat(99_999), "too long"),
        (Game::Swap, "111/121/132", "standing"),
        (Game::Swap, "12./212/121", "empty cell"),
        (Game::Swap, "12/21", "rows must be a whole number from 3 to 24"),
        (Game::Slide, "1 2 3/4 5 6/8 7 0", "unsolvable"),
        (Game::Slide, "1 2 3/4 5 5/7 8 0", "5 is repeated"),
        (Game::Slide, "1 2 3/4 5 6/7 9 0", "9 is out of range"),
        (Game::Slide, "1 2 3/4 5/6 7 0 8", "ragged"),
        (Game::Slide, "1 2/3 0", "at least 3"),
        (Game::Slide, "1 2 3 4 0", "do not make a square"),
        (Game::Slide, "1 2 3/4 5 6/7 8 0", "already solved"),
    ];
    for (game, text, reason) in cases {
        let opened = (info(game).read_board)(text).and_then(|board| {
            opening_board(&Setup { size: board.size(), board: Some(text.into()), ..standard(game, Mode::Classic) })
        });
        let message = opened.unwrap_err().0;
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn stars_follow_par() {
    let stars = [(6, false), (7, false), (9, false), (10, false), (6, true)]
        .map(|(moves, hinted)| Stars::earned(6, moves, hinted).0);
    assert_eq!(stars, [3, 2, 2, 1, 1]);
}

#[test]
fn no_two_variants_share_a_name_a_code_letter_or_a_daily() {
    fn is_distinct<T: Ord>(values: impl Iterator<Item = T>) -> bool {
        let mut seen = std::collections::BTreeSet::new();
        values.into_iter().all(|value| seen.insert(value))
    }
    let all = || variants::ALL.iter();
    assert!(is_distinct(all().map(|variant| (variant.game(), variant.mode))));
    assert!(is_distinct(all().flat_map(|variant| variant.code_letters).map(|&(letter, _)| letter)));
    assert!(is_distinct(all().filter_map(|variant| variant.daily_digit)));
    assert!(is_distinct(super::Daily::all().map(super::Daily::key)));
    assert!(is_distinct(variants::games()), "each game's variants stand together");
    assert!(variants::defaults().all(|variant| variant.is_dealt()));
}

#[test]
fn each_step_keeps_the_time_at_which_it_was_last_made() {
    let header = r#"{"setup":{"game":"slide","mode":"classic","size":{"rows":3,"cols":3},"seed":"7","board":"1 2 3/4 5 6/0 7 8"},"started":"2027-01-01T09:30:00Z"}"#;
    let text =
        format!("tilefall record 1\n{header}\n0 D\n300 U\n450 undo\n700 redo\n900 pause\n1210 L2\n1210 end 0 4\n");
    let played = Record::read(text).unwrap().play().unwrap();
    let times = |round: &Round<_>| round.steps().iter().map(|step| step.time().as_millis()).collect::<Vec<_>>();
    assert_eq!(times(&played.round), [0, 700, 1210]);
    assert_eq!(times(&played.record().play().unwrap().round), [0, 700, 1210]);
}

#[test]
fn every_games_board_is_read_from_a_fence() {
    for (game, board) in [(Game::Drop, "A../AB."), (Game::Swap, "113/321/232"), (Game::Slide, "1 2 3/4 5 6/7 0 8")] {
        let read = info(game).read_board;
        let rows = board.replace('/', "\n");
        let messages = [
            format!("```\n{rows}\n```"),
            format!("Look at this:\n```text\n{rows}\n```\nHard, no?\n"),
            format!("Try ```{rows}``` today"),
            format!("`{board}`"),
        ];
        for message in messages {
            assert_eq!(read(&message), Ok(read(board).unwrap()), "{message}");
        }
    }
}
