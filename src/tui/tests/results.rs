//! Medals, the end card, the day's card and the scores.

use jiff::civil::date;

use super::{Player, Route, STILL};
use crate::coach::{Coach, HintStyle, JobHandle};
use crate::engine::{Events, Game, Mode, Rules, Seed, Setup, Size};
use crate::games::Daily;
use crate::games::slide::{Push, SlideGame};
use crate::games::testing::deal;
use crate::games::{GameState, puzzles, standard};
use crate::session::Launch;

fn easy_slide() -> Setup {
    Setup { size: Size::new(3, 3), seed: Seed(3), ..standard(Game::Slide, Mode::Classic) }
}

/// The keys of a shortest solution.
fn solution(setup: &Setup) -> String {
    let mut game = deal::<SlideGame>(setup);
    let coach = Coach::new(None);
    let mut keys = String::new();
    while let Ok(hint) = coach.hint(&GameState::Slide(game.clone()), HintStyle::Shortest, &JobHandle::default()) {
        let push: Push = hint.choice.try_into().unwrap();
        keys += &format!("{} ", push.direction.name()).repeat(push.tiles.into());
        game.play(push, &mut Events::ignored()).unwrap();
    }
    keys
}

#[test]
fn a_medal_is_played_for_then_won_then_shown_at_home_and_in_the_scores() {
    let mut player = Player::playing(easy_slide(), "[display]\nspeed = 'off'\n[slide]\nsize = 3");
    player
        .sees("Gold within 38 moves")
        .does(&solution(&easy_slide()))
        .sees("Gold!")
        .sees("✓Gold")
        .sees("moves for each medal");
    player
        .does("esc")
        .sees("19 moves")
        .clicks("Scores")
        .sees("Overview")
        .clicks("19 moves")
        .sees("Slide · Classic · Easy");
}

#[test]
fn help_forfeits_the_medal() {
    let mut player = Player::playing(easy_slide(), STILL);
    player.does("t").sees("No medal after help").does(&solution(&easy_slide()));
    player.sees("Assisted, so no medal.").misses("✓Gold");
}

#[test]
fn the_day_is_shared_from_the_end_card_and_from_the_table() {
    let mut player = Player::at(Route::Game(Launch::Daily(Daily::Game(Game::Drop), date(2024, 1, 1))), STILL);
    player.press(&"1 ".repeat(14));
    player.waits(1000).does("o enter").sees("It is copied");
    let card = player.app.take_copied_text().unwrap();
    assert!(
        card.starts_with("Tilefall 2024-01-01\n⬜ Puzzle: not played\n⬛ Drop: ") && card.contains("\ntilefall-d1-"),
        "{card}"
    );
    player.does("esc").sees("▶ Next: Puzzle").clicks("The day's table").clicks("Share day");
    assert_eq!(player.app.take_copied_text().as_ref(), Some(&card));
    let now = player.now;
    let (lines, _) = player.app.close(now);
    assert_eq!(lines.join("\n").split_once("\nTilefall daily").unwrap().0, card, "the day once, and the game's line");
}

#[test]
fn a_games_puzzles_share_one_page_of_the_scores() {
    let mut player = Player::playing(puzzles::setup(Game::Drop, 1).unwrap(), STILL);
    player.does("3").waits(1000).does("enter 1").waits(1000).does("esc").clicks("Scores").sees("1 of 2");
    player.does("right").sees("Puzzle 1: 1 drop ★★★").sees("Puzzle 2: ");
}
