//! What all screens share.

use super::abilities::Abilities;
use super::task::Task;
use super::theme::Theme;
use crate::coach::{Coach, Progress};
use crate::engine::Game;
use crate::session::Unfinished;
use crate::settings::{self, Config, Settings, ThemeFile};
use crate::store::{Store, Waker};
use jiff::civil::Date;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A little under a sixtieth of a second, since timers run late rather than early.
pub const FRAME: Duration = Duration::from_millis(16);
/// How often a progress bar is redrawn.
pub const PROGRESS_FRAME: Duration = Duration::from_millis(100);

pub struct Context {
    pub config: Config,
    pub theme: Theme,
    pub store: Store,
    pub coach: Arc<Coach>,
    pub now: Instant,
    /// The unfinished game that the player left for the menu.
    pub parked: Option<Unfinished>,
    /// The daily games opened, whose lines are printed on exit.
    pub dailies: BTreeSet<(Date, Game)>,
    abilities: Abilities,
    waker: Waker,
    /// Each running task holds a copy.
    busy: Arc<()>,
}

impl Context {
    pub fn new(config: Config, abilities: Abilities, data: PathBuf, cache: Option<PathBuf>, waker: Waker) -> Self {
        let store = Store::background(data, Arc::clone(&waker));
        config.warnings.iter().for_each(|warning| store.tell(warning.clone()));
        Self {
            theme: Theme::new(&config.theme, abilities.corrected(&config.settings)),
            coach: Arc::new(Coach::new(cache)),
            now: Instant::now(),
            parked: None,
            dailies: BTreeSet::new(),
            busy: Arc::default(),
            config,
            store,
            abilities,
            waker,
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.config.settings
    }

    pub fn spawn<T: Send + 'static>(&self, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Task<T> {
        let (task, job) = Task::new(work);
        let (wake, busy) = (Arc::clone(&self.waker), Arc::clone(&self.busy));
        std::thread::spawn(move || {
            job();
            wake();
            drop(busy);
        });
        task
    }

    /// Reads from the store in the background.
    pub fn fetch<T: Send + 'static>(&self, work: impl FnOnce(&Store) -> T + Send + 'static) -> Task<T> {
        let store = self.store.clone();
        self.spawn(move |_| work(&store))
    }

    pub fn is_busy(&self) -> bool {
        Arc::strong_count(&self.busy) > 1
    }

    /// Puts new settings in force and writes the change to the config file, unless their theme cannot be loaded.
    pub fn change_settings(&mut self, after: Settings) -> bool {
        if self.settings().theme != after.theme {
            match ThemeFile::load(&after.theme, &self.config.file.path) {
                Ok(theme) => self.config.theme = theme,
                Err(cause) => {
                    self.store.tell(format!("A theme is passed over: {cause}."));
                    return false;
                }
            }
        }
        let before = std::mem::replace(&mut self.config.settings, after.clone());
        self.theme = Theme::new(&self.config.theme, self.abilities.corrected(&after));
        let file = self.config.file.clone();
        self.store.write(move |store| {
            if let Err(error) = settings::save(&file, &before, &after) {
                store.tell(format!("Cannot write {}: {error}. The change lasts until you quit.", file.path.display()));
            }
        });
        true
    }
}
