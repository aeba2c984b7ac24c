//! What a [`Session`] has its record hold, and where that record belongs. The controller does the writing.

use jiff::Timestamp;

use super::Session;
use super::assistance::Seen;
use super::participants::Participants;
use crate::clock::Now;
use crate::engine::{Events, Rules, Status};
use crate::games::record::{Act, Header, Playthrough, Record};
use crate::store::{Change, Place, SeenDeal, Summary};

/// What a session has decided must be done. A game is known by when it was started.
pub enum Effect {
    /// A game has this record so far, which is not to be written yet.
    BeginRecord(Box<Record>),
    /// A game's record has this header and these new lines, and belongs in this place.
    WriteRecord {
        header: Box<Header>,
        lines: String,
        place: Place,
    },
    Change(Change),
    /// The other games on this deal are to be found, for [`Session::learn_of`].
    CheckDeal,
}

/// What the store knows of a game's deal.
pub struct DealCheck {
    pub others: Vec<SeenDeal>,
    /// For a live race, the player's game on this deal that counts instead of it.
    pub earlier_attempt: Option<Playthrough>,
}

impl Session {
    pub(super) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Does what a player asked for.
    pub(super) fn act(&mut self, act: Act, now: Now, events: &mut Events) -> Result<(), String> {
        self.apply_and_record(act, now, events)?;
        if self.seen.is_none() || (self.is_over() && self.played.header.is_first_daily_attempt()) {
            // The daily may have been rehearsed or finished in another window since it was opened.
            self.check_deal();
        }
        self.give_up_replaced_games(now);
        let is_filed_at_once = self.is_over() && self.live().is_none() && self.seen.is_some_and(|seen| seen.is_known);
        // The last move and the result go in one write, so that a kill leaves both or neither.
        if !is_filed_at_once {
            self.write_record(Place::Saves);
        }
        Ok(())
    }

    /// Records an act that changes no position. A finished game passes it over.
    pub(super) fn note(&mut self, act: Act, now: Now) {
        if self.apply_and_record(act, now, &mut Events::ignored()).is_ok() {
            self.write_record(Place::Saves);
        }
    }

    /// Applies an act to the game and the clock, and makes its line.
    fn apply_and_record(&mut self, act: Act, now: Now, events: &mut Events) -> Result<(), String> {
        self.played.apply(act, self.stopwatch.read(now.instant), events)?;
        self.unwritten_lines += &act.line(self.played.clock);
        if self.state().status() != Status::Playing {
            self.stopwatch.stop(now.instant);
            self.played.closed = true;
        } else if matches!(act, Act::Play(_) | Act::Undo | Act::Redo) {
            self.stopwatch.start(now.instant);
        }
        Ok(())
    }

    pub(super) fn write_record(&mut self, place: Place) {
        let header = Box::new(self.played.header.clone());
        let lines = std::mem::take(&mut self.unwritten_lines);
        self.effects.push(Effect::WriteRecord { header, lines, place: place.clone() });
        self.place = place;
    }

    /// Writes a change to the header, unless nothing has been written yet.
    pub(super) fn write_header(&mut self) {
        if self.is_among_saves() {
            self.write_record(self.place.clone());
        }
    }

    /// Deletes the record of a game that holds nothing worth keeping.
    pub(super) fn remove_record(&mut self) {
        self.write_record(Place::Nowhere);
    }

    /// Adds the result to a finished game's record and sends that to the history, unless the same moves are there.
    pub(super) fn file(&mut self) {
        self.is_filed = true;
        if self.played.header.filed_as.is_some_and(|filed| filed == self.checksum_of_moves()) {
            return self.remove_record();
        }
        self.unwritten_lines += &Act::end_of(self.state()).line(self.played.clock);
        self.write_record(Place::History(Box::new(Summary::of(&self.played))));
    }

    pub(super) fn checksum_of_moves(&self) -> u32 {
        let moves: String = self.round().steps().iter().map(|step| format!("{}\n", step.choice)).collect();
        crc32fast::hash(moves.as_bytes())
    }

    /// Asks for the other games on this deal, unless this one is known to be a second try with no stars to lose.
    pub(super) fn check_deal(&mut self) {
        let may_earn_stars = self.setup().is_puzzle() && !self.played.aids.hint;
        let is_known = self.played.header.retry && !may_earn_stars && self.live().is_none();
        self.seen.get_or_insert_default().is_known = is_known;
        if !is_known {
            self.effects.push(Effect::CheckDeal);
        }
    }

    /// Takes in what has been found about the deal of the game that was `started` then.
    pub(super) fn learn_of(&mut self, started: Timestamp, check: DealCheck, now: Now) {
        if started == self.played.header.started {
            let seen = Seen::judge(&self.played, &check.others, now);
            self.unwritten_lines += &seen.mark(&mut self.played);
            self.seen = Some(seen);
            if let Participants::Live(live) = &mut self.participants {
                live.earlier_attempt = check.earlier_attempt;
            }
        }
    }
}
