//! Journey on the full screen.

use super::{Player, READABLE, Route, STILL};
use crate::engine::{Floor, Seed, Setup};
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
    let level = own_level("collect = { 1 = 77 }", 9, "1 1 2 1/3 4 5 6/4 5 6 7");
    let mut player = Player::playing(level, "[display]\nascii = true");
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
    player
        .sees("▶ 1 ◀")
        .does("down")
        .sees("20. Glacier")
        .does("down down down")
        .clicks("60")
        .sees("Journey's end")
        .sees("Goals");
}

#[test]
fn the_map_keeps_the_chosen_level_in_sight_and_is_still() {
    for (cols, rows) in [(40, 15), (80, 24), (120, 35), (200, 55)] {
        let mut player = Player::at(Route::Levels { chosen: None, seed: None }, "");
        player.resize(cols, rows);
        for (chapter, number) in levels::CHAPTERS.into_iter().zip([1, 20, 21, 40, 41, 60]) {
            let sign = player.sees(chapter).sees(&format!("{number}. ")).find("▶").unwrap();
            assert!(player.text().replace(' ', "").contains(&format!("▶{number}")), "{}", player.text());
            assert_eq!(player.app.cursor(), Some(sign));
            assert!(!player.is_moving());
            player.does("down");
        }
    }
}

#[test]
fn the_mouse_alone_gets_across_the_smallest_map() {
    let mut player = Player::at(Route::Levels { chosen: None, seed: None }, STILL);
    player.resize(40, 15);
    while player.find("▼").is_some() {
        player.clicks("▼");
    }
    player.clicks("51").sees("Clear the moss in");
    assert_eq!(player.turns(), 0);
}

#[test]
fn a_level_opens_on_its_goal_and_the_first_keys_play() {
    let mut player = Player::playing(own_level("collect = { 1 = 77 }", 9, "1 1 2 1/3 4 5 6/4 5 6 7"), STILL);
    assert_eq!(player.find("Collect 77 of the 1s in 9 moves").unwrap().y, 0);
    player.does("right right shift+right").misses("in 9 moves").sees("Collect 1s");
    assert_eq!(player.turns(), 1);
}

#[test]
fn a_goal_is_pictured_as_what_is_on_the_board() {
    let mut player = Player::playing(own_level("clear = ['frost']", 9, "1= 1 2 1/3 4 5 6/4 5 6 7"), STILL);
    let deep = player.app.context.theme.frost(Floor::DeepFrost).face;
    let picture = player.find("= = =").unwrap();
    assert_eq!(player.frame()[picture].bg, deep);
    player.misses("~ ~ ~").does("right right shift+right").sees("~ ~ ~").misses("=");
}

#[test]
fn help_explains_only_what_is_on_this_board() {
    let mut player = Player::playing(levels::setup(1, Seed(1)).unwrap(), STILL);
    player.does("?").sees("Meet the goals");
    for other in ["Frost", "Crates", "lock", "Cargo", "Moss", "hole"] {
        player.misses(other);
    }
    let mut player = Player::playing(levels::setup(34, Seed(1)).unwrap(), STILL);
    player.does("?").sees("Crates:").sees("A lock:").misses("Frost").misses("Cargo").misses("Moss");
}

/// Returns the number that follows `words` on the screen, or that stands below them if `rows_down` is 1.
fn figure_at(player: &mut Player, words: &str, rows_down: u16) -> Option<u64> {
    let at = player.find(words)?;
    let text = player.text();
    let rest: String = text.lines().nth((at.y + rows_down).into())?.chars().skip(at.x.into()).collect();
    rest.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}

#[test]
fn in_a_finale_the_banner_the_score_the_moves_and_the_log_agree() {
    let mut player = Player::playing(own_level("collect = { 1 = 3 }", 6, "1 1 2 1/3 4 5 6/4 5 6 7"), "");
    player.does("right right shift+right");
    let mut moves_left = Vec::new();
    let mut worth_while_firing = Vec::new();
    let mut banner = 0;
    while player.waits(16).find("Level passed").is_none() {
        let score = figure_at(&mut player, "Score", 1).unwrap();
        let left = figure_at(&mut player, "Moves ", 1).unwrap();
        moves_left.push(left);
        if let Some(points) = figure_at(&mut player, "finale +", 0) {
            assert_eq!(points, score, "{}", player.text());
            worth_while_firing.extend((left > 0).then_some(score + 200 * left));
            banner = points;
        }
    }
    moves_left.dedup();
    worth_while_firing.dedup();
    assert_eq!(moves_left, [5, 4, 3, 2, 1, 0]);
    assert_eq!(worth_while_firing.len(), 1, "each move fires for 200 points");
    assert_eq!(figure_at(&mut player, "Score", 1), Some(banner));
    player.sees(&format!("→ finale +{banner} ")).sees(&format!("passed with {banner} points"));
}

#[test]
fn a_finale_that_is_skipped_leaves_no_stale_figure() {
    let mut player = Player::playing(own_level("collect = { 1 = 3 }", 6, "1 1 2 1/3 4 5 6/4 5 6 7"), "");
    player.does("right right shift+right").waits(300).does("left");
    let score = figure_at(&mut player, "Score", 1).unwrap();
    assert!(figure_at(&mut player, "finale +", 0).is_none_or(|points| points == score));
    player.sees(&format!("passed with {score} points"));
}
