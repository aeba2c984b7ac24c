//! Whole screens: their snapshots, and that they survive every size.

use insta::assert_snapshot;

use super::{Player, Route, STILL};
use crate::engine::{Game, Mode, Opponent, Seed, Setup, SetupKind, Size};
use crate::games::swap::journey::levels;
use crate::games::testing::{arranged, every_mode};
use crate::games::{puzzles, standard, variants};

fn dealt(game: Game, mode: Mode) -> Player {
    Player::playing(standard(game, mode).with_seed(Seed(3)), STILL)
}

fn calendar(year: i16, month: i8, day: i8) -> Route {
    Route::Daily { date: jiff::civil::date(year, month, day), chosen: None }
}

fn detour() -> Player {
    let mut player = Player::playing(arranged(Game::Slide, Mode::Classic, "1 2 3/4 0 6/7 5 8", ""), STILL);
    player.does("right left").waits(2000).does("up left");
    player
}

/// The text without the lines that name a scratch folder.
fn timeless(player: &mut Player) -> String {
    player.text().lines().filter(|line| !line.contains("config.toml")).map(|line| line.to_owned() + "\n").collect()
}

#[test]
fn snapshots() {
    assert_snapshot!("home", timeless(&mut Player::at(Route::Home, STILL)));
    assert_snapshot!("drop", dealt(Game::Drop, Mode::Classic).does("1 2 3 1 2 4 right").text());
    assert_snapshot!("marathon", dealt(Game::Drop, Mode::Marathon).does("1 2 t").text());
    assert_snapshot!("swap", dealt(Game::Swap, Mode::Classic).does("right down enter").text());
    assert_snapshot!("arcade", dealt(Game::Swap, Mode::Arcade).does("t").text());
    assert_snapshot!("slide", dealt(Game::Slide, Mode::Classic).does("left down shift+right").waits(65_000).text());
    assert_snapshot!("pause", dealt(Game::Slide, Mode::Classic).does("left p").text());
    assert_snapshot!("end", detour().text());
    assert_snapshot!("review", detour().does("v").text());
    assert_snapshot!("replay", detour().does("v enter right").text());
    assert_snapshot!("puzzle", Player::playing(puzzles::setup(Game::Drop, 20).unwrap(), STILL).text());
    assert_snapshot!("puzzle_map", Player::at(Route::Puzzles(Game::Swap), STILL).does("down right").text());
    assert_snapshot!("level_map", Player::at(Route::Levels { chosen: Some(24), seed: None }, STILL).text());
    assert_snapshot!("level", Player::playing(levels::setup(60, Seed(3)).unwrap(), "[display]\nascii = true").text());
    assert_snapshot!("daily", Player::at(calendar(2024, 2, 14), STILL).text());
    assert_snapshot!("help", timeless(dealt(Game::Swap, Mode::Arcade).does("?")));
    assert_snapshot!("settings", timeless(Player::at(Route::Settings, STILL).does("down")));
    let large = Setup { size: Size::new(24, 24), seed: Seed(3), ..standard(Game::Slide, Mode::Classic) };
    assert_snapshot!("scrolled", Player::playing(large, STILL).text());
    let mut small = Player::playing(standard(Game::Drop, Mode::Classic), "[display]\nspeed = 'off'\nascii = true");
    small.resize(40, 15);
    assert_snapshot!("small_ascii", small.does("1 1 2").text());
}

pub fn every_screen(config: &str) -> Vec<Player> {
    let mut players = Vec::new();
    let mut visit = |route, keys: &str, landmark: &str| {
        let mut player = Player::at(route, config);
        player.does(keys).sees(landmark);
        players.push(player);
    };
    let game = |setup| Route::Game(crate::session::Launch::Deal(setup));
    let short = || game(arranged(Game::Slide, Mode::Classic, "1 2 3/4 5 6/7 0 8", ""));
    let largest = variants::games().map(|game| Setup { size: Size::new(24, 24), ..standard(game, Mode::Classic) });
    for setup in every_mode(Seed(1)).into_iter().chain(largest) {
        visit(game(setup), "left down enter", "Undo");
    }
    visit(Route::Home, "", "Marathon");
    visit(Route::Home, "left down enter", "Blind");
    visit(Route::Home, "b", "Keep as default");
    visit(Route::Code(String::new()), "p 1 t 1 r 9", "Puzzle 1");
    visit(Route::Settings, "", "ASCII only");
    visit(Route::Home, "?", "Keys");
    visit(short(), "p", "Paused");
    visit(short(), "left tab", "Well played");
    visit(short(), "right left left v", "[Story]");
    visit(short(), "right left left v enter", "move 0 of 3");
    visit(short(), "right left left esc up left left enter", "Overview");
    visit(short(), "right left left esc up left left enter right", "Recent games");
    visit(short(), "down esc down left enter down enter", "Started");
    visit(game(arranged(Game::Drop, Mode::Classic, ".BB./BAA.", "A")), "4", "Log");
    visit(short(), "right left left v v", "Stages");
    visit(game(arranged(Game::Drop, Mode::Marathon, "A../B../C../D..", "ABC")), "1 v v", "Luck");
    visit(Route::Ladder(variants::find(Game::Drop, Mode::Versus)), "", "Tortoise");
    visit(short(), "left g", "Racing the ghost");
    visit(Route::Learn(Some(Game::Slide)), "enter t", "here");
    visit(game(arranged(Game::Slide, Mode::Blind, "1 2 3/4 5 6/7 0 8", "")), "left enter v v", "Stages");
    visit(
        game(Setup { kind: SetupKind::Match(Opponent::Human), ..arranged(Game::Drop, Mode::Versus, "../..", "ABCD") }),
        "1 1 1 1 2 2 2",
        "Player 2",
    );
    visit(Route::Practice, "", "nothing to practise");
    visit(Route::Learn(Some(Game::Swap)), "enter t", "Hint:");
    visit(Route::Learn(None), "enter 1 tab", "Not this way");
    visit(Route::Levels { chosen: Some(60), seed: None }, "", "of 180");
    visit(Route::Puzzles(Game::Drop), "", "of 120");
    visit(calendar(2024, 9, 30), "", "30 September");
    players.extend(super::friends::every_friends_screen(config));
    players
}

#[test]
fn every_screen_survives_every_size() {
    for mut player in every_screen("") {
        player.wait(std::time::Duration::from_millis(300));
        let small = (1..=82).step_by(3).flat_map(|cols| [1, 9, 10, 11, 12, 13, 15, 19, 23].map(|rows| (cols, rows)));
        for (cols, rows) in
            small.chain([(24, 10), (1, 200), (500, 1), (500, 10), (24, 200), (110, 30), (200, 60), (500, 200)])
        {
            player.resize(cols, rows);
            let text = player.text();
            assert!(
                cols < 9 || text.replace('\n', " ").contains("too small") == (cols < 24 || rows < 10),
                "{cols}×{rows}\n{text}"
            );
        }
    }
}

#[test]
fn ascii_means_ascii_on_every_screen() {
    // A symbol that has no stand-in becomes a question mark.
    let has_stray_question_mark = |line: &str| {
        line.matches('?').count()
            > line.to_lowercase().matches("help").count()
                + line.matches("this?").count()
                + line.matches("here?").count()
    };
    for mut player in every_screen("[display]\nascii = true") {
        let text = player.text();
        assert!(text.is_ascii() && !text.lines().any(has_stray_question_mark), "{text}");
    }
}
