//! A game being played: its round, its clock and its file. Both front ends drive one of these.

use super::journal::Journal;
use super::{Store, Summary, lock};
use crate::engine::LONGEST_CLOCK;
use crate::engine::record::{Act, Header, Played};
use crate::engine::{Event, Events, Invalid, Refusal, Round, Rules, Setup, Status};
use jiff::Timestamp;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Undo can bring back this many resets in a row.
const MOST_REPLACED: usize = 50;

/// A reset by a stray key is often noticed only a move or two later.
const GRACE_MOVES: usize = 3;

/// What an undo took back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undone {
    Move,
    Reset,
}

pub struct Session<R: Rules> {
    played: Played<R>,
    /// When the clock was last read, if it is running.
    ticking_since: Option<Instant>,
    journal: Arc<Mutex<Journal>>,
    store: Store,
    /// The games that a reset or a retry put aside. Their saves go at the next move, but undo can reach them for a
    /// few moves more.
    replaced: Vec<Session<R>>,
    /// This game was put aside, and the one that replaced it has been played.
    given_up: bool,
}

impl<R: Rules> Session<R> {
    /// Deals a game. Nothing is written until the player does something.
    pub fn start(header: Header, store: &Store, events: &mut Events) -> Result<Self, Invalid> {
        let journal = Journal::new(header.setup.game, header.to_string());
        Ok(Self::new(Played::deal(header, events)?, journal, store))
    }

    pub(super) fn resume(played: Played<R>, text: String, path: PathBuf, store: &Store) -> Self {
        let journal = Journal::resume(played.header.setup.game, text, path);
        let mut session = Self::new(played, journal, store);
        if session.state().status() != Status::Playing && !session.played.closed {
            session.close(String::new());
        }
        session
    }

    /// A new, assisted game that goes on from where `played` stands.
    pub fn take_over(mut played: Played<R>, store: &Store) -> Self {
        played.header = Header { started: Timestamp::now(), retry: true, ..played.header };
        played.closed = false;
        played.round.forget_undone();
        let mut text = played.header.to_string();
        text.extend(played.round.steps().iter().map(|step| Act::Play(step.choice).line(played.clock)));
        text.extend(played.aids.hint.then(|| Act::<R::Move>::Hint.line(played.clock)));
        let journal = Journal::new(played.header.setup.game, text);
        Self::new(played, journal, store)
    }

    fn new(played: Played<R>, journal: Journal, store: &Store) -> Self {
        let journal = Arc::new(Mutex::new(journal));
        Self { played, ticking_since: None, journal, store: store.clone(), replaced: Vec::new(), given_up: false }
    }

    pub fn played(&self) -> &Played<R> {
        &self.played
    }

    pub fn setup(&self) -> &Setup {
        &self.played.header.setup
    }

    pub fn round(&self) -> &Round<R> {
        &self.played.round
    }

    pub fn state(&self) -> &R {
        self.played.round.state()
    }

    pub fn is_over(&self) -> bool {
        self.played.closed
    }

    pub fn clock(&self, now: Instant) -> Duration {
        let running = self.ticking_since.map_or(Duration::ZERO, |since| now.saturating_duration_since(since));
        (self.played.clock + running).min(LONGEST_CLOCK)
    }

    pub fn is_ticking(&self) -> bool {
        self.ticking_since.is_some()
    }

    /// Makes a move. A refused one can have events too.
    pub fn play(&mut self, choice: R::Move, now: Instant) -> (Vec<Event>, Result<(), Refusal>) {
        let mut events = Events::kept();
        let outcome = self.act(Act::Play(choice), now, &mut events);
        (events.into_vec(), outcome)
    }

    pub fn redo(&mut self, now: Instant) -> Result<Vec<Event>, Refusal> {
        let mut events = Events::kept();
        self.act(Act::Redo, now, &mut events).map(|()| events.into_vec())
    }

    pub fn undo(&mut self, now: Instant) -> Result<Undone, Refusal> {
        if self.round().steps().is_empty()
            && let Some(mut earlier) = self.replaced.pop()
        {
            earlier.replaced = std::mem::take(&mut self.replaced);
            let mut later = std::mem::replace(self, earlier);
            later.give_up();
            if std::mem::take(&mut self.given_up) {
                // Any act makes its save again.
                let act = if later.setup() == self.setup() { Act::Retry } else { Act::Pause };
                let _ = self.act(act, now, &mut Events::ignored());
            }
            return Ok(Undone::Reset);
        }
        if self.is_over() && !self.round().steps().is_empty() {
            // The result stays in the history; what follows is a game of its own.
            let mut played = self.played.clone();
            played.header.filed_as = Some(self.checksum());
            *self = Self::take_over(played, &self.store);
        }
        self.act(Act::Undo, now, &mut Events::ignored()).map(|()| Undone::Move)
    }

    pub fn note_hint(&mut self, now: Instant) {
        if !self.played.aids.hint {
            let _ = self.act(Act::Hint, now, &mut Events::ignored());
        }
    }

    /// Stops the clock, and saves its reading.
    pub fn pause(&mut self, now: Instant) {
        if self.is_ticking() {
            let _ = self.act(Act::Pause, now, &mut Events::ignored());
            self.with_journal(|journal, _| journal.sync());
        }
    }

    pub fn unpause(&mut self, now: Instant) {
        if !self.is_over() {
            self.ticking_since.get_or_insert(now);
        }
    }

    /// Starts again with a new deal, or with the same one. A daily game or a puzzle has only the one.
    pub fn restart(&mut self, same_deal: bool, now: Instant) -> Result<Vec<Event>, Invalid> {
        let old = &self.played.header;
        let same_deal = same_deal || old.daily.is_some() || old.setup.puzzle.is_some();
        let setup = if same_deal { old.setup.clone() } else { old.setup.next_deal() };
        let retry = same_deal && self.played.is_touched();
        let mut events = Events::kept();
        let header = Header { daily: old.daily, retry, ..Header::new(setup, Timestamp::now()) };
        let new = Self::start(header, &self.store, &mut events)?;
        self.pause(now);
        let mut old = std::mem::replace(self, new);
        self.replaced = std::mem::take(&mut old.replaced);
        self.replaced.push(old);
        if self.replaced.len() > MOST_REPLACED {
            self.replaced.remove(1);
        }
        Ok(events.into_vec())
    }

    fn act(&mut self, act: Act<R::Move>, now: Instant, events: &mut Events) -> Result<(), Refusal> {
        self.played.apply(act, self.clock(now), events).map_err(Refusal)?;
        self.ticking_since = match act {
            Act::Pause | Act::Retry => None,
            Act::Hint => self.ticking_since.map(|_| now),
            _ => Some(now),
        };
        self.replaced.iter_mut().for_each(Self::give_up);
        let is_young = self.round().steps().len() <= GRACE_MOVES;
        self.replaced.retain(|earlier| is_young && !earlier.is_over());
        let line = act.line(self.played.clock);
        if self.state().status() == Status::Playing {
            self.with_journal(move |journal, store| _ = journal.append(&line, store));
        } else {
            self.close(line);
        }
        Ok(())
    }

    /// The last move and the result go in one write, so that a kill leaves both or neither.
    fn close(&mut self, last_line: String) {
        let end = Act::<R::Move>::End { score: self.state().score(), turns: self.state().turns() };
        self.played.closed = true;
        self.ticking_since = None;
        if self.played.header.filed_as.is_some_and(|filed| filed == self.checksum()) {
            return self.with_journal(|journal, _| journal.discard());
        }
        let (lines, summary) = (last_line + &end.line(self.played.clock), Summary::of(&self.played));
        self.with_journal(move |journal, store| journal.close(&lines, summary, store));
    }

    /// Removes the save of a game that another has replaced. The attempt that counts for a daily stays, but is
    /// assisted from then on: its deal has been practised.
    fn give_up(&mut self) {
        if std::mem::replace(&mut self.given_up, true) || self.is_over() {
            return;
        }
        if self.played.header.is_first_daily_attempt() && self.played.is_touched() {
            self.played.aids.retry = true;
            let line = Act::<R::Move>::Retry.line(self.played.clock);
            self.with_journal(move |journal, store| _ = journal.append(&line, store));
        } else {
            self.with_journal(|journal, _| journal.discard());
        }
    }

    fn checksum(&self) -> u32 {
        crc32fast::hash(
            self.round().steps().iter().map(|step| format!("{}\n", step.choice)).collect::<String>().as_bytes(),
        )
    }

    fn with_journal(&self, job: impl FnOnce(&mut Journal, &Store) + Send + 'static) {
        let journal = Arc::clone(&self.journal);
        self.store.write(move |store| job(&mut lock(&journal), store));
    }
}
