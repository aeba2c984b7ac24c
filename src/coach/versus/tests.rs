use std::time::Duration;

use super::choose;
use crate::coach::tests::review_of;
use crate::coach::{Coach, Evaluate, Evidence, Grade, HintStyle, JobHandle};
use crate::engine::{Events, Game, Mode, Opponent, Round, Rules, Seed, Status};
use crate::games::drop::Column;
use crate::games::drop::versus::Match;
use crate::games::testing::{arranged, deal, play};
use crate::games::{GameState, Seat, standard};

fn between(first: Opponent, second: Opponent, seed: u64) -> Round<Match> {
    let mut round = Round::new(deal::<Match>(&standard(Game::Drop, Mode::Versus).with_seed(Seed(seed))));
    while round.state().status() == Status::Playing {
        let choice = choose(if round.state().seat_to_move() == Seat::First { first } else { second }, round.state());
        round.play(choice.unwrap(), Duration::ZERO, &mut Events::ignored()).unwrap();
    }
    round
}

#[test]
fn no_opponent_goes_by_a_hidden_tile() {
    let round = between(Opponent::Beaver, Opponent::Tortoise, 1);
    for game in [10, 21, 35].map(|made| round.state_at(made)) {
        for &opponent in Opponent::LADDER {
            assert_eq!(choose(opponent, &game), choose(opponent, &game.imagine(Seed(5))));
        }
    }
}

#[test]
fn the_first_two_clear_at_once_and_the_builder_holds_back() {
    let passed_up = |opponent| {
        let round = between(opponent, Opponent::Magpie, 2);
        let could_clear = |game: Match| game.moves().iter().any(|&column| game.after(column).unwrap().1.chain > 0);
        let own_steps = round.steps().iter().enumerate().step_by(2).take(30);
        own_steps.filter(|(made, step)| step.report.chain == 0 && could_clear(round.state_at(*made))).count()
    };
    assert_eq!([Opponent::Magpie, Opponent::Tortoise].map(passed_up), [0, 0]);
    assert!(passed_up(Opponent::Beaver) > 5);
}

#[test]
fn a_hint_finds_the_counter() {
    let mut game: Match = deal(&arranged(Game::Drop, Mode::Versus, "CD../DC../CBB./BAA.", "ACDD"));
    play(&mut game, "4");
    let hint =
        Coach::new(None).hint(&GameState::Versus(Box::new(game)), HintStyle::Shortest, &JobHandle::default()).unwrap();
    assert_eq!(hint.choice, Column(3).into());
    assert!(hint.why.contains("cancels") && !hint.cells.is_empty(), "{hint:?}");
}

#[test]
fn the_review_judges_only_the_players_side() {
    let round = between(Opponent::Magpie, Opponent::Heron, 3);
    let review = review_of(&standard(Game::Drop, Mode::Versus).with_seed(Seed(3)), &round);
    assert!(review.moves().iter().map(|graded| graded.index).eq((0..round.steps().len()).step_by(2)));
    assert!(review.forecasts().iter().all(|chance| (0.0..=100.0).contains(chance)));
    assert!(!review.costliest(Grade::Inaccuracy).is_empty() && review.accuracy.unwrap().percent() < 90);
}

#[test]
fn a_reason_counts_the_stones_of_pressure_among_those_that_fall() {
    let mut faults = Vec::new();
    for (_, game, own) in between(Opponent::Tortoise, Opponent::Tortoise, 1).positions(0) {
        if game.mover().well.stones_waiting() > 0 {
            continue;
        }
        let corrections = game.moves().into_iter().filter_map(|other| game.contrast(own, other, Evidence::NextMoves));
        let reasons = corrections.filter_map(|correction| correction.reason);
        faults.extend(reasons.filter(|reason| reason.merit.starts_with("cancels")).map(|reason| reason.fault));
    }
    assert!(!faults.is_empty() && !faults.contains(&"lets no stones fall".into()), "{faults:?}");
}
