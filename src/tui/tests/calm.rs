//! The rules that keep the game screen calm, and the terminal's cursor on the selection.

use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Modifier;

use super::{Player, READABLE, Route, STILL, UserEvent};
use crate::engine::{Game, Mode, Seed};
use crate::games::standard;
use crate::games::testing::{arranged, every_mode};
use crate::tui::board::Scale;
use crate::tui::games::art;
use crate::tui::panes::Areas;

const SIZES: [(u16, u16); 4] = [(80, 24), (120, 35), (160, 45), (200, 55)];

fn one_move_from_solved(config: &str) -> Player {
    Player::playing(arranged(Game::Slide, Mode::Classic, "1 2 3/4 5 6/7 0 8", ""), config)
}

#[test]
fn every_mode_has_its_panes_and_each_control_once() {
    for setup in every_mode(Seed(1)) {
        let panes: &[&str] = match setup.game {
            Game::Drop => &["Next", "Score", "Turn", "Log"],
            Game::Swap => &["Score", "Turn", "Log"],
            Game::Slide => &["Moves", "Time", "Log"],
        };
        let mut player = Player::playing(setup, STILL);
        for (cols, rows) in SIZES {
            player.resize(cols, rows);
            for pane in panes {
                player.sees(&format!("╭ {pane} "));
            }
            let text = player.text().to_lowercase();
            for control in ["u undo", "r reset", "p pause", "? help", "esc menu"] {
                assert_eq!(text.matches(control).count(), 1, "{control} in\n{text}");
            }
        }
    }
}

#[test]
fn a_message_of_any_length_moves_and_covers_nothing() {
    let setup = standard(Game::Slide, Mode::Classic);
    for (cols, rows) in SIZES.into_iter().chain([(40, 15)]) {
        let mut player = Player::playing(setup.clone(), STILL);
        player.resize(cols, rows);
        let status = Areas::new(Rect::new(0, 0, cols, rows), art(&setup), setup.size, false).status;
        let before = player.frame().clone();
        for message in ["o", "v", "paste"] {
            match message {
                "paste" => player.send(UserEvent::Paste("no board ".repeat(40))),
                key => player.press(key),
            }
            let changes =
                before.diff(player.frame()).into_iter().map(|(x, y, _)| Position::new(x, y)).collect::<Vec<_>>();
            assert!(!changes.is_empty() && changes.iter().all(|&at| status.contains(at)), "{message} at {cols}×{rows}");
        }
    }
}

#[test]
fn a_short_notice_takes_the_row_for_messages() {
    let mut player = Player::playing(standard(Game::Drop, Mode::Classic), STILL);
    let title = player.find("Drop · Classic");
    player.send(UserEvent::Paste("hello".into()));
    assert_eq!(player.sees("Pasted text is ignored").find("Drop · Classic"), title);
}

#[test]
fn the_board_is_in_the_middle_of_a_wide_screen_and_keeps_its_size_in_a_race() {
    for setup in every_mode(Seed(1)).into_iter().filter(|setup| !setup.is_match()) {
        for (cols, rows) in SIZES {
            let screen = Rect::new(0, 0, cols, rows);
            let alone = Areas::new(screen, art(&setup), setup.size, false).board;
            let racing = Areas::for_race(screen, art(&setup), setup.size, false).board;
            let scale = |frame: Rect| Scale::fitting(art(&setup), setup.size, frame.inner(Margin::new(1, 1)), false);
            assert_eq!(scale(racing), scale(alone), "{} at {cols}×{rows}", setup.title());
            assert!(cols < 200 || alone.x.abs_diff(cols - alone.right()) <= 1, "{}", setup.title());
        }
    }
}

#[test]
fn the_mouse_reaches_what_the_footer_leaves_out() {
    let mut player = one_move_from_solved(READABLE);
    player.resize(40, 15);
    assert_eq!(player.does("right").clicks("Pause").clicks("Undo").turns(), 0);
    assert_eq!(player.clicks("Pause").clicks("Redo").turns(), 1);
    player.clicks("Pause").clicks("Menu").sees("Continue");
}

#[test]
fn the_end_card_has_one_way_to_play_again_and_the_rest_under_more() {
    let mut player = one_move_from_solved(STILL);
    player.does("left").waits(1000).sees("Play again").misses("Reset").misses("Race").clicks("More");
    player.sees("▶ Retry this deal").sees("Race the coach").sees("Save as a file").sees("Copy the scramble");
}

/// The text from the terminal's cursor to the end of its row.
fn at_cursor(player: &mut Player) -> String {
    let text = player.text();
    let cursor = player.app.cursor().unwrap();
    text.lines().nth(cursor.y.into()).unwrap().chars().skip(cursor.x.into()).collect()
}

#[test]
fn the_terminals_cursor_rests_on_the_selection() {
    let mut swap = Player::playing(arranged(Game::Swap, Mode::Classic, "421/116/235", ""), READABLE);
    assert!(at_cursor(swap.does("right right down")).starts_with("6]"));
    assert!(at_cursor(swap.does("t")).starts_with('6'), "a hint does not take it away");
    assert!(at_cursor(swap.does("p down")).starts_with("> Redo"));
    let mut drop = Player::playing(arranged(Game::Drop, Mode::Classic, "../..", "E"), READABLE);
    assert!(at_cursor(drop.does("right")).starts_with("E)"));
    assert!(at_cursor(one_move_from_solved(STILL).does("left").waits(1000)).starts_with("▶ Play again"));
    let calendar = Route::Daily { date: jiff::civil::date(2024, 2, 14), chosen: None };
    for route in [Route::Home, Route::Settings, Route::Learn(None), Route::Puzzles(Game::Drop), calendar] {
        assert!(at_cursor(Player::at(route, STILL).does("up")).starts_with('▶'));
    }
    assert!(at_cursor(Player::at(Route::Code(String::new()), STILL).does("d 7")).starts_with('_'));
}

#[test]
fn small_tiles_are_plain_rectangles() {
    let mut player = Player::playing(standard(Game::Swap, Mode::Classic), STILL);
    let label = player.does("down down down").waits(0).app.cursor().unwrap();
    let frame = player.frame();
    // Each tile to the right of the cursor's is the same from its first column to its last, but for its label.
    for left in (1..8).map(|nth| label.x - 2 + 6 * nth) {
        for y in label.y - 1..=label.y + 1 {
            assert!([1, 3, 4].iter().all(|col| frame[(left + col, y)] == frame[(left, y)]), "at {left},{y}");
        }
    }
}

#[test]
fn a_stack_of_the_smallest_tiles_is_ruled() {
    let mut player = Player::playing(standard(Game::Drop, Mode::Classic), STILL);
    player.resize(40, 15);
    let landing = player.does("1").app.cursor().unwrap();
    let frame = player.frame();
    for x in landing.x - 1..=landing.x + 1 {
        assert!(frame[(x, landing.y + 1)].modifier.contains(Modifier::UNDERLINED));
    }
}
