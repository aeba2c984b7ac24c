//! Reset and retry, and the games that they put aside for undo.

use jiff::Timestamp;

use super::command::Refused;
use super::participants::Participants;
use super::{Restart, Session, Update, assistance};
use crate::clock::Now;
use crate::engine::Events;
use crate::games::record::Act;
use crate::store::{Place, Summary};

/// Undo can bring back this many resets in a row.
const MOST_REPLACED: usize = 50;
/// Undo brings a reset game back for this many moves, since a stray key is often noticed only a move or two later.
const GRACE_MOVES: usize = 3;

#[derive(Default)]
pub struct Resets {
    /// The games that undo can still bring back, the latest last.
    replaced: Vec<Replaced>,
    /// The most moves that the game in play has had, before any undo.
    furthest: usize,
}

struct Replaced {
    session: Session,
    /// The player has acted in the game that replaced it, so it has left the saves.
    is_given_up: bool,
}

impl Session {
    pub(super) fn restart(&mut self, restart: Restart, now: Now) -> Result<Update, Refused> {
        if self.counts_tries() && self.round().steps().is_empty() && !self.is_over() {
            return Err("This is the start already.".into());
        }
        let update = Update::Restarted { earlier: Box::new(Summary::of(&self.played)), was_over: self.is_over() };
        let mut opening = Events::kept();
        let played = assistance::restarted(&self.played, restart, self.has_seen_review, now, &mut opening);
        let mut next = Self::unsaved(played.map_err(|cause| cause.sentence())?, None, opening);
        if next.played.header.ghost.is_some() {
            next.participants = Participants::Solo(self.race().cloned().map(Box::new));
        }
        self.pause(now);
        if next.setup() == self.setup() && assistance::retry_is_a_look(&self.played) {
            self.note(Act::Retry, now);
        }
        let old = self.switch_to(next);
        self.resets.replaced.push(Replaced { session: old, is_given_up: false });
        if self.resets.replaced.len() > MOST_REPLACED {
            // The first is the game that was really played.
            self.resets.replaced.remove(1);
        }
        Ok(update)
    }

    /// Undoes a reset or a retry, if there is one. A retry that showed the player nothing leaves no trace.
    pub(super) fn undo_reset(&mut self, now: Now) -> bool {
        let Some(replaced) = self.resets.replaced.pop() else { return false };
        let earlier = &replaced.session.played;
        let was_retry = earlier.setup() == self.setup();
        let gave_away = was_retry && assistance::retry_gave_away(earlier, &self.played, self.resets.furthest);
        if was_retry && !gave_away {
            self.remove_record();
        } else {
            self.shelve();
        }
        self.switch_to(replaced.session);
        self.stopwatch.unpause(now.instant);
        if replaced.is_given_up {
            // Adding any line to a record takes it off the shelf.
            self.note(if gave_away { Act::Retry } else { Act::Pause }, now);
        }
        true
    }

    /// Follows each act. The games that resets put aside go to the shelf, and after [`GRACE_MOVES`] undo can no longer
    /// bring them back.
    pub(super) fn give_up_replaced_games(&mut self, now: Now) {
        self.resets.furthest = self.resets.furthest.max(self.round().steps().len());
        let is_in_grace = self.resets.furthest <= GRACE_MOVES && !self.is_over();
        for Replaced { session, is_given_up } in &mut self.resets.replaced {
            if !std::mem::replace(is_given_up, true) {
                session.shelve();
            }
            if !is_in_grace && session.counts_for_daily() {
                // It stays among the saves, but its deal has now been practised.
                session.note(Act::Retry, now);
            }
            self.effects.append(&mut session.effects);
        }
        self.resets.replaced.retain(|replaced| is_in_grace && !replaced.session.is_over());
    }

    /// Whether the game that was `started` then is this one, or one that undo can bring back.
    pub(super) fn holds_game(&self, started: Timestamp) -> bool {
        let replaced = self.resets.replaced.iter().map(|replaced| &replaced.session);
        replaced.chain([self]).any(|session| session.played.header.started == started)
    }

    /// Puts `next` in this session's place, with the replaced games and all that is yet to be done. Returns the session
    /// that was here.
    fn switch_to(&mut self, mut next: Self) -> Self {
        next.resets.replaced = std::mem::take(&mut self.resets.replaced);
        next.effects.splice(..0, self.effects.drain(..));
        // A check of the deal that is under way is asked for again if this game comes back.
        self.seen = self.seen.filter(|seen| seen.is_known);
        std::mem::replace(self, next)
    }

    /// Whether this is a daily's first attempt, begun and unfinished. Nothing takes such a game off the saves.
    fn counts_for_daily(&self) -> bool {
        self.played.header.is_first_daily_attempt() && self.played.is_touched() && !self.is_over()
    }

    /// Moves this game from the saves to the shelf. One that was never written stays unwritten.
    fn shelve(&mut self) {
        if self.place == Place::Saves && !self.counts_for_daily() {
            self.write_record(Place::Shelf);
        }
    }
}
