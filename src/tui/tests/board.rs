//! What the board tells the player, and how a big moment plays out.

use super::{Player, STILL, UserEvent};
use crate::engine::{Game, Mode, Setup};
use crate::games::standard;
use crate::games::testing::arranged;
use ratatui::layout::Position;
use ratatui::style::Modifier;
use std::collections::BTreeSet;

const FRAME_MILLIS: u64 = 16;

fn chain_of_three() -> Setup {
    arranged(Game::Drop, Mode::Marathon, "...../...../...../...../..CD./.CBB./CBAA.", "A")
}

/// The first figure under the titles of the Score and Turn panes.
fn shown_score(player: &mut Player) -> u64 {
    let title = player.find("Score").unwrap();
    let text = player.text();
    let row: String = text.lines().nth(usize::from(title.y) + 1).unwrap().chars().skip(title.x.into()).collect();
    row.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
fn the_tile_in_hand_follows_the_mouse_at_every_size() {
    for (cols, rows) in [(40, 15), (80, 24), (200, 55)] {
        let mut player = Player::playing(standard(Game::Drop, Mode::Classic), STILL);
        player.resize(cols, rows);
        let first = player.find("▼1▼").unwrap();
        let pitch = player.does("right").find("▼2▼").unwrap().x - first.x;
        let third = Position::new(first.x + 1 + 2 * pitch, first.y);
        let above = Position::new(third.x, third.y - 1);
        let empty = player.frame()[above].clone();
        player.send(UserEvent::Hover(third));
        assert_ne!(player.sees("▼3▼").frame()[above], empty, "{cols}×{rows}");
        assert_eq!(player.turns(), 0);
    }
}

#[test]
fn a_letter_of_drop_is_drawn_in_pixels_once_its_tile_has_four_rows() {
    let mut player =
        Player::playing(arranged(Game::Drop, Mode::Marathon, &format!("{}.D....", "....../".repeat(7)), "ABC"), STILL);
    player.sees(" D ").resize(160, 45);
    let text = player.sees("▼1▼").text();
    assert!(!text.contains(" D "), "{text}");
}

#[test]
fn a_medal_that_is_not_earned_has_no_face_with_or_without_colour() {
    for config in [STILL.into(), format!("{STILL}theme = 'monochrome'")] {
        let mut player = Player::playing(standard(Game::Drop, Mode::Marathon), &config);
        let gold = player.does("1 1 1 1 1 1 1 1 1").waits(1000).find("Gold").unwrap();
        let frame = player.frame();
        assert_eq!(frame[gold].bg, frame[Position::new(0, 0)].bg);
        assert!(!frame[gold].modifier.contains(Modifier::REVERSED));
    }
}

#[test]
fn a_full_column_is_marked_wherever_the_cursor_is() {
    let full = "A../B../A../B..";
    Player::playing(arranged(Game::Drop, Mode::Classic, full, ""), STILL).does("right").sees("✗1✗");
    Player::playing(arranged(Game::Drop, Mode::Marathon, full, ""), STILL).does("right").sees("✗1!");
}

#[test]
fn the_call_out_grows_with_the_chain_and_the_score_counts_up() {
    let mut player = Player::playing(chain_of_three(), "");
    player.does("5");
    let mut scores = Vec::new();
    let mut words = Vec::new();
    for _ in 0..300 {
        scores.push(shown_score(player.waits(FRAME_MILLIS)));
        words.extend(["NICE chain ×2", "GREAT chain ×3"].into_iter().filter(|word| player.find(word).is_some()));
    }
    words.dedup();
    assert_eq!(words, ["NICE chain ×2", "GREAT chain ×3"]);
    let distinct: BTreeSet<_> = scores.iter().collect();
    assert!(scores.is_sorted() && distinct.len() > 20, "{scores:?}");
    assert!(scores.last() == Some(&140) && !player.is_moving());
}

#[test]
fn with_motion_off_a_big_moment_is_one_still_frame() {
    let mut player = Player::playing(chain_of_three(), STILL);
    let frame = player.does("5").frame().clone();
    assert!(shown_score(&mut player) == 140 && !player.is_moving());
    assert_eq!(*player.waits(5000).frame(), frame);
}

#[test]
fn however_fast_lines_are_made_they_flash_at_most_three_times_a_second() {
    let one_letter = Setup { types: 1, ..standard(Game::Drop, Mode::Classic) };
    let mut player = Player::playing(one_letter, "[display]\nspeed = 'fast'");
    let glare = player.app.context.theme.glare.face;
    let mut flashes = 0;
    let mut was_lit = false;
    for frame in 0..3000 / FRAME_MILLIS {
        if frame % 12 == 0 {
            player.press("1 1 1");
        }
        let cells = &player.waits(FRAME_MILLIS).frame().content;
        let is_lit = cells.iter().any(|cell| cell.symbol() == "*" && cell.bg == glare);
        flashes += u32::from(is_lit && !was_lit);
        was_lit = is_lit;
    }
    assert!((1..=9).contains(&flashes), "{flashes} in three seconds");
}
