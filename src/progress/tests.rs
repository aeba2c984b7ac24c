use std::time::Duration;

use jiff::civil::{Date, date};
use jiff::tz::TimeZone;

use super::*;
use crate::clock::Now;
use crate::engine::text::Precision;
use crate::engine::{Events, Game, Mode, Opponent, Seed, Setup, SetupKind, Size};
use crate::games::record::{Header, Playthrough};
use crate::games::standard;
use crate::games::swap::journey::levels;
use crate::games::{Daily, puzzles};
use crate::store::Summary;

/// A solved 3×3 Slide with these figures.
fn result(turns: u32, seconds: u64, assisted: bool) -> Summary {
    let setup = Setup { size: Size::new(3, 3), seed: Seed(1), ..standard(Game::Slide, Mode::Classic) };
    let mut played = Playthrough::deal(Header::new(setup, Now::simulated().timestamp), &mut Events::ignored()).unwrap();
    played.clock = Duration::from_secs(seconds);
    let mut summary = Summary::of(&played);
    summary.turns = turns;
    summary.won = true;
    summary.assisted = assisted;
    summary
}

fn finished(mean: Option<Mean>) -> Option<(Duration, f64)> {
    if let Some(Mean::Finished { time, moves }) = mean { Some((time, moves)) } else { None }
}

#[test]
fn one_failed_solve_is_the_worst_of_five_and_two_make_a_dnf() {
    let average = |seconds: [u64; 5]| {
        let solve = |seconds| {
            let mut game = result(20, seconds, false);
            game.won = seconds > 1;
            game
        };
        ScoreGroup { games: seconds.map(solve).into() }.averages()[0].latest
    };
    assert_eq!(finished(average([10, 20, 30, 40, 1])), Some((Duration::from_secs(30), 20.0)));
    assert_eq!(average([10, 20, 1, 1, 30]), Some(Mean::DidNotFinish));
}

#[test]
fn bests_and_averages_leave_out_assisted_games() {
    let games = [(90, 99), (30, 10), (40, 20), (50, 30), (60, 40), (70, 95)]
        .map(|(turns, seconds)| result(turns, seconds, false));
    let group = ScoreGroup { games: games.into_iter().chain([result(5, 1, true)]).collect() };
    assert_eq!((group.best().unwrap().turns, group.least_time()), (30, Some(Duration::from_secs(10))));
    let [five, twelve, ..] = group.averages().map(|average| finished(average.latest));
    assert_eq!((five, twelve), (Some((Duration::from_secs(30), 50.0)), None));
    assert_eq!(group.bests().news(&result(29, 50, false)).unwrap().to_string(), "Fewest moves yet! It was 30 moves.");
    assert_eq!(group.bests().news(&result(31, 9, false)).unwrap().to_string(), "New best time! It was 0:10.000.");
    assert_eq!(group.bests().news(&result(1, 1, true)), None);
}

#[test]
fn the_first_daily_attempt_counts_and_makes_the_streak() {
    let daily_game = |day: Date, played_on: Date, turns| {
        let mut summary = result(turns, 1, false);
        let started = TimeZone::UTC.to_timestamp(played_on.at(12, 0, 0, 0)).unwrap();
        summary.header = Header { daily: Some(day), ..Header::new(Daily::Game(Game::Slide).setup(day), started) };
        summary
    };
    let day = |nth| date(2027, 3, nth);
    let history = [
        daily_game(day(1), day(1), 80),
        daily_game(day(3), day(3), 70),
        daily_game(day(3), day(3), 60),
        daily_game(day(4), day(4), 90),
        daily_game(day(2), day(4), 50),
    ];
    let dailies = Dailies::of(&history, Now::simulated());
    assert_eq!(dailies.result(day(3), Daily::Game(Game::Slide)).unwrap().turns, 70);
    assert_eq!([4, 5, 6].map(|today| dailies.streak(day(today))), [2, 2, 0]);
    assert_eq!([4, 5, 6].map(|today| dailies.streak_at_stake(day(today))), [0, 2, 0]);
    assert_eq!((dailies.best_streak(), Dailies::default().best_streak()), (2, 0));
    assert!(
        dailies
            .share_line(day(4), Daily::Game(Game::Slide))
            .unwrap()
            .starts_with("Tilefall daily 2027-03-04, Slide: 90 moves in 0:01.0, streak 2.")
    );
}

#[test]
fn a_streak_is_the_same_in_every_time_zone() {
    let evening_in_new_york = |nth| {
        let day = date(2027, 3, nth);
        let started = TimeZone::fixed(jiff::tz::offset(-5)).to_timestamp(day.at(20, 0, 0, 0)).unwrap();
        let setup = Daily::Game(Game::Slide).setup(day);
        let mut summary = result(50, 1, false);
        summary.header = Header { daily: Some(day), on_its_day: Some(true), ..Header::new(setup, started) };
        summary
    };
    let history: Vec<Summary> = (1..=6).map(evening_in_new_york).collect();
    assert_eq!(Dailies::of(&history, Now::simulated()).streak(date(2027, 3, 6)), 6);
}

#[test]
fn the_days_card_has_a_line_for_each_game_with_its_medal() {
    let day = date(2027, 3, 4);
    let daily_game = |game, figure: u32, assisted| {
        let mut summary = result(figure, 1, assisted);
        let header = Header::new(Daily::Game(game).setup(day), Now::simulated().timestamp);
        summary.score = figure.into();
        summary.header = Header { daily: Some(day), on_its_day: Some(true), ..header };
        summary
    };
    let dailies =
        Dailies::of(&[daily_game(Game::Drop, 700, false), daily_game(Game::Slide, 60, true)], Now::simulated());
    assert_eq!(
        dailies.card(day, Emoji::With),
        [
            "Tilefall 2027-03-04, streak 1",
            "⬜ Puzzle: not played",
            "🥈 Drop: 700 points, silver",
            "⬜ Swap: not played",
            "🟦 Slide: 60 moves, assisted"
        ]
    );
    assert!(dailies.card(day, Emoji::Without).concat().is_ascii());
    let below_bronze = Dailies::of(&[daily_game(Game::Drop, 10, false)], Now::simulated());
    assert_eq!(below_bronze.card(day, Emoji::With)[2], "⬛ Drop: 10 points");
}

#[test]
fn a_best_from_line_mode_has_no_time() {
    let mut typed = result(19, 0, false);
    typed.header.untimed = true;
    assert_eq!(ScoreGroup { games: vec![typed] }.figures(Precision::Tenths)[1..], [("Best", "19 moves".to_owned())]);
}

#[test]
fn averages_leave_out_a_twentieth_at_each_end_and_keep_their_bests() {
    let seconds = [90, 10, 11, 12, 1].into_iter().chain([50; 43]).chain([990; 2]);
    let group = ScoreGroup { games: seconds.map(|seconds| result(50, seconds, false)).collect() };
    let millis = |time: Option<Duration>| time.map(|time| time.as_millis());
    let [five, twelve, fifty, hundred] =
        group.averages().map(|average| [finished(average.latest).map(|(time, _)| time), average.best].map(millis));
    assert_eq!((five, twelve[0]), ([Some(363_333), Some(11_000)], Some(144_000)));
    assert_eq!((fifty, hundred), ([Some(49_136); 2], [None; 2]));
}

#[test]
fn the_advice_leads_from_a_first_lesson_to_practice() {
    let today = date(2027, 3, 4);
    let won = |setup| {
        let mut summary = result(9, 1, false);
        summary.header = Header::new(setup, Now::simulated().timestamp);
        summary
    };
    let level = |number| won(levels::setup(number, Seed(1)).unwrap());
    let beat = |opponent| won(standard(Game::Drop, Mode::Versus).with_kind(SetupKind::Match(opponent)));
    let daily = |game, day| {
        let mut summary = won(Daily::Game(game).setup(day));
        summary.header.daily = Some(day);
        summary.header.on_its_day = Some(true);
        summary
    };
    let advice = |history: &[Summary]| {
        Advice::next(false, None, Some((&Overview::of(history, Now::simulated()), today))).unwrap()
    };
    assert_eq!([true, false].map(|is_open| Advice::next(is_open, None, None)), [Some(Advice::Continue), None]);
    assert_eq!(advice(&[]), Advice::FirstLesson);
    let mut taught = Overview::of(&[], Now::simulated());
    taught.has_done_a_lesson = true;
    assert_eq!(Advice::next(false, None, Some((&taught, today))), Some(Advice::Level(1)));

    let old = date(2027, 2, 1);
    let streak = Overview::of(&[daily(Game::Drop, date(2027, 3, 3))], Now::simulated());
    let keep_streak = Advice::Daily { daily: Daily::Puzzle, streak_at_stake: 1 };
    assert_eq!(Advice::next(false, Some(old), Some((&streak, today))), Some(keep_streak));
    for (is_open, save, progress) in [
        (false, old, None),
        (false, old, Some((&taught, today))),
        (true, old, Some((&streak, today))),
        (false, today, Some((&streak, today))),
    ] {
        assert_eq!(Advice::next(is_open, Some(save), progress), Some(Advice::Continue));
    }

    let mut history = Vec::new();
    let mut after = |games: &[Summary]| {
        history.extend_from_slice(games);
        advice(&history)
    };
    assert_eq!(after(&[result(9, 1, false)]), Advice::Level(1));
    assert_eq!(after(&[level(1), level(2)]), Advice::Level(3));
    assert_eq!(after(&[result(9, 1, false)]), Advice::Daily { daily: Daily::Puzzle, streak_at_stake: 0 });
    assert_eq!(after(&[beat(Opponent::Magpie)]), Advice::Opponent(Opponent::Tortoise));
    let yesterday = daily(Game::Drop, date(2027, 3, 3));
    assert_eq!(after(&[yesterday, level(3)]), Advice::Daily { daily: Daily::Puzzle, streak_at_stake: 1 });
    let mut puzzle = daily(Game::Drop, today);
    puzzle.header.setup = Daily::Puzzle.setup(today);
    puzzle.turns = puzzle.setup().puzzle().unwrap().par;
    puzzle.won = true;
    assert_eq!(after(&[puzzle]), Advice::Daily { daily: Daily::Game(Game::Drop), streak_at_stake: 0 });
    let others = [Game::Drop, Game::Swap, Game::Slide].map(|game| daily(game, today));
    assert_eq!(after(&others), Advice::Opponent(Opponent::Tortoise));
    assert_eq!(after(&Opponent::LADDER.iter().copied().map(beat).collect::<Vec<_>>()), Advice::Level(4));
    assert_eq!(after(&(4..=levels::COUNT).map(level).collect::<Vec<_>>()), Advice::Practice);
}

#[test]
fn the_last_classic_puzzle_does_not_lead_on_to_a_rated_one() {
    let has_next = |number| {
        let mut solved = result(1, 1, false);
        solved.header.setup = puzzles::setup(Game::Drop, number).unwrap();
        solved.next_challenge().is_some()
    };
    let last = puzzles::classics(Game::Drop).len() as u16;
    assert!(has_next(last - 1) && !has_next(last));
}
