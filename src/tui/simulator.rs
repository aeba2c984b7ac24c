//! The whole application without a terminal, on a clock of its own. Tests, benchmarks and pictures use it.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::abilities::Abilities;
use super::app::App;
use super::context::Context;
use super::input::UserEvent;
use crate::clock::Now;
use crate::engine::{Invalid, Setup};
use crate::route::Route;
use crate::settings::{Config, ConfigFile};

pub struct Simulator {
    pub(super) app: App,
    buffer: Buffer,
    pub(super) now: Now,
    /// Background work has asked for a frame.
    is_woken: Arc<AtomicBool>,
}

impl Simulator {
    /// Opens a game, or the menu, on an 80×24 screen. `folder` holds `config.toml`, which must exist, and `data`.
    pub fn new(folder: &Path, game: Option<Setup>) -> Result<Self, Invalid> {
        Self::open(folder, game.map_or(Route::Home, Route::deal))
    }

    pub(super) fn open(folder: &Path, route: Route) -> Result<Self, Invalid> {
        let config = Config::load(ConfigFile::locate(Some(folder.join("config.toml"))))?;

        let is_woken = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_woken);
        let waker = Arc::new(move || flag.store(true, SeqCst));
        let cache = Some(folder.join("cache"));
        let mut context = Context::new(config, Abilities::FULL, folder.join("data"), cache, waker, Now::simulated());
        // No outcome may depend on how busy the machine is.
        context.patience = Duration::MAX;
        let mut simulator =
            Self { now: context.now, app: App::new(route, context), buffer: Buffer::default(), is_woken };
        simulator.resize(80, 24);
        Ok(simulator)
    }

    /// Shows a game that no route leads to without a network.
    #[cfg(test)]
    pub(super) fn show(&mut self, controller: crate::session::Controller) {
        let screen = super::screens::play(controller, &mut self.app.context);
        self.app.push(screen);
    }

    pub fn resize(&mut self, cols: u16, rows: u16) {
        self.buffer.resize(Rect::new(0, 0, cols, rows));
        self.frame();
    }

    /// Presses keys, named as in the settings and separated by spaces. No time passes.
    pub fn press(&mut self, keys: &str) {
        for key in keys.split_whitespace().flat_map(str::parse) {
            self.send(UserEvent::Key(key));
        }
    }

    pub fn paste(&mut self, text: &str) {
        self.send(UserEvent::Paste(text.into()));
    }

    pub(super) fn send(&mut self, event: UserEvent) {
        // A game is known by the moment of its start, so no two events may share one.
        self.now.timestamp += Duration::from_nanos(1);
        self.app.update(event, self.now);
    }

    pub fn wait(&mut self, time: Duration) {
        self.now += time;
    }

    /// Waits, in real time, for hints, reviews and writing to be done, with a frame for each wake-up.
    ///
    /// # Panics
    ///
    /// If that takes minutes.
    pub fn settle(&mut self) {
        let deadline = Instant::now() + Duration::from_secs(120);
        self.is_woken.store(true, SeqCst);
        while self.is_woken.swap(false, SeqCst) {
            self.frame();
            while self.app.context.services.jobs.is_busy() {
                assert!(Instant::now() < deadline, "background work does not end");
                std::thread::sleep(Duration::from_micros(200));
            }
            self.app.context.services.store.flush();
        }
    }

    /// Whether the picture would still change by itself.
    pub fn is_moving(&self) -> bool {
        self.app.next_frame().is_some()
    }

    pub fn frame(&mut self) -> &Buffer {
        self.app.draw(&mut self.buffer, self.now);
        &self.buffer
    }

    pub fn text(&mut self) -> String {
        let buffer = self.frame();
        let rows = buffer.content.chunks(buffer.area.width.max(1).into());
        let mut text = String::new();
        for row in rows {
            let line: String = row.iter().map(|cell| cell.symbol()).collect();
            text += line.trim_end();
            text.push('\n');
        }
        text
    }
}
