//! The bank as it ships, and the calendar of the daily puzzle.

use std::collections::HashSet;

use jiff::civil::{Date, date};
use jiff::{Timestamp, ToSpan};

use super::*;
use crate::engine::{Rules, Status};
use crate::games::code;

fn bank_setups(game: Game) -> impl Iterator<Item = Setup> {
    let rated = rated(game).map(move |(number, _)| setup(game, number).unwrap());
    rated.chain(daily::dates_of(game).map(daily::setup))
}

#[test]
fn every_puzzle_is_solved_at_par_by_moves_that_show_its_theme() {
    for game in variants::games() {
        assert_eq!(rated(game).map(|(number, _)| number).collect::<Vec<_>>(), (41..=1040).collect::<Vec<_>>());
        let mut themes = HashSet::new();
        for setup in bank_setups(game) {
            let solved = solved(&Header::new(setup.clone(), Timestamp::UNIX_EPOCH)).unwrap();
            let moves: Vec<_> = solved.round.steps().iter().map(|step| step.choice).collect();
            let (theme, _) = Theme::of_solution(solved.round.start(), &moves).unwrap();
            assert_eq!((solved.state().status(), solved.state().turns()), (Status::Won, setup.puzzle().unwrap().par));
            assert_eq!(theme, appraisal(&setup).unwrap().theme, "{}", setup.title());
            assert_eq!(code::read(&code::write(&setup).unwrap()), Ok(setup));
            themes.insert(theme);
        }
        assert_eq!(themes.len(), Theme::of_game(game).len());
        assert!(themes.iter().all(|theme| Theme::practising(theme.lesson(game).unwrap()).is_some()));
    }
}

#[test]
fn the_games_take_turns_and_each_day_of_the_week_is_harder_than_the_last() {
    let games = [1, 2, 3, 4].map(|day| daily::setup(date(2027, 1, day)).game);
    assert_eq!(games, [Game::Drop, Game::Swap, Game::Slide, Game::Drop]);
    for game in variants::games() {
        let weekday = |date: Date| date.weekday().to_monday_zero_offset();
        let mut days: Vec<_> =
            daily::dates_of(game).map(|date| (weekday(date), appraisal(&daily::setup(date)).unwrap().rating)).collect();
        days.sort();
        assert!(days.is_sorted_by_key(|&(_, rating)| rating));
    }
}

#[test]
fn the_daily_puzzles_last_three_years_and_then_come_round_on_the_same_weekdays() {
    let first = date(2027, 1, 1);
    let again = first.series(1.day()).skip(1).find(|&day| daily::of_date(day) == daily::of_date(first)).unwrap();
    assert!(again >= date(2030, 1, 1) && again.weekday() == first.weekday());
    assert_eq!(daily::setup(first.yesterday().unwrap()), daily::setup(again.yesterday().unwrap()));
    assert!([Date::MIN, Date::MAX].iter().all(|&day| !is_rated(&daily::setup(day))));
}

#[test]
fn a_daily_puzzle_cannot_be_asked_for_by_its_number() {
    for number in [0, 1041, daily::FIRST_NUMBER, u16::MAX] {
        assert!(setup(Game::Drop, number).unwrap_err().0.ends_with("choose from 1 to 1040"));
    }
}

/// Codes, records and friends name these puzzles by date and by number.
#[test]
fn the_released_puzzles_stay_as_they_are() {
    let lines = include_str!("../../../tests/fixtures/puzzles.tsv").lines();
    assert!(lines.clone().count() > 50);
    for line in lines {
        let (name, released) = line.split_once('\t').unwrap();
        let setup = match name.split_once(' ') {
            Some((game, number)) => setup(game.parse().unwrap(), number.parse().unwrap()).unwrap(),
            None => daily::setup(name.parse().unwrap()),
        };
        assert_eq!(of(&setup).unwrap().bank_line(), released, "{name}");
    }
}
