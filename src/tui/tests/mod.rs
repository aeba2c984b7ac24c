//! The whole application, driven without a terminal.

mod accidents;
mod behaviour;
mod board;
mod calm;
mod coaching;
mod cursor;
mod friends;
mod home;
mod journey;
mod line_mode;
mod monkey;
mod puzzles;
mod results;
mod rivals;
mod screens;
mod sliding;
mod typing;

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use ratatui::layout::Position;

use super::Simulator;
use super::input::UserEvent;
use crate::engine::Setup;
use crate::route::Route;

/// Settings without animation.
const STILL: &str = "[display]\nspeed = 'off'\n";

/// Settings without animation, and with tile labels as text rather than pixels.
const READABLE: &str = "[display]\nspeed = 'off'\nascii = true\n";

/// A simulator with a scratch folder, and methods that read as what a player does and sees.
struct Player {
    simulator: Simulator,
    folder: tempfile::TempDir,
}

impl Player {
    fn at(route: Route, config: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("config.toml"), config).unwrap();
        let mut simulator = Simulator::open(folder.path(), route).unwrap();
        simulator.settle();
        Self { simulator, folder }
    }

    fn playing(setup: Setup, config: &str) -> Self {
        Self::at(Route::deal(setup), config)
    }

    /// Presses keys one at a time, letting background work finish after each.
    fn does(&mut self, keys: &str) -> &mut Self {
        for key in keys.split_whitespace() {
            self.press(key);
            self.settle();
        }
        self
    }

    fn waits(&mut self, millis: u64) -> &mut Self {
        self.wait(Duration::from_millis(millis));
        self.settle();
        self
    }

    fn find(&mut self, text: &str) -> Option<Position> {
        let screen = self.text();
        let mut places =
            screen.lines().zip(0..).filter_map(|(line, y)| Some((line[..line.find(text)?].chars().count(), y)));
        places.next().map(|(x, y)| Position::new(x as u16, y))
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.find(text).is_some(), "no {text:?} in\n{}", self.text());
        self
    }

    #[track_caller]
    fn misses(&mut self, text: &str) -> &mut Self {
        assert!(self.find(text).is_none(), "{text:?} in\n{}", self.text());
        self
    }

    #[track_caller]
    fn clicks(&mut self, text: &str) -> &mut Self {
        let at = self.sees(text).find(text).unwrap();
        self.send(UserEvent::Press(at));
        self.send(UserEvent::Drag(at));
        self.waits(0)
    }

    fn turns(&self) -> u32 {
        self.app.unfinished().unwrap().turns().unwrap()
    }
}

impl Deref for Player {
    type Target = Simulator;

    fn deref(&self) -> &Simulator {
        &self.simulator
    }
}

impl DerefMut for Player {
    fn deref_mut(&mut self) -> &mut Simulator {
        &mut self.simulator
    }
}
