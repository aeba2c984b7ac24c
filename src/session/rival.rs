//! The moves of a rival who needs no connection: a bot, the coach or a ghost.

use std::time::Instant;

use super::participants::Participants;
use super::{Racer, Session, Update};
use crate::clock::Now;
use crate::coach::{Coach, JobHandle, versus};
use crate::engine::{Board, Event, Opponent};
use crate::games::record::Act;
use crate::games::{GameState, Move, Seat};

/// A rival whose moves this computer works out.
#[derive(Clone, Copy)]
pub enum Thinker {
    Bot(Opponent),
    Coach,
}

impl Thinker {
    pub fn choose(self, position: &GameState, coach: &Coach, job: &JobHandle) -> Option<Move> {
        match self {
            Self::Bot(opponent) => versus::choose(opponent, position.as_match()?).map(Move::Drop),
            Self::Coach => coach.own_move(position, job),
        }
    }
}

impl Session {
    /// Who has to work out a move now, and in which position. Hand the answer to [`Session::play_for_rival`].
    pub(super) fn rival_to_move(&self, now: Now) -> Option<(Thinker, &GameState)> {
        if let Participants::Match(opponent) = self.participants {
            return self.is_rivals_turn().then(|| (Thinker::Bot(opponent), self.state()));
        }
        let coach = self.race().filter(|race| race.racer == Racer::Coach)?;
        Some((Thinker::Coach, coach.position_to_move(&self.played, self.clock(now.instant))?))
    }

    /// Makes the rival's move, or notes that they have none.
    pub(super) fn play_for_rival(&mut self, choice: Option<Move>, now: Now) -> Option<Update> {
        let Participants::Match(opponent) = self.participants else {
            self.participants.race_mut()?.add_move(choice);
            return None;
        };
        let choice = choice?;
        // A move that was undone is redone, so that the moves after it can be too.
        let act = if self.round().undone() == Some(choice) { Act::Redo } else { Act::Play(choice) };
        self.make_move(act, choice, Some(opponent.name_of(Seat::Second)), now).ok()
    }

    /// Brings the race to where the player is. Returns its board before its last move, and that move's events.
    pub fn update_race(&mut self, now: Instant) -> Option<(Board, Vec<Event>)> {
        self.participants.race_mut()?.keep_up(&self.played, self.stopwatch.read(now))
    }
}
