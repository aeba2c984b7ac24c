//! What a game inherits from the one before it, and so whether it starts out assisted.

use crate::engine::record::{Header, Played};
use crate::engine::{Events, Invalid, Rules};
use jiff::Timestamp;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restart {
    NewDeal,
    SameDeal,
}

/// The game that follows `old`. A daily game or a puzzle has only the one deal.
pub fn restarted<R: Rules>(old: &Played<R>, restart: Restart, events: &mut Events) -> Result<Played<R>, Invalid> {
    let Header { setup, daily, .. } = &old.header;
    let is_same_deal = restart == Restart::SameDeal || daily.is_some() || setup.puzzle.is_some();
    let setup = if is_same_deal { setup.clone() } else { setup.next_deal() };
    let retry = is_same_deal && old.is_touched();
    Played::deal(Header { daily: *daily, retry, ..Header::new(setup, Timestamp::now()) }, events)
}

/// A new, assisted game that goes on from where `played` stands.
pub fn continued<R: Rules>(mut played: Played<R>) -> Played<R> {
    played.header = Header { started: Timestamp::now(), retry: true, ..played.header };
    played.closed = false;
    played.round.forget_undone();
    played
}
