//! The home screen, and the screens for a board and a code.

use super::{Player, Route, STILL, Simulator, UserEvent};
use crate::engine::{Game, Mode, Seed};
use crate::games::{code, standard, variants};
use std::time::Duration;

impl Player {
    fn comes_back(&mut self, config: &str) -> &mut Self {
        self.does("q").app.context.store.flush();
        std::fs::write(self.folder.path().join("config.toml"), config).unwrap();
        self.simulator = Simulator::open(self.folder.path(), Route::Home).unwrap();
        self.waits(0)
    }
}

#[test]
fn every_mode_is_in_sight_and_one_click_away() {
    let mut player = Player::at(Route::Home, STILL);
    player.sees("Daily").sees("streak 0").sees("★ 0/120").sees("7 rows, 5 columns, 7 letters");
    for variant in variants::ALL {
        let mut player = Player::at(Route::Home, STILL);
        player.sees(&variant.name()).resize(120, 35);
        player.clicks(variant.tagline).sees(&format!("{} · {}", variant.game().title(), variant.name()));
    }
}

#[test]
fn the_previews_move_and_then_rest_until_midnight() {
    let mut player = Player::at(Route::Home, "");
    let first = player.text();
    for _ in 0..300 {
        player.waits(16);
    }
    assert_ne!(player.text(), first);
    assert_eq!(player.app.next_frame().map(|due| due > player.now + Duration::from_millis(500)), Some(true));

    let mut still = Player::at(Route::Home, STILL);
    assert_eq!(still.text(), still.waits(2000).text());
}

#[test]
fn the_last_choice_is_remembered_until_the_settings_say_otherwise() {
    let mut player = Player::at(Route::Home, STILL);
    player.does("right b right enter").sees("Swap · Classic · Hard");
    player.comes_back(STILL).sees("Hard: 7 rows, 7 columns, 7 numbers, target 30");
    player.comes_back("[swap]\nrows = 9").sees("Custom: 9 rows, 8 columns");
    player.comes_back("[menu]\ngame = 'slide'").sees("Normal: 4 rows, 4 columns");
}

#[test]
fn a_file_of_choices_that_cannot_be_used_is_passed_over() {
    let mut player = Player::at(Route::Home, STILL);
    player.does("b right esc").sees("Hard: 5 rows");
    let path = player.folder.path().join("data/choices-v1.json");
    let kept = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, format!("\u{feff}{kept}\r\n")).unwrap();
    player.comes_back(STILL).sees("Hard: 5 rows");
    for damaged in [&kept[..20], &kept.replace("\"rows\":5", "\"rows\":99"), ""] {
        std::fs::write(&path, damaged).unwrap();
        player.comes_back(STILL).sees("Normal: 7 rows");
    }
}

#[test]
fn a_code_can_be_typed_or_pasted() {
    let code = code::write(&standard(Game::Swap, Mode::Arcade).with_seed(Seed(23))).unwrap();
    assert!(code.contains('Q'), "the code must have the key that quits");
    let typed: String = code.to_lowercase().chars().flat_map(|symbol| [symbol, ' ']).collect();
    let mut player = Player::at(Route::Home, STILL);
    player.clicks("Friend's code").does(&typed).does("x enter").sees("is not a share code");
    player.does("backspace enter").sees("30 left").sees(&code);

    let mut player = Player::at(Route::Home, STILL);
    player.send(UserEvent::Paste(format!("Tilefall daily: 61 points. Code {code}\n")));
    player.does("enter").sees("30 left").sees(&code);
}

#[test]
fn a_narrow_screen_shows_one_card_and_reaches_the_others() {
    let mut player = Player::at(Route::Home, STILL);
    player.resize(40, 15);
    player.sees("Marathon").misses("Arcade").clicks("Swap ›").sees("Arcade").does("right").sees("SLIDE");
}
