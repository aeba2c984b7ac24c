//! Plays the real game without a terminal, and saves the README's pictures in `docs/pictures`.

use super::svg;
use std::error::Error;
use std::path::Path;
use std::time::Duration;
use tilefall::workshop::{Game, Mode, Opponent, Seed, Setup, SetupKind, Simulator, Size, standard};

const FRAME: Duration = Duration::from_millis(50);

fn open(setup: Option<Setup>) -> Result<(Simulator, tempfile::TempDir), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("config.toml"), "[display]\ntheme = 'dark'")?;
    Ok((Simulator::new(folder.path(), setup)?, folder))
}

fn save(name: &str, frames: &[ratatui::buffer::Buffer]) -> std::io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/pictures");
    std::fs::create_dir_all(&folder)?;
    std::fs::write(folder.join(format!("{name}.svg")), svg::film(frames, FRAME))
}

/// Lets the coach play until `is_done` sees what it wants on the screen.
fn watch(game: &mut Simulator, is_done: impl Fn(&str) -> bool) {
    game.press("c");
    while !is_done(&game.text()) {
        game.wait(Duration::from_millis(100));
        game.settle();
    }
}

fn cascade() -> Result<(), Box<dyn Error>> {
    let board = Some("...../...../...../...E./..CD./.CBB./CBAA.".into());
    let tiles = Some("GAE".into());
    let setup = Setup { board, tiles, ..standard(Game::Drop, Mode::Classic) };
    let (mut game, _folder) = open(Some(setup))?;
    let mut frames = Vec::new();
    for (key, count) in [("", 12), ("down", 14), ("right", 4), ("right", 4), ("right", 4), ("right", 12), ("down", 90)]
    {
        game.press(key);
        for _ in 0..count {
            frames.push(game.frame().clone());
            game.wait(FRAME);
        }
    }
    Ok(save("cascade", &frames)?)
}

fn home() -> Result<(), Box<dyn Error>> {
    let (mut home, _folder) = open(None)?;
    home.settle();
    let mut frames = Vec::new();
    for _ in 0..100 {
        frames.push(home.frame().clone());
        home.wait(FRAME);
    }
    Ok(save("home", &frames)?)
}

fn versus() -> Result<(), Box<dyn Error>> {
    let versus = Setup { kind: SetupKind::Match(Opponent::Heron), ..standard(Game::Drop, Mode::Versus) };
    let (mut versus, _folder) = open(Some(versus.with_seed(Seed(4))))?;
    watch(&mut versus, |screen| screen.matches('○').count() >= 3 && screen.contains('#'));
    versus.press("c");
    versus.wait(Duration::from_millis(600));
    Ok(save("versus", &[versus.frame().clone()])?)
}

fn method() -> Result<(), Box<dyn Error>> {
    let board = Some("1 2 7 3/5 6 8 11/9 4 0 12/13 10 14 15".into());
    let (mut method, _folder) = open(Some(Setup { board, ..standard(Game::Slide, Mode::Classic) }))?;
    method.press("m t");
    method.settle();
    Ok(save("method", &[method.frame().clone()])?)
}

fn won() -> Result<(), Box<dyn Error>> {
    let easy = Setup { size: Size::new(3, 3), ..standard(Game::Slide, Mode::Classic) };
    let (mut won, _folder) = open(Some(easy.with_seed(Seed(3))))?;
    for key in "left down right up left left up right down left down right up right down left up left up".split(' ') {
        won.wait(Duration::from_millis(700));
        won.press(key);
    }
    for _ in 0..2 {
        won.wait(Duration::from_secs(5));
        won.settle();
    }
    Ok(save("won", &[won.frame().clone()])?)
}

fn arcade() -> Result<(), Box<dyn Error>> {
    let (mut arcade, _folder) = open(Some(standard(Game::Swap, Mode::Arcade).with_seed(Seed(5))))?;
    watch(&mut arcade, |screen| screen.matches(['(', '@']).count() >= 2 && screen.contains(" 9. "));
    arcade.press("c t");
    arcade.wait(Duration::from_secs(5));
    arcade.settle();
    Ok(save("arcade", &[arcade.frame().clone()])?)
}

fn review() -> Result<(), Box<dyn Error>> {
    let (mut marathon, _folder) = open(Some(standard(Game::Drop, Mode::Marathon).with_seed(Seed(7))))?;
    watch(&mut marathon, |screen| screen.contains(" 60. "));
    marathon.press("c");
    for column in "1 2 3 4 5 6".split(' ').cycle().take(60) {
        marathon.press(column);
    }
    marathon.wait(Duration::from_secs(5));
    marathon.press("v");
    marathon.resize(132, 40);
    marathon.settle();
    Ok(save("review", &[marathon.frame().clone()])?)
}

pub fn run() -> Result<(), Box<dyn Error>> {
    cascade()?;
    home()?;
    versus()?;
    method()?;
    won()?;
    arcade()?;
    review()
}
