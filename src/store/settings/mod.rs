//! `config.toml`: what can be set, and how the file is found, read and written.

mod document;
mod keys;
mod locate;
mod read;
mod schema;
#[cfg(test)]
mod tests;
mod theme_file;
mod write;

pub use keys::{Action, Key, KeyName, Keymap};
pub use locate::{ConfigFile, Source};
pub use read::parse;
pub use schema::{SETTINGS, Setting, cycle};
pub use theme_file::{Rgb, ThemeFile};
pub use write::{create, render, save};

use crate::engine::{FullColumn, Game, Mode, Setup};
use crate::games::standard;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speed {
    Off,
    Fast,
    Normal,
    Slow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cascade {
    Auto,
    Step,
}

/// What an arrow key moves in Slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrows {
    Tile,
    Gap,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub theme: String,
    pub speed: Speed,
    pub cascade: Cascade,
    pub mouse: bool,
    pub ascii: bool,
    /// The classic board of each game, in the order of [`Game::ALL`].
    classic: [Setup; 3],
    pub arrows: Arrows,
    /// What the menu offers first.
    pub first_game: Game,
    pub first_mode: Mode,
    pub keys: Keymap,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: "auto".into(),
            speed: Speed::Normal,
            cascade: Cascade::Auto,
            mouse: true,
            ascii: false,
            classic: Game::ALL.map(|game| standard(game, Mode::Classic)),
            arrows: Arrows::Tile,
            first_game: Game::Drop,
            first_mode: Mode::Classic,
            keys: Keymap::default(),
        }
    }
}

impl Settings {
    /// The configured game. The other modes are tuned for boards of their own.
    pub fn setup(&self, game: Game, mode: Mode) -> Setup {
        let classic = &self.classic[game as usize];
        if mode == Mode::Classic {
            classic.clone()
        } else {
            Setup { full_column: classic.full_column, ..standard(game, mode) }
        }
    }

    /// Makes a menu choice the default.
    pub fn prefer(&mut self, setup: &Setup) {
        (self.first_game, self.first_mode) = (setup.game, setup.mode);
        if setup.mode == Mode::Classic {
            self.classic[setup.game as usize] = setup.clone();
        }
    }

    fn full_column(&mut self) -> &mut FullColumn {
        &mut self.classic[Game::Drop as usize].full_column
    }
}

/// Settings, the file that they came from, and what was odd in it.
#[derive(Clone, Debug)]
pub struct Config {
    pub file: ConfigFile,
    pub settings: Settings,
    pub theme: ThemeFile,
    pub warnings: Vec<String>,
}
