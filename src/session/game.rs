//! What a player can do in a game.

use std::time::{Duration, Instant};

use jiff::civil::Date;

use super::assistance::{self, Restart};
use super::attempt::Attempt;
use super::race::{Ghost, Race};
use super::resets::Resets;
use crate::engine::{Event, Events, Invalid, Refusal, Round, Rules, Setup, Status};
use crate::games::record::{Act, GhostId, Header, Playthrough};
use crate::games::{GameState, Move, Seat};
use crate::store::{Save, Store};

/// What an undo took back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undone {
    Move,
    Reset,
}

pub struct Session {
    attempt: Attempt,
    resets: Resets,
    /// The coach has shown better moves for this deal.
    has_seen_review: bool,
    /// It outlasts a reset, since undo can bring its game back.
    race: Option<Race>,
    store: Store,
}

impl Session {
    fn new(mut attempt: Attempt, store: &Store) -> Self {
        attempt.check_deal();
        Self { attempt, resets: Resets::new(), has_seen_review: false, race: None, store: store.clone() }
    }

    pub fn start(header: Header, store: &Store, events: &mut Events) -> Result<Self, Invalid> {
        Ok(Self::new(Attempt::new(Playthrough::deal(header, events)?, store), store))
    }

    /// If the save turns out to be damaged, the store has a notice about that.
    pub fn resume(save: &Save, store: &Store) -> Option<Self> {
        let mut session = Self::new(Attempt::resume(save, store)?, store);
        let ghost = match save.header.ghost {
            None => return Some(session),
            Some(GhostId::Coach) => Some(Ghost::Coach),
            Some(GhostId::Record(checksum)) => store.ghost(checksum).map(Ghost::Record),
        };
        session.race = ghost.and_then(|ghost| Race::new(&ghost, &save.header));
        if session.race.is_none() {
            store.tell("The ghost of this race is lost, so you play on alone.".into());
        }
        Some(session)
    }

    pub(super) fn beside(mut self, ghost: &Ghost) -> Self {
        if let Ghost::Record(record) = ghost {
            self.store.keep_ghost(record);
        }
        self.race = Race::new(ghost, &self.played().header);
        self
    }

    pub fn race(&self) -> Option<&Race> {
        self.race.as_ref().filter(|_| self.played().header.ghost.is_some())
    }

    /// The race, and the player's side of it.
    pub fn race_mut(&mut self) -> Option<(&mut Race, &Playthrough)> {
        let played = &self.attempt.played;
        Some((self.race.as_mut().filter(|_| played.header.ghost.is_some())?, played))
    }

    pub fn awaits_bot(&self) -> bool {
        self.state().seat_to_move() == Seat::Second && !self.setup().has_two_players() && !self.is_over()
    }

    /// Goes on from a recorded game after `made` moves, or from just before its end, as an assisted game.
    pub fn take_over(mut played: Playthrough, made: usize, store: &Store, now: Instant) -> Option<Self> {
        played.round.seek(made);
        if played.round.state().status() != Status::Playing && !played.round.undo() {
            return None;
        }
        played.clock = played.round.time();
        // The record, or its review, has shown the way.
        played.aids.hint = true;
        let mut attempt = Attempt::new(assistance::continued(played), store);
        // It has moves already, so it is saved at once.
        attempt.note(Act::Pause, now);
        Some(Self::new(attempt, store))
    }

    pub fn played(&self) -> &Playthrough {
        &self.attempt.played
    }

    pub fn setup(&self) -> &Setup {
        &self.played().header.setup
    }

    pub fn round(&self) -> &Round<GameState> {
        &self.played().round
    }

    pub fn state(&self) -> &GameState {
        self.round().state()
    }

    pub fn is_over(&self) -> bool {
        self.played().closed
    }

    pub fn clock(&self, now: Instant) -> Duration {
        self.attempt.stopwatch.read(now)
    }

    pub fn is_clock_running(&self) -> bool {
        self.attempt.stopwatch.is_running()
    }

    /// Whether the clock waits for [`Session::unpause`], as when a game against it has just been resumed.
    pub fn is_paused(&self) -> bool {
        self.attempt.stopwatch.is_paused()
    }

    /// What a player who thinks that this game counts in full should be told.
    pub fn caveat(&mut self, today: impl FnOnce() -> Date) -> Option<String> {
        let (known, header) = (self.attempt.take_in_findings(), &self.played().header);
        if known.is_practice {
            Some("This run is practice: the first attempt counts.".into())
        } else if known.has_had_hint {
            Some("You had a hint on this puzzle, so until tomorrow it earns one star.".into())
        } else if known.has_seen_deal && !header.setup.is_puzzle() {
            Some("You have seen this deal before, so this game is assisted.".into())
        } else {
            let date = header.daily.filter(|&date| !header.retry && date > today())?;
            Some(format!("{date} has not come yet: a move uses up its first attempt, and adds nothing to your streak."))
        }
    }

    /// Keeps this game, and those that follow it, from setting a best time.
    pub fn leave_untimed(&mut self) {
        self.attempt.leave_untimed();
    }

    pub fn note_review(&mut self) {
        self.has_seen_review = true;
    }

    /// Makes a move. A refused one can have events too.
    pub fn play(&mut self, choice: Move, now: Instant) -> (Vec<Event>, Result<(), Refusal>) {
        let mut events = Events::kept();
        let outcome = self.act(Act::Play(choice), now, &mut events);
        (events.into_vec(), outcome)
    }

    /// Makes a bot's move. One that was undone is redone, so that the moves after it can be too.
    pub fn reply(&mut self, choice: Move, now: Instant) -> Vec<Event> {
        if self.round().undone() == Some(choice) {
            self.redo(now).unwrap_or_default()
        } else {
            self.play(choice, now).0
        }
    }

    pub fn redo(&mut self, now: Instant) -> Result<Vec<Event>, Refusal> {
        let mut events = Events::kept();
        self.act(Act::Redo, now, &mut events).map(|()| events.into_vec())
    }

    pub fn undo(&mut self, now: Instant) -> Result<Undone, Refusal> {
        let has_moves = !self.round().steps().is_empty();
        if !has_moves && self.resets.bring_back(&mut self.attempt, now) {
            return Ok(Undone::Reset);
        }
        if has_moves && self.is_over() {
            // The result stays in the history; what follows is a game of its own.
            let mut played = assistance::continued(self.played().clone());
            played.aids.hint |= self.has_seen_review;
            played.header.filed_as = Some(self.attempt.checksum());
            *self = Self::new(Attempt::new(played, &self.store), &self.store);
        }
        self.act(Act::Undo, now, &mut Events::ignored())?;
        if self.awaits_bot() {
            self.act(Act::Undo, now, &mut Events::ignored())?;
        }
        Ok(Undone::Move)
    }

    pub fn note_hint(&mut self, now: Instant) {
        if !self.played().aids.hint {
            let _ = self.act(Act::Hint, now, &mut Events::ignored());
        }
    }

    /// Stops the clock, and saves its reading.
    pub fn pause(&mut self, now: Instant) {
        self.attempt.pause(now);
    }

    /// Lets the clock go on, if a pause stopped it.
    pub fn unpause(&mut self, now: Instant) {
        self.attempt.stopwatch.unpause(now);
    }

    pub fn restart(&mut self, restart: Restart, now: Instant) -> Result<Vec<Event>, Invalid> {
        let mut events = Events::kept();
        self.attempt.take_in_findings();
        let mut next = assistance::restarted(self.played(), restart, &mut events)?;
        next.aids.hint |= std::mem::take(&mut self.has_seen_review) && next.header.retry;
        let next = Attempt::new(next, &self.store);
        self.resets.put_aside(std::mem::replace(&mut self.attempt, next), now);
        Ok(events.into_vec())
    }

    fn act(&mut self, act: Act, now: Instant, events: &mut Events) -> Result<(), Refusal> {
        self.attempt.act(act, now, events)?;
        self.resets.move_on(self.round().steps().len(), now);
        Ok(())
    }
}
