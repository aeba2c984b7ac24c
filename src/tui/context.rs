//! What all screens share.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SendError};
use std::time::Duration;

use jiff::civil::Date;

use super::abilities::Abilities;
use super::theme::Theme;
use crate::clock::Now;
use crate::coach::Coach;
use crate::engine::Setup;
use crate::games::record::Record;
use crate::games::{Daily, Variant, variants};
use crate::jobs::{Jobs, Task, Waker};
use crate::session::{Reviewer, Services, Unfinished, save_for_a_friend};
use crate::settings::{Config, Settings};
use crate::store::{Change, Choice, ModeChoice, Store, View};

/// A little under a sixtieth of a second, since timers run late rather than early.
pub const FRAME: Duration = Duration::from_millis(16);
/// How often a progress bar is redrawn.
pub const PROGRESS_FRAME: Duration = Duration::from_millis(100);

pub struct Context {
    pub config: Config,
    pub theme: Theme,
    pub services: Services,
    pub reviewer: Reviewer,
    pub now: Now,
    /// The unfinished game that the player left for the menu.
    pub parked: Option<Unfinished>,
    /// Whether the top screen lies on another than the menu.
    pub is_nested: bool,
    /// The daily games opened, whose lines are printed on exit.
    pub dailies: BTreeSet<(Date, Daily)>,
    /// Text on its way to the clipboard.
    pub(super) copied: Option<String>,
    /// Texts to print once the terminal is handed back, the oldest first.
    pub(super) parting_texts: Vec<String>,
    abilities: Abilities,
    /// How long a key waits for the files that it needs, before a screen says that they are being read.
    pub patience: Duration,
}

impl Context {
    /// The saves and the last choices are read before the screen opens, so that its first frame and key have them.
    pub fn new(
        config: Config,
        abilities: Abilities,
        data: PathBuf,
        cache: Option<PathBuf>,
        waker: Waker,
        now: Now,
    ) -> Self {
        let store = Store::background(data, Arc::clone(&waker));
        for warning in &config.warnings {
            store.tell(warning.clone());
        }
        store.refresh_saves();
        let services = Services { jobs: Jobs::on_threads(waker), coach: Coach::new(cache), ..Services::offline(store) };
        Self {
            theme: Theme::in_force(&config.theme, abilities, &config.settings),
            reviewer: Reviewer::new(&services),
            services,
            now,
            parked: None,
            is_nested: false,
            dailies: BTreeSet::new(),
            copied: None,
            parting_texts: Vec::new(),
            patience: Duration::from_millis(100),
            config,
            abilities,
        }
    }

    pub fn tell(&self, notice: String) {
        self.services.store.tell(notice);
    }

    pub fn settings(&self) -> &Settings {
        &self.config.settings
    }

    /// A player without a name is asked for one once, when they first share something.
    pub fn should_ask_for_name(&self) -> bool {
        self.settings().name.is_empty() && !self.services.store.view().choices.was_asked_for_name
    }

    /// Has `text` printed when the player quits, where it can be selected whole, however long it is.
    pub fn print_on_leaving(&mut self, text: String) {
        if !self.parting_texts.contains(&text) {
            self.parting_texts.push(text);
        }
    }

    /// Offers `text` to the clipboard and has it printed on leaving. Returns a message that calls it `name`.
    pub fn copy(&mut self, name: &str, text: String) -> String {
        self.print_on_leaving(text.clone());
        // Many terminals ignore the request, and none says so. The message therefore promises only the printing.
        if !self.try_to_copy(text) {
            return format!("{name} too long to copy here; printed on exit.");
        }
        format!("{name} copied if the terminal allows; printed on exit.")
    }

    /// Offers `text` to the clipboard, and returns whether the terminal could be asked.
    pub fn try_to_copy(&mut self, text: String) -> bool {
        let can_send = self.abilities.can_send(&text);
        self.copied = can_send.then_some(text);
        can_send
    }

    /// The mode to offer first: the one that the settings name, or else the last one chosen.
    pub fn first_variant(&self) -> &'static Variant {
        let named = |settings: &Settings| (settings.first_game, settings.first_mode);
        let (game, mode) = match self.services.store.view().choices.last {
            Some(last) if named(self.settings()) == named(&Settings::default()) => last,
            _ => named(self.settings()),
        };
        variants::find(game, mode)
    }

    /// The board to offer for a mode.
    pub fn board(&self, variant: &Variant) -> Setup {
        self.services.store.view().choices.board(self.settings().setup(variant.game(), variant.mode))
    }

    /// Remembers a mode, and its board if it has a choice of them.
    pub fn remember(&self, variant: &Variant, board: Option<Setup>) {
        let choice = Choice::Mode(Box::new(ModeChoice {
            configured: self.settings().setup(variant.game(), variant.mode),
            board,
        }));
        if self.services.store.view().choices.would_change(&choice) {
            self.services.store.change(Change::Choice(choice.into()));
        }
    }

    /// Works something out in the background, from a view that has been read afresh.
    pub fn fetch<T: Send + 'static>(&self, work: impl FnOnce(&View) -> T + Send + 'static) -> Task<T> {
        let store = self.services.store.clone();
        self.services.jobs.spawn(move |_| work(&store.refresh()))
    }

    /// Starts a job that reads files for a key, and waits for it as long as nobody would notice.
    pub fn load<T: Send + 'static>(&self, work: impl FnOnce(&Services) -> T + Send + 'static) -> Task<T> {
        let services = self.services.clone();
        let mut task = self.services.jobs.spawn(move |_| work(&services));
        task.wait(self.patience);
        task
    }

    /// Saves a copy of a record for a friend, even if the player quits at once. The answer says where, or why not.
    /// If nobody waits for it, it becomes a notice.
    pub fn share(
        &self,
        read: impl FnOnce(&View) -> io::Result<Record> + Send + 'static,
    ) -> Receiver<Result<String, String>> {
        let (sender, answer) = mpsc::channel();
        let store = self.services.store.clone();
        let now = self.now;
        self.services.jobs.run_to_end(move || {
            let record = read(&store.view()).map_err(|error| format!("That game cannot be read: {error}."));
            let outcome = record.and_then(|record| save_for_a_friend(&record, &store, now));
            if let Err(SendError(Ok(unread) | Err(unread))) = sender.send(outcome) {
                store.tell(unread);
            }
        });
        answer
    }

    /// Puts new settings in force, with the theme in `config`, and writes them to the config file.
    pub fn change_settings(&mut self, after: Settings) {
        let before = std::mem::replace(&mut self.config.settings, after.clone()).into();
        self.theme = Theme::in_force(&self.config.theme, self.abilities, &after);
        self.services.store.change(Change::Settings { file: self.config.file.clone(), before, after: after.into() });
    }
}
