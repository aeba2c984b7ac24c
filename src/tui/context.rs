//! What all screens share, and the work that they hand to other threads.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, SendError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use jiff::civil::Date;

use super::abilities::Abilities;
use super::theme::Theme;
use crate::clock::Now;
use crate::coach::{Coach, JobHandle};
use crate::engine::{Game, Setup};
use crate::friend::Network;
use crate::games::record::{Playthrough, Record};
use crate::games::{Variant, variants};
use crate::progress::{Dailies, Emoji};
use crate::session::{Reviewer, Unfinished, save_for_a_friend};
use crate::settings::{Config, Settings, ThemeFile};
use crate::store::{Choice, Choices, Job, Store, Waker, Worker, lock};

/// A little under a sixtieth of a second, since timers run late rather than early.
pub const FRAME: Duration = Duration::from_millis(16);
/// How often a progress bar is redrawn.
pub const PROGRESS_FRAME: Duration = Duration::from_millis(100);

pub struct Context {
    pub config: Config,
    pub theme: Theme,
    pub store: Store,
    pub coach: Coach,
    pub reviewer: Reviewer,
    pub network: Network,
    pub now: Now,
    /// The unfinished game that the player left for the menu.
    pub parked: Option<Unfinished>,
    /// The daily games opened, whose lines are printed on exit.
    pub dailies: BTreeSet<(Date, Game)>,
    /// Text on its way to the clipboard.
    pub(super) copied: Option<String>,
    /// Texts to print once the terminal is handed back, the oldest first.
    pub(super) parting_texts: Vec<String>,
    choices: Choices,
    abilities: Abilities,
    waker: Waker,
    reader: Worker,

    /// Counts the running tasks: each holds a clone.
    busy: Arc<()>,
}

impl Context {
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
        let coach = Coach::new(cache);
        Self {
            theme: Theme::in_force(&config.theme, abilities, &config.settings),
            reviewer: Reviewer::new(&coach, &store),
            coach,
            network: Network::default(),
            now,
            parked: None,
            dailies: BTreeSet::new(),
            copied: None,
            parting_texts: Vec::new(),
            choices: store.choices(),
            reader: Worker::new(|jobs| {
                for job in jobs {
                    job();
                }
            }),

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

    /// Has `text` printed when the player quits, where it can be selected whole, however long it is.
    pub fn print_on_leaving(&mut self, text: String) {
        if !self.parting_texts.contains(&text) {
            self.parting_texts.push(text);
        }
    }

    /// Offers `text` to the clipboard and has it printed on leaving. Returns a message that calls it `name`.
    pub fn copy(&mut self, name: &str, text: String) -> String {
        self.print_on_leaving(text.clone());
        self.offer_to_clipboard(name, text)
    }

    /// Copies a day's card. The printed one has no emoji, which a terminal may lack.
    pub fn copy_card(&mut self, dailies: &Dailies, date: Date) -> String {
        self.print_on_leaving(dailies.card(date, Emoji::Without).join("\n"));
        self.offer_to_clipboard("Card", dailies.card(date, Emoji::With).join("\n"))
    }

    /// Offers `text` to the clipboard, and returns whether the terminal could be asked.
    pub fn try_to_copy(&mut self, text: String) -> bool {
        let can_send = self.abilities.can_send(&text);
        self.copied = can_send.then_some(text);
        can_send
    }

    /// Many terminals ignore the request, and none says so. The message therefore promises only the printing.
    fn offer_to_clipboard(&mut self, name: &str, text: String) -> String {
        if !self.try_to_copy(text) {
            return format!("{name} too long to copy here; printed on exit.");
        }
        format!("{name} copied if the terminal allows; printed on exit.")
    }

    /// The mode to offer first: the one that the settings name, or else the last one chosen.
    pub fn first_variant(&self) -> &'static Variant {
        let named = |settings: &Settings| (settings.first_game, settings.first_mode);
        let (game, mode) = match self.choices.last {
            Some(last) if named(self.settings()) == named(&Settings::default()) => last,
            _ => named(self.settings()),
        };
        variants::find(game, mode)
    }

    /// The board to offer for a mode.
    pub fn board(&self, variant: &Variant) -> Setup {
        self.choices.board(self.settings().setup(variant.game(), variant.mode))
    }

    /// Remembers a mode, and its board if it has a choice of them.
    pub fn remember(&mut self, variant: &Variant, board: Option<Setup>) {
        let before = self.choices.clone();
        let choice = Choice { configured: self.settings().setup(variant.game(), variant.mode), board };
        self.choices.add(&choice);
        if self.choices != before {
            self.store.keep_choice(choice);
        }
    }

    /// Runs `work` on a thread of its own.
    pub fn spawn<T: Send + 'static>(&self, work: impl FnOnce(&JobHandle) -> T + Send + 'static) -> Task<T> {
        let (task, run) = Task::new(work);
        std::thread::spawn(self.tracked(run));
        task
    }

    /// Works out the accuracy of a game that has just ended, whichever screen the player goes on to.
    pub fn review_unasked(&self, played: &Playthrough) {
        let Some(job) = self.reviewer.review_unasked(played) else { return };
        let reviewer = self.reviewer.clone();
        std::thread::spawn(self.tracked(move || reviewer.wait_and_store(&job, &JobHandle::default())));
    }

    /// Saves a copy of a record for a friend, even if the player quits at once. The answer says where, or why not.
    pub fn share(&self, record: Record) -> Receiver<Result<String, String>> {
        let (sender, answer) = mpsc::channel();
        let now = self.now;
        let wake = Arc::clone(&self.waker);
        self.store.write(move |store| {
            if let Err(SendError(Ok(unread) | Err(unread))) = sender.send(save_for_a_friend(&record, store, now)) {
                store.tell(unread);
            }
            wake();
        });
        answer
    }

    /// Reads from the store in the background. A long history takes much memory, so one reading runs at a time.
    pub fn fetch<T: Send + 'static>(&self, work: impl FnOnce(&Store) -> T + Send + 'static) -> Task<T> {
        let store = self.store.clone();
        let (task, run) = Task::new(move |_| work(&store));
        self.reader.queue(self.tracked(run));
        task
    }

    /// Wraps a job so that it counts as busy until it is done, and then wakes the event loop.
    fn tracked(&self, run: impl FnOnce() + Send + 'static) -> Job {
        let wake = Arc::clone(&self.waker);
        let busy = Arc::clone(&self.busy);
        Box::new(move || {
            run();
            wake();
            drop(busy);
        })
    }

    pub fn is_busy(&self) -> bool {
        Arc::strong_count(&self.busy) > 1
    }

    /// Puts new settings in force and writes them to the config file. Returns `false` if their theme cannot be loaded.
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
        self.theme = Theme::in_force(&self.config.theme, self.abilities, &after);
        self.store.keep_settings(self.config.file.clone(), before, after);
        true
    }
}

/// Background work and its result. Dropping the task cancels the work.
pub struct Task<T> {
    /// The result, once [`Task::collect`] has found it.
    pub value: Option<T>,
    result: Arc<Mutex<Option<T>>>,
    handle: Arc<JobHandle>,
}

impl<T: Send + 'static> Task<T> {
    /// A task, and the job that has to run for it to get its result.
    pub fn new(work: impl FnOnce(&JobHandle) -> T + Send + 'static) -> (Self, impl FnOnce() + Send + 'static) {
        let result = Arc::new(Mutex::new(None));
        let slot = Arc::clone(&result);
        let handle = Arc::<JobHandle>::default();
        let shared = Arc::clone(&handle);
        let run = move || {
            if !shared.is_cancelled() {
                let value = work(&shared);
                *lock(&slot) = Some(value);
            }
        };
        (Self { value: None, result, handle }, run)
    }

    /// Takes the result if it has come.
    pub fn collect(&mut self) {
        if let Some(value) = lock(&self.result).take() {
            self.value = Some(value);
        }
    }

    pub fn is_done(&self) -> bool {
        self.value.is_some() || lock(&self.result).is_some()
    }

    /// Hands the result over if it has come.
    pub fn take(&mut self) -> Option<T> {
        self.collect();
        self.value.take()
    }

    /// Starts again with `fresh`. The last result stays until the new one comes.
    pub fn renew(&mut self, mut fresh: Self) {
        fresh.value = self.value.take();
        *self = fresh;
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.handle.cancel();
    }
}
