//! Slide for the beginner and for the speed-solver, on the full screen.

use super::{Player, READABLE, STILL};
use crate::coach::{Coach, JobHandle, method_hint};
use crate::engine::text::{Precision, stopwatch};
use crate::engine::{Game, Mode, Pos, Rules, Seed, Setup, SetupKind, Size, Status};
use crate::games::slide::{Push, SlideGame};
use crate::games::testing::arranged;
use crate::games::{GameState, standard};
use crate::route::Route;
use crate::tui::input::UserEvent;

const HOVER: &str = "[display]\nascii = true\n[slide]\nhover = true";

fn on(mode: Mode, board: &str, config: &str) -> Player {
    Player::playing(arranged(Game::Slide, mode, board, ""), config)
}

/// Solves the board on the screen, with so many milliseconds between the moves.
fn solve(player: &mut Player, pace: u64) {
    let mut game = SlideGame::at(player.app.unfinished().unwrap().board().unwrap().clone());
    let coach = Coach::new(None);
    while game.status() == Status::Playing {
        let push = coach.own_move(&GameState::Slide(game.clone()), &JobHandle::default()).unwrap();
        let push: Push = push.try_into().unwrap();
        game = game.after(push).unwrap().0;
        player.wait(std::time::Duration::from_millis(pace));
        player.press(push.direction.name());
    }
    player.waits(0).waits(0);
}

#[test]
fn the_first_hint_offers_the_method_and_a_key_switches_to_it() {
    let mut player = on(Mode::Classic, "1 3 2/4 5 6/8 7 0", READABLE);
    player
        .does("t")
        .sees("from the goal.")
        .clicks("t more")
        .sees("New to this?")
        .does("m")
        .sees("3 is trapped")
        .sees("3 here")
        .misses("New to");
    assert!(std::fs::read_to_string(player.folder.path().join("config.toml")).unwrap().contains("hints = \"method\""));
    player.does("n").sees("Moving one tile").does("enter").sees("Now bring").sees("1 here");
}

#[test]
fn a_small_screen_shows_the_idea_of_a_lesson_before_its_board() {
    let mut player = Player::at(Route::Learn(Some(Game::Slide)), READABLE);
    player.resize(40, 15);
    player.does("enter").sees("Steer the gap").misses("Now bring").does("enter").sees("Now bring 1");
}

#[test]
fn tiles_follow_the_pointer_through_a_jump_and_not_while_ctrl_is_held() {
    let mut player = on(Mode::Classic, "8 6 7/2 5 4/3 1 0", HOVER);
    let [eight, seven, five, four, one] = ["  8  ", "  7  ", "  5  ", "  4  ", "  1  "].map(|label| {
        let at = player.find(label).unwrap();
        ratatui::layout::Position::new(at.x + 2, at.y)
    });
    let mut gap_after = |event| {
        player.send(event);
        player.frame();
        (crate::games::slide::gap(player.app.unfinished().unwrap().board().unwrap()), player.turns())
    };
    assert_eq!(gap_after(UserEvent::Hover(eight)), (Pos::new(2, 2), 0), "it is not in line with the gap");
    assert_eq!(gap_after(UserEvent::Hover(seven)), (Pos::new(0, 2), 2));
    assert_eq!(gap_after(UserEvent::Hover(one)), (Pos::new(2, 1), 5));
    assert_eq!(gap_after(UserEvent::Pass(five)), (Pos::new(2, 1), 5));
    assert_eq!(gap_after(UserEvent::Hover(four)), (Pos::new(2, 1), 5));
}

#[test]
fn a_session_has_exact_times_splits_and_averages_and_space_deals_at_once() {
    let setup = Setup { size: Size::new(3, 3), seed: Seed(1), ..standard(Game::Slide, Mode::Classic) };
    let mut player = Player::playing(setup, READABLE);
    for nth in 0..5 {
        assert_eq!(player.sees("Log").misses("ao5").find("Pace").is_some(), nth > 0);
        solve(&mut player, 101 + nth);
        player.sees(" moves/s").sees("Session").does("space");
        assert_eq!(player.turns(), 0);
    }
    let history = player.app.context.services.store.history();
    let mut millis: Vec<u128> = history.iter().map(|game| game.time().as_millis()).collect();
    millis.sort_unstable();
    player.sees(&format!("best 0:0{}.{:03}", millis[0] / 1000, millis[0] % 1000));
    let shown = |millis: u128| format!("{}.{:03}", millis / 1000, millis % 1000);
    player.sees(&format!("ao5   {}", shown(millis[1..4].iter().sum::<u128>() / 3))).misses("ao12");
    for &time in &millis {
        player.sees(&format!(" {} ", shown(time)));
    }
    player.does("left right").waits(9050).sees("0:09.0").sees("Last 2x3").sees("s |");
}

#[test]
fn a_dozen_times_the_averages_and_the_pace_fit_the_usual_terminal() {
    let setup = Setup { size: Size::new(3, 3), seed: Seed(1), ..standard(Game::Slide, Mode::Classic) };
    let mut player = Player::playing(setup, STILL);
    for nth in 0..13 {
        solve(&mut player, 3001 + nth);
        player.sees("Session").sees("Moves").sees("Log").does("space");
    }
    for game in &player.app.context.services.store.history()[1..] {
        let time = stopwatch(game.time(), Precision::Millis);
        player.sees(time.trim_start_matches(['0', ':']));
    }
    player.sees("ao5 ").sees("ao12 ").misses("ao50").sees("Pace").sees("Moves").sees("Time").sees("Log");
}

#[test]
fn a_failed_blind_solve_is_a_dnf_in_the_session() {
    let mut player = Player::playing(standard(Game::Slide, Mode::Blind), STILL);
    player
        .misses("Session")
        .does("left up right down enter")
        .waits(1000)
        .waits(0)
        .does("r")
        .sees("Session")
        .sees("DNF");
}

#[test]
fn a_series_runs_on_one_clock_and_is_reviewed_board_by_board() {
    let setup =
        Setup { size: Size::new(3, 3), kind: SetupKind::Series { boards: 2 }, ..standard(Game::Slide, Mode::Series) };
    let mut player = Player::playing(setup.clone(), STILL);
    solve(player.sees("Board 1 of 2"), 100);
    solve(player.sees("Board 2 of 2"), 100);
    player.sees("Solved in").does("v").sees("Board 2").does("v").sees("Stages").sees("Best found");
    let result = &player.app.context.services.store.history()[0];
    assert_eq!(result.time().as_millis(), 100 * u128::from(result.turns - 1));
}

#[test]
fn a_relay_changes_its_size_on_screen_and_in_a_race_whose_other_board_is_hidden_until_the_end() {
    let setup = Setup { size: Size::new(4, 4), ..standard(Game::Slide, Mode::Relay) };
    let mut player = Player::playing(setup, STILL);
    player.resize(120, 35);
    solve_by_method(player.sees("Board 1 of 2"));
    assert_eq!(player.app.unfinished().unwrap().board().unwrap().size(), Size::new(3, 3));
    solve_by_method(player.sees("Board 2 of 2"));
    player.sees("Solved in").waits(1000).does("g").sees("Racing the ghost").misses("The ghost");
    solve_by_method(&mut player);
    solve_by_method(player.sees("Board 2 of 2").misses("The ghost"));
    player.sees("The ghost").sees("The race is a draw.");
}

/// Solves the board on the screen without the solver's tables, a move every tenth of a second.
fn solve_by_method(player: &mut Player) {
    let mut state = GameState::Slide(SlideGame::at(player.app.unfinished().unwrap().board().unwrap().clone()));
    while let Some(hint) = method_hint(&state) {
        state = state.after(hint.choice).unwrap().0;
        player.wait(std::time::Duration::from_millis(100));
        player.press(Push::try_from(hint.choice).unwrap().direction.name());
    }
    player.waits(0).waits(0);
}

#[test]
fn blind_boards_look_the_same_whatever_they_hold_until_they_are_declared() {
    let mut right = on(Mode::Blind, "1 2 3/4 5 6/7 0 8", "");
    let mut wrong = on(Mode::Blind, "2 3 1/4 5 6/7 0 8", "");
    for keys in ["left", "t", "c", "o", "p", "enter", "esc", "enter"] {
        assert_eq!(right.does(keys).waits(500).text(), wrong.does(keys).waits(500).text(), "after {keys}");
        assert_eq!(right.frame(), wrong.frame());
    }
    assert_eq!(right.app.take_copied_text(), None);
    right.clicks("Done").sees("Solved in 1 move!");
    wrong.does("enter").sees("Not solved: 3 tiles out of place.");
}

#[test]
fn a_scramble_is_pasted_and_copied_with_its_solution() {
    let mut player = Player::at(Route::Home, STILL);
    player.send(UserEvent::Paste("1 2 3/4 5 6/7 0 8".into()));
    player.send(UserEvent::Paste("1 2 3/4 5 6/8 7 0".into()));
    player.sees("unsolvable").send(UserEvent::Paste("0 1 3/4 2 5/7 8 6\r\nLULU\r\n".into()));
    player.does("left up left up");
    assert_eq!(player.does("o").app.take_copied_text().unwrap(), "0 1 3/4 2 5/7 8 6");
    assert_eq!(player.does("o").app.take_copied_text().unwrap(), "LULU");
    player.sees("Moves copied if the terminal allows; printed on exit.").does("o").sees("o again: your moves.");
    let now = player.now;
    assert_eq!(player.app.close(now).0, ["0 1 3/4 2 5/7 8 6", "LULU"]);
}

#[test]
fn a_replay_keeps_the_real_pace_until_it_is_switched() {
    let mut player = on(Mode::Classic, "1 2 3/4 5 6/0 7 8", READABLE);
    player.does("down").waits(2000).does("up").waits(3000).does("shift+left v enter enter");
    player.waits(1950).sees("move 1 of 3").sees("0:01.9").waits(200).sees("move 2 of 3");
    player.does("m").waits(400).sees("Solved in");
}

#[test]
fn the_colours_can_go_by_rows_or_columns() {
    let colours = |scheme: &str| {
        let mut player = on(Mode::Classic, "1 2 3/4 5 6/7 0 8", &format!("{READABLE}[slide]\ncolours = '{scheme}'"));
        [" 2 ", " 4 ", " 5 "].map(|label| {
            let at = player.find(&format!(" {label} ")).unwrap();
            player.frame()[at].bg
        })
    };
    let [two, four, five] = colours("fringe");
    let by_rows = colours("rows");
    let by_columns = colours("columns");
    assert!(two != four && four != five && two != five);
    assert!(by_rows[1] == by_rows[2] && by_columns[0] == by_columns[2] && by_rows != by_columns);
}
