//! The home screen, and the screens for a board and a code.

use super::{Player, Route, STILL, Simulator, UserEvent};
use crate::engine::{Game, Mode, Seed};
use crate::games::record::Header;
use crate::games::testing::arranged;
use crate::games::{code, standard, variants};
use std::time::Duration;

impl Player {
    fn comes_back(&mut self, config: &str) -> &mut Self {
        self.does("q").app.context.services.store.flush();
        std::fs::write(self.folder.path().join("config.toml"), config).unwrap();
        self.simulator = Simulator::open(self.folder.path(), Route::Home).unwrap();
        self.waits(0)
    }
}

#[test]
fn every_mode_is_within_two_clicks() {
    for variant in variants::ALL {
        let mut player = Player::at(Route::Home, STILL);
        player.misses("Relay").misses("★").resize(40, 15);
        for _ in variants::games().take_while(|&game| game != variant.game()) {
            player.clicks(" ›");
        }
        if variant.has_puzzles() {
            player.clicks("Puzzles").clicks(&format!(" {}   ", variant.game().title()));
        } else if player.find(&variant.name()).is_some() {
            player.clicks(&variant.name());
        } else {
            player.clicks("Variations").clicks(&variant.name());
        }
        player.resize(80, 24);
        player.sees(&format!("{} · {}", variant.game().title(), variant.name()));
    }
}

#[test]
fn a_group_opens_and_closes_by_key_and_a_variation_is_offered_again() {
    let mut player = Player::at(Route::Home, STILL);
    player.does("up left enter").sees("Saved games").does("esc").misses("Saved games");
    player.does("enter").clicks("Learn").misses("Saved games").sees("▶More");
    player.does("down left down enter down").sees("▶ Series").does("enter").sees("Board 1 of");
    player.comes_back(STILL).sees("▶ Series").does("enter").sees("Board 1 of");
}

#[test]
fn the_advice_is_taken_by_key_or_click_and_the_footer_follows_the_cursor() {
    for keys in ["t", "up up enter"] {
        Player::at(Route::Home, STILL).sees("Try lesson 1").does(keys).sees("A line");
    }
    let mut player = Player::at(Route::Home, STILL);
    player.sees("Normal board").does("up").sees("today's games").misses("Normal board");
    player.clicks("Try lesson 1").sees("A line");

    let mut player = Player::playing(arranged(Game::Slide, Mode::Classic, "1 2 3/4 5 6/7 0 8", ""), STILL);
    player.does("left").waits(1000).does("esc").clicks("Next: level 1").sees("First harvest");
}

#[test]
fn a_preview_moves_and_then_rests_until_midnight() {
    let mut player = Player::at(Route::Home, "");
    let first = player.text();
    assert_ne!(player.waits(700).text(), first);
    for _ in 0..20 {
        player.waits(700);
    }
    assert_eq!(player.text(), first);
    assert_eq!(player.app.next_frame().map(|due| due > player.now.instant + Duration::from_millis(700)), Some(true));

    let mut still = Player::at(Route::Home, STILL);
    assert_eq!(still.text(), still.waits(2000).text());
}

#[test]
fn the_last_choice_is_remembered_until_the_settings_say_otherwise() {
    let mut player = Player::at(Route::Home, STILL);
    player.does("right b right enter").sees("Swap · Classic · Hard");
    player.comes_back(STILL).sees("Hard board").sees("Race to the target");
    player.comes_back("[swap]\nrows = 9").sees("Custom board");
    player.comes_back("[menu]\ngame = 'slide'").sees("Put numbers in order");
}

#[test]
fn a_file_of_choices_that_cannot_be_used_is_passed_over() {
    let mut player = Player::at(Route::Home, STILL);
    player.does("b right esc").sees("Hard board");
    let path = player.folder.path().join("data/choices-v1.json");
    let kept = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, format!("\u{feff}{kept}\r\n")).unwrap();
    player.comes_back(STILL).sees("Hard board");
    for damaged in [&kept[..20], &kept.replace("\"rows\":5", "\"rows\":99"), ""] {
        std::fs::write(&path, damaged).unwrap();
        player.comes_back(STILL).sees("Normal board");
    }
}

#[test]
fn a_code_can_be_typed_or_pasted() {
    let code = code::write(&standard(Game::Swap, Mode::Arcade).with_seed(Seed(23))).unwrap();
    assert!(code.contains('Q'), "the code must have the key that quits");
    let typed: String = code.to_lowercase().chars().flat_map(|symbol| [symbol, ' ']).collect();
    let mut player = Player::at(Route::Home, STILL);
    player
        .clicks("More")
        .clicks("Friends")
        .clicks("Open what")
        .does(&typed)
        .does("x enter")
        .sees("is not a share code");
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

#[test]
fn a_paste_means_the_same_at_home_on_the_code_screen_and_in_slide() {
    let slide = || Route::Game(crate::session::Launch::Deal(standard(Game::Slide, Mode::Classic)));
    let starts: [&dyn Fn() -> Route; 3] = [&|| Route::Home, &|| Route::Code(String::new()), &slide];
    let record = crate::workshop::short_record(&standard(Game::Drop, Mode::Marathon), 1).unwrap();
    for start in starts {
        let mut player = Player::at(start(), STILL);
        let path = player.folder.path().join("friend.tilefall");
        std::fs::write(&path, &record).unwrap();
        player.send(UserEvent::Paste(format!("'{}' ", path.display())));
        player.waits(0).sees("Marathon").sees("Racing the ghost");

        for (text, seen) in [("D2 R U L", "moves:"), (&"9 ".repeat(1_100_000), "2 MB"), ("D757-3-216M", "Classic")] {
            let mut player = Player::at(start(), STILL);
            player.send(UserEvent::Paste(text.into()));
            player.sees(seen);
        }
    }
}

#[test]
fn a_pasted_replay_never_spends_the_daily() {
    let date = jiff::civil::date(2027, 1, 1);
    let setup = crate::games::Daily::Game(Game::Drop).setup(date);
    let header = Header { daily: Some(date), ..Header::new(setup, jiff::Timestamp::UNIX_EPOCH) };
    let mut player = Player::at(Route::Home, STILL);
    player.send(UserEvent::Paste(format!("{header}0 1\n")));
    player.sees("part of the daily of 2027-01-01");
    player.send(UserEvent::Paste(format!("{}0 1\n", Header::new(standard(Game::Drop, Mode::Classic), header.started))));
    player.sees("of 1");
}
