//! One try at a deal, written down as it goes.

use super::assistance;
use super::stopwatch::Stopwatch;
use crate::engine::{Events, Refusal, Rules, Status};
use crate::games::record::{Act, Playthrough};
use crate::games::{Clock, variant_of};
use crate::store::{Recorder, Save, Seen, Store, Summary};
use std::time::Instant;

pub struct Attempt {
    pub played: Playthrough,
    pub stopwatch: Stopwatch,
    recorder: Recorder,
    /// Other games on its deal have been looked for.
    is_checked: bool,
}

impl Attempt {
    /// Nothing is written until the player does something.
    pub fn new(played: Playthrough, store: &Store) -> Self {
        Self {
            recorder: Recorder::new(played.record(), store),
            stopwatch: Stopwatch::Waiting(played.clock),
            played,
            is_checked: false,
        }
    }

    pub fn resume(save: &Save, store: &Store) -> Option<Self> {
        let (played, recorder) = Recorder::resume(save, store)?;
        let mut attempt = Self { stopwatch: Stopwatch::Waiting(played.clock), played, recorder, is_checked: false };
        if variant_of(&save.header.setup).clock == Clock::Raced && save.has_moves {
            attempt.stopwatch = Stopwatch::Paused(attempt.played.clock);
        }
        if attempt.played.round.state().status() != Status::Playing && !attempt.played.closed {
            attempt.close(String::new());
        }
        Some(attempt)
    }

    pub fn act(&mut self, act: Act, now: Instant, events: &mut Events) -> Result<(), Refusal> {
        if !self.is_checked {
            self.check_deal();
        }
        self.played.apply(act, self.stopwatch.read(now), events).map_err(Refusal)?;
        if matches!(act, Act::Play(_) | Act::Undo | Act::Redo) {
            self.stopwatch.start(now);
        }
        let line = act.line(self.played.clock);
        if self.played.round.state().status() == Status::Playing {
            self.recorder.append(line);
        } else {
            self.stopwatch.stop(now);
            self.close(line);
        }
        Ok(())
    }

    /// Has the store look for other games on this deal, in its own time.
    pub fn check_deal(&mut self) {
        self.is_checked = true;
        if assistance::is_open_to_doubt(&self.played) {
            let header = self.played.header.clone();
            self.recorder.look_for_sightings(self.played.clock, move |others| assistance::judge(&header, others));
            self.take_in_findings();
        }
    }

    /// Takes in what the store has found so far, and gives it.
    pub fn take_in_findings(&mut self) -> Seen {
        let known = self.recorder.foreknowledge();
        self.played.aids.retry |= known.has_seen_deal;
        self.played.aids.hint |= known.has_had_hint;
        self.played.header.retry |= known.is_practice;
        known
    }

    pub fn leave_untimed(&mut self) {
        if variant_of(&self.played.header.setup).clock == Clock::Raced && !self.played.header.untimed {
            self.played.header.untimed = true;
            self.recorder.amend(|header| header.untimed = true);
        }
    }

    /// An act that changes no position, and that a finished game passes over.
    pub fn note(&mut self, act: Act, now: Instant) {
        let _ = self.act(act, now, &mut Events::ignored());
    }

    /// Stops the clock, and saves its reading.
    pub fn pause(&mut self, now: Instant) {
        if self.stopwatch.is_running() {
            self.stopwatch.pause(now);
            self.note(Act::Pause, now);
            self.recorder.sync();
        }
    }

    pub fn shelve(&self) {
        self.recorder.shelve();
    }

    /// The last move and the result go in one write, so that a kill leaves both or neither.
    fn close(&mut self, last_line: String) {
        if self.played.header.is_first_daily_attempt() {
            // It may have been rehearsed or finished in another window since it was opened.
            self.check_deal();
        }
        let state = self.played.round.state();
        let end = Act::End { score: state.score(), turns: state.turns() };
        self.played.closed = true;
        if self.played.header.filed_as.is_some_and(|filed| filed == self.checksum()) {
            self.recorder.remove();
        } else {
            self.recorder.close(last_line + &end.line(self.played.clock), Summary::of(&self.played));
        }
    }

    /// Tells one sequence of moves from another.
    pub fn checksum(&self) -> u32 {
        let moves: String = self.played.round.steps().iter().map(|step| format!("{}\n", step.choice)).collect();
        crc32fast::hash(moves.as_bytes())
    }
}
