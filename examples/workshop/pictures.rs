//! Plays the real game without a terminal, and saves the README's pictures in `docs/pictures`.

use super::svg;
use jiff::ToSpan;
use ratatui::buffer::Buffer;
use std::error::Error;
use std::path::Path;
use std::time::Duration;
use tilefall::workshop::{Game, Mode, Now, Opponent, Seed, Setup, SetupKind, Simulator, day_tokens, standard};

fn open(setup: Setup) -> Result<(Simulator, tempfile::TempDir), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("config.toml"), "[display]\ntheme = 'dark'")?;
    Ok((Simulator::new(folder.path(), Some(setup))?, folder))
}

pub fn save_film(name: &str, frames: &[Buffer], frame_time: Duration) -> std::io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/pictures");
    std::fs::create_dir_all(&folder)?;
    std::fs::write(folder.join(format!("{name}.svg")), svg::film(frames, frame_time))
}

fn save(name: &str, game: &mut Simulator) -> std::io::Result<()> {
    save_film(name, &[game.frame().clone()], Duration::ZERO)
}

/// Lets the coach play until `is_done` sees what it wants on the screen.
fn watch(game: &mut Simulator, is_done: impl Fn(&str) -> bool) {
    game.press("c");
    while !is_done(&game.text()) {
        game.wait(Duration::from_millis(100));
        game.settle();
    }
}

fn versus() -> Result<(), Box<dyn Error>> {
    let versus = Setup { kind: SetupKind::Match(Opponent::Heron), ..standard(Game::Drop, Mode::Versus) };
    let (mut versus, _folder) = open(versus.with_seed(Seed(4)))?;
    watch(&mut versus, |screen| screen.matches('○').count() >= 3 && screen.contains('#'));
    // Stepping back and forth takes the coach's marks off the board.
    versus.press("c u y right");
    for _ in 0..3 {
        versus.wait(Duration::from_secs(2));
        versus.settle();
    }
    Ok(save("versus", &mut versus)?)
}

fn method() -> Result<(), Box<dyn Error>> {
    let board = Some("1 2 7 3/5 6 8 11/9 4 0 12/13 10 14 15".into());
    let (mut method, _folder) = open(Setup { board, ..standard(Game::Slide, Mode::Classic) })?;
    method.press("m t");
    method.settle();
    Ok(save("method", &mut method)?)
}

fn arcade() -> Result<(), Box<dyn Error>> {
    let (mut arcade, _folder) = open(standard(Game::Swap, Mode::Arcade).with_seed(Seed(5)))?;
    watch(&mut arcade, |screen| screen.matches(['(', '@']).count() >= 2 && screen.contains(" 9. "));
    arcade.press("c t");
    arcade.wait(Duration::from_secs(5));
    arcade.settle();
    Ok(save("arcade", &mut arcade)?)
}

fn review() -> Result<(), Box<dyn Error>> {
    let (mut marathon, _folder) = open(standard(Game::Drop, Mode::Marathon).with_seed(Seed(7)))?;
    watch(&mut marathon, |screen| screen.contains(" 90. "));
    marathon.press("c");
    for column in "1 2 3 4 5 6".split(' ').cycle().take(60) {
        marathon.press(column);
    }
    marathon.wait(Duration::from_secs(5));
    marathon.press("v");
    marathon.settle();
    Ok(save("review", &mut marathon)?)
}

fn table() -> Result<(), Box<dyn Error>> {
    let (mut game, _folder) = open(standard(Game::Drop, Mode::Classic))?;
    let names = ["Ada", "Ben", "Cleo", "Dev"].map(String::from);
    let today = Now::simulated().today();
    let days = today.series(-1.day()).take(10).filter_map(|date| day_tokens(date, &names));
    game.paste(&days.flatten().collect::<Vec<_>>().join("\n"));
    game.settle();
    game.press("right enter");
    for column in "1 2 3 4 5 6".split(' ').cycle().take(100) {
        game.press(column);
    }
    game.wait(Duration::from_secs(5));
    game.settle();
    game.press("esc");
    game.paste(&day_tokens(today, &names).unwrap_or_default().join("\n"));
    game.settle();
    game.press("right left");
    Ok(save("table", &mut game)?)
}

pub fn run() -> Result<(), Box<dyn Error>> {
    table()?;
    versus()?;
    method()?;
    arcade()?;
    review()
}
