//! The games that a reset or a retry has put aside, and that undo can still bring back.

use std::time::Instant;

use super::attempt::Attempt;
use crate::games::record::Act;

/// Undo can bring back this many resets in a row.
const MOST_REPLACED: usize = 50;

/// A reset by a stray key is often noticed only a move or two later.
const GRACE_MOVES: usize = 3;

struct Replaced {
    attempt: Attempt,
    /// The game that replaced it has been played.
    is_given_up: bool,
}

pub struct Resets(Vec<Replaced>);

/// Moves a game from the saves to the shelf. The attempt that counts for a daily stays, but is assisted from then on: its deal has
/// been practised.
fn give_up(attempt: &mut Attempt, now: Instant) {
    if attempt.played.closed {
        return;
    }
    if attempt.played.header.is_first_daily_attempt() && attempt.played.is_touched() {
        attempt.note(Act::Retry, now);
    } else {
        attempt.shelve();
    }
}

impl Resets {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn put_aside(&mut self, mut attempt: Attempt, now: Instant) {
        attempt.pause(now);
        self.0.push(Replaced { attempt, is_given_up: false });
        if self.0.len() > MOST_REPLACED {
            // The first is the game that was really played.
            self.0.remove(1);
        }
    }

    /// The game in play has been acted on, and has this many moves.
    pub fn move_on(&mut self, moves: usize, now: Instant) {
        for replaced in self.0.iter_mut().filter(|replaced| !replaced.is_given_up) {
            give_up(&mut replaced.attempt, now);
            replaced.is_given_up = true;
        }
        self.0.retain(|replaced| moves <= GRACE_MOVES && !replaced.attempt.played.closed);
    }

    /// Puts the last replaced game in the place of `current`, and tells whether there was one.
    pub fn bring_back(&mut self, current: &mut Attempt, now: Instant) -> bool {
        let Some(Replaced { attempt, is_given_up }) = self.0.pop() else { return false };
        let mut later = std::mem::replace(current, attempt);
        give_up(&mut later, now);
        current.stopwatch.unpause(now);
        if is_given_up {
            // Any act makes its save again.
            let was_retry = later.played.header.setup == current.played.header.setup;
            current.note(if was_retry { Act::Retry } else { Act::Pause }, now);
        }
        true
    }
}
