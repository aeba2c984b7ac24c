//! One try at a deal, written down as it goes.

use super::stopwatch::Stopwatch;
use crate::engine::record::{Act, Played};
use crate::engine::{Events, Refusal, Rules, Status};
use crate::store::{Recorder, Save, Store, Summary};
use std::time::Instant;

pub struct Attempt<R: Rules> {
    pub played: Played<R>,
    pub stopwatch: Stopwatch,
    recorder: Recorder,
}

impl<R: Rules> Attempt<R> {
    /// Nothing is written until the player does something.
    pub fn new(played: Played<R>, store: &Store) -> Self {
        Self { recorder: Recorder::new(played.record(), store), stopwatch: Stopwatch::Waiting(played.clock), played }
    }

    pub fn resume(save: &Save, store: &Store) -> Option<Self> {
        let (played, recorder) = Recorder::resume::<R>(save, store)?;
        let mut attempt = Self { stopwatch: Stopwatch::Waiting(played.clock), played, recorder };
        if attempt.played.round.state().status() != Status::Playing && !attempt.played.closed {
            attempt.close(String::new());
        }
        Some(attempt)
    }

    pub fn act(&mut self, act: Act<R::Move>, now: Instant, events: &mut Events) -> Result<(), Refusal> {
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

    /// An act that changes no position, and that a finished game passes over.
    pub fn note(&mut self, act: Act<R::Move>, now: Instant) {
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

    pub fn discard(&self) {
        self.recorder.discard();
    }

    /// The last move and the result go in one write, so that a kill leaves both or neither.
    fn close(&mut self, last_line: String) {
        let state = self.played.round.state();
        let end = Act::<R::Move>::End { score: state.score(), turns: state.turns() };
        self.played.closed = true;
        if self.played.header.filed_as.is_some_and(|filed| filed == self.checksum()) {
            self.recorder.discard();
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
