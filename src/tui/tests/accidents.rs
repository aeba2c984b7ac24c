//! Slips, held keys and short cuts.

use std::time::Duration;

use jiff::civil::date;

use super::{Player, READABLE, Route, STILL, UserEvent};
use crate::clock::Now;
use crate::engine::{Game, Mode};
use crate::games::testing::arranged;
use crate::games::{Daily, standard};
use crate::session::Launch;

fn slide() -> Player {
    Player::playing(arranged(Game::Slide, Mode::Classic, "1 2 3/4 5 6/0 7 8", ""), READABLE)
}

#[test]
fn a_held_key_plays_one_game_and_leaves_its_result_on_show() {
    for (key, config) in [("enter", ""), ("down", STILL)] {
        let mut player = Player::playing(standard(Game::Drop, Mode::Classic), config);
        for _ in 0..100 {
            player.does(key).waits(30);
        }
        assert_eq!(player.sees("▶ Play again").app.context.services.store.history().len(), 1);
        assert_eq!(player.waits(400).does("enter").turns(), 0);
    }
}

#[test]
fn a_key_that_ends_the_game_and_then_repeats_is_not_a_second_press() {
    let mut player = Player::playing(arranged(Game::Drop, Mode::Classic, ".", "A"), STILL);
    player.does("enter").waits(660).does("enter").waits(40).does("enter").sees("The board is full.");
}

#[test]
fn a_game_lost_to_a_slip_or_a_discard_comes_back_from_saved_games() {
    let mut player = Player::playing(standard(Game::Drop, Mode::Classic), STILL);
    player.send(UserEvent::Paste("order 12345".into()));
    player
        .does("1 2 3 4 5 1 2 e 1 2 3 4 esc")
        .clicks("More")
        .clicks("Saved games")
        .does("r r r r r r")
        .misses("4 drops");
    assert_eq!(player.does("down enter").turns(), 7);
}

#[test]
fn the_tiles_of_a_timed_game_are_never_on_show_while_its_clock_stands() {
    let mut player = slide();
    player.does("left").waits(2000).does("esc").sees("Continue").clicks("More").clicks("Saved games").misses(" 4 ");
    player.does("enter").sees("Paused").misses(" 4 ").waits(9000).does("enter").sees(" 4 ").waits(1000).sees("0:03");
    player.does("r u").waits(1000).sees("0:04");
}

#[test]
fn help_in_the_daily_attempt_that_counts_is_asked_about_first() {
    for key in ["t", "c", "u"] {
        let mut player = Player::at(Route::Game(Launch::Daily(Daily::Game(Game::Drop), date(2024, 1, 1))), STILL);
        player.does("1").does(key).does(key).sees("Take help?").does("enter").misses("assisted");
        player.does(key).does("down enter").misses("Take help?").sees("assisted");
    }
}

#[test]
fn the_calendar_moves_on_at_midnight() {
    let today = Now::simulated().today();
    let mut player = Player::at(Route::Daily { date: today, chosen: None }, STILL);
    let midnight = player.app.next_frame().unwrap() - player.now.instant;
    player
        .sees(&today.strftime("%A %-d %B").to_string())
        .waits(midnight.as_millis() as u64 + 5000)
        .sees(&today.tomorrow().unwrap().strftime("%A %-d %B").to_string());
}

#[test]
fn a_replay_shows_the_time_of_each_move() {
    let mut player = slide();
    player.does("down").waits(2000).does("up").waits(3000).does("shift+left v enter").sees("0:00");
    player.does("right right").sees("0:02").does("right").sees("0:05");
}

#[test]
fn home_is_drawn_again_when_midnight_passes_during_a_frame() {
    let mut player = Player::at(Route::Home, STILL);
    player.resize(120, 35);
    let midnight = player.waits(0).app.next_frame().unwrap();
    player.app.context.now = player.now + (midnight - player.now.instant) + Duration::from_secs(1);
    assert_eq!(player.app.next_frame(), Some(player.app.context.now.instant));
    player.now = player.app.context.now;
    assert!(player.waits(0).app.next_frame().unwrap() > midnight + Duration::from_hours(22));
}

#[test]
fn a_dailys_attempt_comes_before_its_practice_and_both_are_labelled() {
    let mut player = Player::at(Route::Game(Launch::Daily(Daily::Game(Game::Drop), date(2024, 1, 1))), STILL);
    player.does("1 e 2 3 esc").sees("Continue Drop · Daily, after 1 drop").clicks("More").clicks("Saved games");
    let practice = player.find("Daily practice").unwrap();
    assert!(player.find("Daily · 2024").unwrap().y < practice.y);
}
