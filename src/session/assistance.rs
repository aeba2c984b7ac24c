//! What a game inherits from others on its deal, and so whether it is assisted before the player takes any help.

use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp, ZonedDateTime};

use crate::engine::{Events, Invalid, Setup};
use crate::games::record::{Header, Playthrough};
use crate::store::{Seen, SeenDeal};

/// For this long a hint holds a puzzle to one star. After that, solving it is the player's own work again.
const HINT_REMEMBERED: SignedDuration = SignedDuration::from_hours(24);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restart {
    NewDeal,
    SameDeal,
}

/// The header of a game that is dealt now.
pub fn header_now(setup: Setup, daily: Option<Date>, retry: bool) -> Header {
    let on_its_day = daily.map(|date| date == ZonedDateTime::now().date());
    Header { daily, on_its_day, retry, ..Header::new(setup, Timestamp::now()) }
}

/// The game that follows `old`. A daily game or a puzzle has only the one deal.
pub fn restarted(old: &Playthrough, restart: Restart, events: &mut Events) -> Result<Playthrough, Invalid> {
    let Header { setup, daily, untimed, .. } = &old.header;
    let is_same_deal = restart == Restart::SameDeal || daily.is_some() || setup.is_puzzle();
    let setup = if is_same_deal { setup.clone() } else { setup.next_deal() };
    let ghost = old.header.ghost.filter(|_| is_same_deal);
    let header = Header { untimed: *untimed, ghost, ..header_now(setup, *daily, is_same_deal && old.is_touched()) };
    let mut played = Playthrough::deal(header, events)?;
    played.aids.hint = is_same_deal && old.aids.hint;
    Ok(played)
}

/// A new, assisted game that goes on from where `played` stands.
pub fn continued(mut played: Playthrough) -> Playthrough {
    played.header = Header { started: Timestamp::now(), retry: true, ghost: None, ..played.header };
    played.closed = false;
    played.round.forget_undone();
    played
}

/// Whether other games on its deal could still change how this one is judged.
pub fn is_open_to_doubt(played: &Playthrough) -> bool {
    let may_earn_stars = played.header.setup.is_puzzle() && !played.aids.hint;
    !played.is_assisted() || may_earn_stars || played.header.is_first_daily_attempt()
}

pub fn judge(own: &Header, others: &[SeenDeal]) -> Seen {
    let has_recent_hint =
        |other: &SeenDeal| other.had_hint && Timestamp::now().duration_since(other.header.started) < HINT_REMEMBERED;
    let has_the_result = |other: &SeenDeal| other.is_finished && other.header.daily == own.daily && !other.header.retry;
    Seen {
        has_seen_deal: !others.is_empty() && !own.retry,
        has_had_hint: own.setup.is_puzzle() && others.iter().any(has_recent_hint),
        is_practice: own.is_first_daily_attempt() && others.iter().any(has_the_result),
    }
}
