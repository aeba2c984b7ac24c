//! What keys, clicks and time do.

use super::{Player, READABLE, Route, STILL, UserEvent};
use crate::engine::{Direction, Game, Mode, Seed, Setup, Size};
use crate::games::testing::arranged;
use crate::games::{puzzles, standard};

const STEPPING: &str = "[display]\ncascade = 'step'\n";

fn chain_of_two() -> Setup {
    arranged(Game::Drop, Mode::Classic, "..../..../.BB./BAA.", "AC")
}

fn slide(board: &str) -> Setup {
    arranged(Game::Slide, Mode::Classic, board, "")
}

fn asterisks(player: &mut Player) -> usize {
    player.text().matches('*').count()
}

#[test]
fn a_newcomer_is_playing_after_one_enter() {
    Player::at(Route::Home, "").does("enter").sees("Drop · Classic · Normal").sees("Next").sees("r Reset");
}

#[test]
fn the_cascade_shows_each_set_and_then_rests() {
    let mut player = Player::playing(chain_of_two(), "");
    player.does("4");
    let mut counts: Vec<usize> = (0..200).map(|_| asterisks(player.waits(16))).collect();
    assert!(
        counts.iter().filter(|&&count| count == 3).count() * 16 > 2 * 400,
        "sets must be on show long enough to read"
    );
    counts.dedup();
    assert_eq!(counts, [0, 3, 0, 3, 0]);
    assert!(!player.is_moving());
}

#[test]
fn nothing_moves_with_speed_off() {
    let mut player = Player::playing(chain_of_two(), STILL);
    assert!(asterisks(player.does("4")) == 0 && !player.is_moving());
}

#[test]
fn no_key_is_swallowed_by_an_animation() {
    let mut player = Player::playing(chain_of_two(), "");
    player.press("4 1 2 3");
    assert_eq!(player.turns(), 4);
}

#[test]
fn in_step_mode_a_key_only_continues() {
    let mut player = Player::playing(chain_of_two(), STEPPING);
    for _ in 0..2 {
        assert_eq!(asterisks(player.does(if player.turns() == 0 { "4" } else { "1" }).waits(60_000)), 3);
        player.waits(60_000).sees("You made a line! Press any key to continue.");
        assert!(!player.is_moving() && player.turns() == 1);
    }
    player.does("1").waits(5000).misses("You made a line!");
    assert_eq!(player.does("1").turns(), 2);
}

#[test]
fn a_full_column_is_warned_of_and_the_end_offers_another_game() {
    let mut player = Player::playing(arranged(Game::Drop, Mode::Classic, "A./B.", ""), STILL);
    player
        .sees("dropping here ends the game")
        .does("right")
        .misses("is full")
        .does("1")
        .sees("Column 1 is full. Game over!");
    player.waits(1000).does("enter 1 1 1").sees("Earlier games: 0*");
}

#[test]
fn a_best_is_shown_and_its_fall_announced() {
    let setup = Setup { size: Size::new(3, 2), types: 2, seed: Seed(5), ..standard(Game::Drop, Mode::Classic) };
    let mut player = Player::playing(setup, STILL);
    assert!((0..500).any(|_| player.does("1").find("Game over").is_some()));
    let first = player.app.context.services.store.history()[0].score;
    player.waits(1000).does("enter").sees(&format!("best {first}"));
    for column in ["1", "2", "2", "1", "1", "2", "1"].into_iter().cycle().take(5000) {
        if player.find("New best!").is_some() {
            return;
        }
        let key = if player.find("Game over").is_some() { "enter" } else { column };
        player.waits(1000).does(key);
    }
    panic!("no best fell");
}

#[test]
fn the_clock_runs_from_the_first_move_to_the_win_and_not_in_a_pause() {
    let mut player = Player::playing(slide("1 2 3/4 5 6/0 7 8"), STILL);
    assert!(!player.waits(9000).sees("0:00").is_moving());
    player.does("left").waits(3000).does("p").misses(" 5 ").waits(50_000).sees("0:03");
    assert!(!player.is_moving());
    player
        .does("p")
        .waits(1000)
        .does("?")
        .waits(9000)
        .does("?")
        .waits(1000)
        .does("left")
        .waits(70_000)
        .sees("Solved in 2 moves!")
        .sees("0:05");
}

#[test]
fn arrows_can_move_the_gap_and_keys_can_be_rebound() {
    let config = "[display]\nspeed = 'off'\n[slide]\narrows = 'gap'\n[keys]\nundo = 'x'";
    let mut player = Player::playing(slide("1 2 3/4 5 6/0 7 8"), config);
    assert_eq!(player.sees("x Undo").does("left right u").sees("[3][1] - LEFT").turns(), 1);
    assert_eq!(player.does("X").turns(), 0);
}

#[test]
fn the_mouse_can_play_and_press_buttons() {
    let mut player = Player::playing(slide("1 2 3/4 5 6/0 7 8"), READABLE);
    assert_eq!(player.clicks(" 4 ").clicks("Reset").turns(), 0);
    player.clicks("u Undo").clicks("u Undo").clicks(" 8    ").sees("Solved in 2 moves!");

    let mut player = Player::playing(arranged(Game::Swap, Mode::Classic, "421/116/235", ""), READABLE);
    let from = player.find("  6  ").unwrap();
    let to = player.find(" 5 ").unwrap();
    player.send(UserEvent::Press(from));
    player.send(UserEvent::Drag(to));
    player.sees("3,2 v");

    let mut without_mouse = Player::playing(slide("1 2 3/4 5 6/0 7 8"), "[display]\nmouse = false\nascii = true");
    assert_eq!(without_mouse.clicks(" 4 ").turns(), 0);
}

#[test]
fn the_log_scrolls() {
    let mut player = Player::playing(Setup { types: 1, ..standard(Game::Drop, Mode::Classic) }, STILL);
    player.press(&"1 ".repeat(40));
    player.sees("40. A → 1").misses(" 1. A → 1");
    for _ in 0..20 {
        player.send(UserEvent::Wheel(Direction::Up));
    }
    player.sees(" 1. A → 1").misses("40. A → 1");
}

#[test]
fn the_far_corner_of_the_largest_board_can_be_reached() {
    let mut player = Player::playing(Setup { size: Size::new(24, 24), ..standard(Game::Swap, Mode::Classic) }, STILL);
    player.does("t").sees("more").press(&"down right ".repeat(23));
    let corner = player.app.unfinished().unwrap().board().unwrap().kind(crate::engine::Pos::new(23, 23));
    player.sees("▲").misses("▼").sees(&format!("[{corner}]"));
}

#[test]
fn escape_and_a_tiny_window_lose_nothing() {
    let mut player = Player::playing(chain_of_two(), STILL);
    player.does("1 esc esc esc").sees("Continue Drop").does("enter").resize(5, 3);
    player.does("1 r").resize(80, 24);
    assert_eq!(player.turns(), 1);
}

#[test]
fn the_coach_can_play_a_game_out() {
    let mut player = Player::playing(Setup { size: Size::new(3, 3), ..standard(Game::Slide, Mode::Classic) }, STILL);
    player.does("c");
    for _ in 0..80 {
        player.waits(200);
    }
    player.sees("Solved in").sees("assisted");
}

#[test]
fn a_dead_end_is_one_key_from_a_retry_and_stars_reach_the_map() {
    let mut player = Player::playing(puzzles::setup(Game::Drop, 1).unwrap(), STILL);
    player
        .does("4")
        .sees("Dead end")
        .waits(1000)
        .does("enter 3")
        .sees("Par is 1.")
        .waits(1000)
        .clicks("Puzzle map")
        .sees("★ 3 of 120")
        .sees("▶ 2 ◀");
}

#[test]
fn a_replay_steps_both_ways_and_can_be_taken_over() {
    let mut player = Player::playing(slide("1 2 3/4 5 6/0 7 8"), STILL);
    player
        .does("down up left left esc")
        .clicks("Scores")
        .does("right")
        .sees("4 moves in")
        .does("enter")
        .sees("move 0 of 4");
    player.waits(400).sees("move 1 of 4").does("right right left").waits(9000).sees("move 2 of 4");
    assert_eq!(player.does("e").turns(), 2);
    player.does("shift+left").sees("Solved in 4 moves!");
    assert_eq!(player.app.context.services.store.history().len(), 2);
}

#[test]
fn settings_and_the_menu_write_the_config_file() {
    let mut player = Player::at(Route::Home, "# mine\n");
    player
        .does("right b right")
        .clicks("Keep as default")
        .does("esc")
        .clicks("More")
        .clicks("Settings")
        .does("right")
        .sees("dark");
    let written = std::fs::read_to_string(player.folder.path().join("config.toml")).unwrap();
    assert!(
        ["# mine", "game = \"swap\"", "target = 30", "theme = \"dark\""].iter().all(|part| written.contains(part)),
        "{written}"
    );
    assert_ne!(player.frame()[(0, 0)].bg, ratatui::style::Color::Reset);
}

#[test]
fn a_broken_theme_is_passed_over_and_never_written() {
    let mut player = Player::at(Route::Home, "");
    let themes = player.folder.path().join("themes");
    let config = player.folder.path().join("config.toml");
    std::fs::create_dir(&themes).unwrap();
    std::fs::write(themes.join("broken.toml"), "accent = 3").unwrap();
    player.clicks("More").clicks("Settings").does("left").sees("broken.toml");
    assert!(std::fs::read_to_string(config).unwrap().contains("monochrome"));
}

#[test]
fn a_key_of_another_layout_gets_a_remark() {
    let mut on_azerty = Player::playing(chain_of_two(), STILL);
    on_azerty.does("x").misses("not bound");
    for key in "& é \" ' ( - è _ ç".split(' ') {
        on_azerty.does(key).sees(&format!("The key {key} is not bound"));
    }
    Player::playing(chain_of_two(), STILL).does("ы").sees("The key ы is not bound: add it under [keys]");
    assert_eq!(Player::playing(chain_of_two(), "[keys]\ndown = 'ы'").does("Ы").misses("not bound").turns(), 1);
}
