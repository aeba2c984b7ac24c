//! Journey on the full screen.

use super::{Player, READABLE, Route, STILL};
use crate::engine::{Seed, Setup};
use crate::games::swap::journey::{file, levels};

fn own_level(goal: &str, moves: u32, board: &str) -> Setup {
    file::read(&format!("name = 'Mine'\ntypes = 9\nmoves = {moves}\n{goal}\nboard = '{board}'"), None).unwrap()
}

#[test]
fn every_obstacle_has_its_sign_in_ascii_at_every_size() {
    let setup = own_level("clear = ['frost']", 9, "1 1 2 1 $/3~ 4= 5| 6|~ 7#~/X XX % X~ 2");
    let mut player = Player::playing(setup, READABLE);
    for (cols, rows) in [(80, 24), (40, 15), (30, 10)] {
        player.resize(cols, rows);
        let text = player.text();
        for sign in ["~3~", "=4=", "|5|", "XX", "%", "$", "~X~"] {
            assert!(text.replace(' ', "").contains(sign), "no {sign} in\n{text}");
        }
    }
}

#[test]
fn the_counts_follow_the_picture() {
    let mut player = Player::playing(own_level("collect = { 1 = 77 }", 9, "1 1 2 1/3 4 5 6/4 5 6 7"), "");
    player.sees("77").does("right right shift+right").waits(200).sees("77").waits(5000).misses("77").sees("74");
}

#[test]
fn a_loss_says_how_near_it_was_and_one_key_deals_again() {
    let mut player = Player::playing(own_level("clear = ['frost']", 1, "1 1 2 1/3 4 5 6/4 5 6 7~"), STILL);
    player.does("right right shift+right").waits(1000).sees("Not this time").sees("1 frost to go").does("enter");
    player.sees("Goals").sees("~ is frost").sees("1 left").misses("assisted");
}

#[test]
fn a_win_leads_on_and_shows_on_the_map_at_home_and_in_the_scores() {
    let mut player = Player::playing(levels::setup(1, Seed(1)).unwrap(), STILL);
    player.does("c");
    for _ in 0..100 {
        player.waits(300);
    }
    player.sees("Level passed").sees("assisted").clicks("Map").sees("★ 1 of 180").sees("1. First harvest");
    player.does("right enter").sees("2. Two baskets").does("esc").sees("next: level 2");
    player.clicks("Scores").does("right").sees("Level 1: ");
}

#[test]
fn any_level_opens_from_the_map() {
    let mut player = Player::at(Route::Levels { chosen: None, seed: None }, STILL);
    player.sees("▶1").does("down").sees("20. Glacier").clicks("60").sees("Journey's end").sees("Goals");
}
