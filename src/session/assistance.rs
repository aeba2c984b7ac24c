//! Decides whether a game is assisted by what the player knew of its deal.
//!
//! The decision becomes lines in the game's record, and every result is read from the record.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp, ZonedDateTime};

use super::Restart;
use crate::engine::{Events, Invalid, Setup};
use crate::games::record::{Act, Header, Playthrough};
use crate::store::{Journal, Recorder, SeenDeal, lock};

/// For this long a hint holds a puzzle to one star. After that, solving it is the player's own work again.
const HINT_REMEMBERED: SignedDuration = SignedDuration::from_hours(24);

/// The header of a game that is dealt now.
pub fn header_now(setup: Setup, daily: Option<Date>, retry: bool) -> Header {
    let on_its_day = daily.map(|date| date == ZonedDateTime::now().date());
    Header { daily, on_its_day, retry, ..Header::new(setup, Timestamp::now()) }
}

/// Deals the game that follows `old`. A daily game or a puzzle has only the one deal.
pub fn restarted(
    old: &Playthrough,
    restart: Restart,
    has_seen_review: bool,
    events: &mut Events,
) -> Result<Playthrough, Invalid> {
    let Header { setup, daily, untimed, ghost, .. } = &old.header;
    let is_same_deal = restart == Restart::SameDeal || daily.is_some() || setup.is_puzzle();
    let mut header = if is_same_deal {
        Header { ghost: *ghost, ..header_now(setup.clone(), *daily, old.is_touched()) }
    } else {
        header_now(setup.next_deal(), None, false)
    };
    header.untimed = *untimed;
    let mut played = Playthrough::deal(header, events)?;
    played.aids.hint = is_same_deal && (old.aids.hint || has_seen_review);
    Ok(played)
}

/// A new, assisted game that goes on from where `played` stands. Having been shown better moves counts as a hint.
pub fn continued(mut played: Playthrough, was_shown_moves: bool) -> Playthrough {
    played.header = Header { started: Timestamp::now(), retry: true, ghost: None, ..played.header };
    played.aids.hint |= was_shown_moves;
    played.closed = false;
    played.round.forget_undone();
    played
}

/// What the player knew of a deal from other games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Seen {
    deal: bool,
    hint: bool,
    /// Another game of this daily has the result that counts.
    daily_result: bool,
}

impl Seen {
    fn judge(own: &Header, others: &[SeenDeal]) -> Self {
        let has_recent_hint = |other: &SeenDeal| {
            other.had_hint && Timestamp::now().duration_since(other.header.started) < HINT_REMEMBERED
        };
        let has_the_result =
            |other: &SeenDeal| other.is_finished && other.header.daily == own.daily && !other.header.retry;
        Self {
            deal: !others.is_empty() && !own.retry,
            hint: own.setup.is_puzzle() && others.iter().any(has_recent_hint),
            daily_result: own.is_first_daily_attempt() && others.iter().any(has_the_result),
        }
    }

    fn write_into(self, journal: &mut Journal, clock: Duration) {
        if self.deal {
            journal.add(&Act::Retry.line(clock));
        }
        if self.hint {
            journal.add(&Act::Hint.line(clock));
        }
        if self.daily_result {
            journal.amend(|header| header.retry = true);
        }
    }
}

/// The search for other games on a game's deal. It reads files, so it runs in the store's own time, before the moves
/// that follow it are written.
#[derive(Default)]
pub struct DealCheck {
    is_started: bool,
    found: Arc<Mutex<Seen>>,
}

impl DealCheck {
    pub fn is_started(&self) -> bool {
        self.is_started
    }

    /// Starts a search, unless nothing that it could find would change how the game is judged.
    pub fn start(&mut self, played: &Playthrough, recorder: &Recorder) {
        self.is_started = true;
        let may_earn_stars = played.setup().is_puzzle() && !played.aids.hint;
        if played.is_assisted() && !may_earn_stars && !played.header.is_first_daily_attempt() {
            return;
        }
        let header = played.header.clone();
        let clock = played.clock;
        let found = Arc::clone(&self.found);
        recorder.with_games_on_its_deal(move |others, journal| {
            let seen = Seen::judge(&header, others);
            let is_news = seen != Seen::default() && seen != *lock(&found);
            if is_news {
                seen.write_into(journal, clock);
                *lock(&found) = seen;
            }
        });
    }

    /// Makes the game in memory agree with what has been added to its record so far.
    pub fn apply_to(&self, played: &mut Playthrough) {
        let seen = *lock(&self.found);
        played.aids.retry |= seen.deal;
        played.aids.hint |= seen.hint;
        played.header.retry |= seen.daily_result;
    }

    pub fn caveat(&self, header: &Header, today: impl FnOnce() -> Date) -> Option<String> {
        let seen = *lock(&self.found);
        if seen.daily_result {
            Some("This run is practice: the first attempt counts.".into())
        } else if seen.hint {
            Some("You had a hint on this puzzle, so until tomorrow it earns one star.".into())
        } else if seen.deal && !header.setup.is_puzzle() {
            Some("You have seen this deal before, so this game is assisted.".into())
        } else {
            let date = header.daily.filter(|&date| !header.retry && date > today())?;
            Some(format!("{date} has not come yet: a move uses up its first attempt, and adds nothing to your streak."))
        }
    }
}
