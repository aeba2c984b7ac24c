//! Rated and daily puzzles on the full screen.

use jiff::civil::date;

use super::{Player, READABLE, Route};
use crate::engine::Game;
use crate::games::{Daily, puzzles};
use crate::session::Launch;

/// Returns the keys that solve the Drop puzzle on the screen, and its idea's first words.
fn solution(player: &Player) -> (Vec<&'static str>, String) {
    let setup = player.app.unfinished().unwrap().header.setup;
    let opening = puzzles::idea(&setup).unwrap().split(' ').take(3).collect::<Vec<_>>().join(" ");
    (puzzles::appraisal(&setup).unwrap().solution.split(';').collect(), opening)
}

#[test]
fn rated_puzzles_follow_each_other_and_scores_charts_the_rating() {
    let mut player = Player::at(Route::Puzzles(Game::Drop), READABLE);
    player.clicks("Rated puzzles").sees("Clear the board").sees("your rating: 1100").sees("a hint loses it");
    let (keys, idea) = solution(&player);
    player.sees(&format!("{} drops left", keys.len())).does(&keys.join(" ")).waits(1000);
    player.sees("First try!").sees("is your rating (+").sees(&idea);
    player.clicks("Play the solution").sees(&format!("of {}", keys.len())).does("esc");
    player.does("up enter").sees("drops left").does("p").clicks("Give up").sees("is your rating (-");
    player.does("esc").clicks("Scores").does("right").sees("Your rating, by puzzle").sees("1 of 2 at par");
}

#[test]
fn the_daily_puzzle_keeps_its_solution_until_the_tries_are_over() {
    let mut player = Player::at(Route::Game(Launch::Daily(Daily::Puzzle, date(2027, 1, 1))), READABLE);
    let (keys, idea) = solution(&player);
    player.waits(7 * 24 * 60 * 60 * 1000).sees("try 1 of 6").does(keys[0]).does("u").sees("try 2 of 6");
    player.does("t").sees("Take help?").does("enter");
    while player.app.unfinished().is_some() {
        player.does("1 2 3 4").waits(1000);
    }
    player.sees("tries left  xx----").misses(&idea).misses("solution").does("v").sees("waits until your tries");
    player.does("e").sees("try 3 of 6").does(&keys.join(" ")).waits(1000);
    player.sees("tries  xx#---").sees(&idea).sees("Play the solution").sees("at midnight, in 12 h 0 min");
    player.sees("Streak: ");
}

#[test]
fn a_daily_slide_says_when_par_is_gone_and_a_new_try_gets_back_to_the_start_for_nothing() {
    let mut player = Player::at(Route::Game(Launch::Daily(Daily::Puzzle, date(2027, 1, 3))), READABLE);
    player.does("up down").sees("ends a try").does(&"up down left right ".repeat(6)).sees("Par is out of reach");
    player.does("u").sees("try 2 of 6").does("r").sees("try 2 of 6").sees("12 moves left");
}

#[test]
fn the_highest_rating_can_be_the_one_at_the_start() {
    let mut player = Player::at(Route::Game(Launch::rated(Game::Drop)), READABLE);
    player.does("p").clicks("Give up").does("esc").clicks("Scores").does("right").sees("1100 at its highest");
}
