//! Decides whether a game is assisted by what the player knew of its deal. It goes by the deal alone, whatever the
//! mode and however the game was started.
//!
//! The decision becomes lines in the game's record, and every result is read from the record.

use jiff::civil::Date;
use jiff::{SignedDuration, Unit};

use super::Restart;
use crate::clock::Now;
use crate::engine::{Events, Invalid, Setup};
use crate::games::record::{Act, Header, Playthrough};
use crate::games::swap::journey::levels;
use crate::games::{Daily, GameState, puzzles, variant_of};
use crate::progress::Dailies;
use crate::store::{Change, SeenDeal, Store, View, Watched};

/// For this long a hint holds a puzzle to one star. After that, solving it is the player's own work again.
const HINT_REMEMBERED: SignedDuration = SignedDuration::from_hours(24);

/// The header of a game that is dealt now.
pub fn header_now(setup: Setup, daily: Option<Date>, now: Now) -> Header {
    let on_its_day = daily.map(|date| date == now.today());
    Header { daily, on_its_day, ..Header::new(levels::without_false_number(setup), now.timestamp) }
}

/// The same for a deal that was not asked for as a daily. A daily's deal is the daily, however the player came to it.
pub fn header_of_deal(setup: Setup, now: Now) -> Header {
    let daily = Daily::date_of(&setup, now.today());
    header_now(setup, daily, now)
}

/// Deals the game that follows `old`. A daily game or a puzzle has only the one deal.
pub fn restarted(
    old: &Playthrough,
    restart: Restart,
    has_seen_review: bool,
    now: Now,
    events: &mut Events,
) -> Result<Playthrough, Invalid> {
    let Header { setup, daily, untimed, ghost, .. } = &old.header;
    let is_same_deal = restart == Restart::SameDeal || daily.is_some() || setup.is_puzzle();
    let mut header = if is_same_deal {
        Header { ghost: *ghost, retry: old.is_touched(), ..header_now(setup.clone(), *daily, now) }
            .against(old.header.friend_with_id())
    } else {
        header_now(setup.next_deal(), None, now)
    };
    header.untimed = *untimed;
    let mut played = Playthrough::deal(header, events)?;
    played.aids.hint = is_same_deal && (old.aids.hint || has_seen_review);
    Ok(played)
}

/// A new, assisted game that goes on from where `played` stands. Having been shown better moves counts as a hint.
pub fn continued(mut played: Playthrough, was_shown_moves: bool, now: Now) -> Playthrough {
    let setup = levels::without_false_number(played.header.setup.clone());
    played.header = Header {
        setup,
        started: now.timestamp,
        retry: true,
        ghost: None,
        live: None,
        forfeit: None,
        played_by: None,
        ..played.header.clone().against(None)
    };
    played.aids.hint |= was_shown_moves;
    played.closed = false;
    played.round.forget_undone();
    played
}

/// Whether going back to the start of a game shows its player what they were meant to remember.
pub fn retry_is_a_look(played: &Playthrough) -> bool {
    matches!(played.state(), GameState::Blind(game) if game.is_hidden())
}

/// Whether a retry that is being undone has told the player anything about the `original` game. `furthest` is the most
/// moves that the retry ever had.
pub fn retry_gave_away(original: &Playthrough, retry: &Playthrough, furthest: usize) -> bool {
    let saw_new_tiles = variant_of(original.setup()).has_luck() && furthest > original.round.steps().len();
    saw_new_tiles || (retry.aids.hint && !original.aids.hint)
}

/// Notes that the player is about to see a record replayed or reviewed, unless it can teach them nothing more.
pub fn note_watching(header: &Header, store: &Store, now: Now) {
    let is_known =
        |seen: &SeenDeal| (seen.is_finished && seen.header.started == header.started) || seen.is_recent_hint(now);
    // The review of a try at the daily puzzle shows the way to the tries that are left.
    if header.is_daily_puzzle() || !store.view().times_seen(&header.setup, None).iter().any(is_known) {
        store.change(Change::entry(&Watched { setup: header.setup.clone(), when: now.timestamp }));
    }
}

/// The note of when the player took a hint on a puzzle. Its record cannot tell, since a hint that is carried over from
/// another try has the same line there.
pub fn hint_entry(setup: &Setup, now: Now) -> Option<Change> {
    // A ledger keeps no line twice, so a run of hints adds few.
    let when = now.timestamp.round(Unit::Minute).unwrap_or(now.timestamp);
    setup.is_puzzle().then(|| Change::entry(&Watched { setup: setup.clone(), when }))
}

/// The date of the daily game that watching a record would spoil, if there is one.
pub fn daily_at_stake(header: &Header, view: &View, now: Now) -> Option<Date> {
    let today = now.today();
    let date = header
        .daily
        .or_else(|| Daily::date_of(&header.setup, today))
        .or_else(|| Daily::date_of_deal(&header.setup, today))?;
    Dailies::of(&view.history, now).result(date, Daily::of(&header.setup)).is_none().then_some(date)
}

impl SeenDeal {
    fn is_recent_hint(&self, now: Now) -> bool {
        self.shown_at.is_some_and(|when| now.timestamp.duration_since(when) < HINT_REMEMBERED)
    }
}

/// What the player knew of a deal from other games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seen {
    /// The other games have been looked through.
    pub is_known: bool,
    deal: bool,
    hint: bool,
    /// Another game of this daily has the result that counts.
    daily_result: bool,
    /// The daily game of this date has the same deal under other rules, and is yet to be played.
    spoils_daily: Option<Date>,
}

impl Seen {
    /// The one place that says whether a deal has been seen, given all the `others` times that it was met.
    pub fn judge(played: &Playthrough, others: &[SeenDeal], now: Now) -> Self {
        let own = &played.header;
        let has_the_result =
            |other: &SeenDeal| other.is_finished && other.header.daily == own.daily && !other.header.retry;
        let date_of_deal = if own.daily.is_none() { Daily::date_of_deal(&own.setup, now.today()) } else { None };
        Self {
            is_known: true,
            deal: !others.is_empty() && !played.is_assisted(),
            hint: own.setup.is_puzzle() && others.iter().any(|other| other.is_recent_hint(now)),
            daily_result: own.is_first_daily_attempt() && others.iter().any(has_the_result),
            spoils_daily: date_of_deal
                .filter(|&date| !others.iter().any(|other| other.header.daily == Some(date) && other.is_finished)),
        }
    }

    /// Marks a game as assisted or as practice if it is, and returns the lines that tell its record so.
    pub fn mark(self, played: &mut Playthrough) -> String {
        let mut lines = String::new();
        if self.deal {
            played.aids.retry = true;
            lines += &Act::Retry.line(played.clock);
        }
        if self.hint && !std::mem::replace(&mut played.aids.hint, true) {
            lines += &Act::Hint.line(played.clock);
        }
        played.header.retry |= self.daily_result;
        lines
    }

    /// What a player should know of how this game counts, before their first move spends anything.
    pub fn caveat(self, header: &Header, now: Now) -> Option<String> {
        if puzzles::appraisal(&header.setup).is_some() && (self.hint || header.retry) {
            self.hint.then(|| "You have had help with this puzzle, so this try is assisted.".into())
        } else if self.daily_result {
            Some("This run is practice: the first attempt counts.".into())
        } else if self.hint {
            Some("You had a hint on this puzzle, so until tomorrow it earns one star.".into())
        } else if self.deal && !header.setup.is_puzzle() {
            Some("You have seen this deal before, so this game is assisted.".into())
        } else if let Some(date) = self.spoils_daily {
            Some(format!("This is the deal of the daily of {date}: a move here makes that daily assisted."))
        } else {
            let date = header.daily.filter(|&date| !header.retry && date > now.today())?;
            Some(format!("{date} has not come yet: a move uses up its first attempt, and adds nothing to your streak."))
        }
    }
}
