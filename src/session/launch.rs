//! Which game a command or a menu entry leads to.

use jiff::civil::Date;

use super::Session;
use super::assistance::header_now;
use super::race::check_raceable;
use crate::clock::Now;
use crate::engine::{Events, Invalid, PlayerName, Setup, invalid};
use crate::games::Daily;
use crate::games::record::{GhostId, Header, Record};
use crate::store::{Save, Store};

#[derive(Clone)]
pub enum Launch {
    Deal(Setup),
    /// If its result is in already, the session finds that out and becomes practice.
    Daily(Daily, Date),
    /// A race on the deal of a finished game, against its ghost. It may have come as a friend's challenge.
    Race {
        ghost: Box<Record>,
        friend: Option<PlayerName>,
    },
    RaceCoach(Setup),
    Resume(Save),
}

impl Launch {
    pub fn race_coach(setup: &Setup) -> Result<Self, Invalid> {
        check_raceable(setup).map(|()| Self::RaceCoach(setup.clone()))
    }

    /// A race on the deal of a finished game, against its ghost.
    pub fn race_record(record: Record) -> Result<Self, Invalid> {
        if !record.play().map_err(|error| invalid!("{error}"))?.closed {
            return Err(invalid!("the game is unfinished, and only a finished one has a ghost"));
        }
        check_raceable(&record.header.setup)?;
        Ok(Self::Race { ghost: Box::new(record), friend: None })
    }

    /// Opens the session. Returns `None` for a save that turns out to be damaged: the store has a notice about that.
    pub fn open(&self, store: &Store, now: Now, events: &mut Events) -> Result<Option<Session>, Invalid> {
        let dealt = |setup: &Setup| header_now(setup.clone(), None, false, now);
        let (header, ghost) = match self {
            Self::Resume(save) => return Ok(Session::resume(save, store, now)),
            Self::Deal(setup) => (dealt(setup), None),
            Self::Daily(daily, date) => (header_now(daily.setup(*date), Some(*date), false, now), None),
            Self::RaceCoach(setup) => (Header { ghost: Some(GhostId::Coach), ..dealt(setup) }, None),
            Self::Race { ghost, friend } => {
                let id = Some(GhostId::Record(ghost.checksum()));
                (Header { ghost: id, friend: friend.map(Box::new), ..dealt(&ghost.header.setup) }, Some(&**ghost))
            }
        };
        // A daily's code or a friend's daily is the daily, however the player came to it.
        let Some(date) = header.daily.or_else(|| Daily::date_of(&header.setup, now.today())) else {
            return Session::start(header.clone(), ghost, store, now, events).map(Some);
        };
        let as_daily = Header {
            ghost: header.ghost,
            friend: header.friend.clone(),
            ..header_now(header.setup.clone(), Some(date), header.retry, now)
        };
        let mut session = match resume_daily(&as_daily, store, now) {
            Some(mut session) => {
                session.join_race(&as_daily, ghost);
                session
            }
            None => Session::start(as_daily, ghost, store, now, events)?,
        };
        if header.daily.is_none() && session.played().header.is_first_daily_attempt() {
            session.announce_as_daily();
        }
        Ok(Some(session))
    }
}

/// Resumes the attempt at a daily that is under way: the one that counts, or else practice. A race is no reason to go
/// back to unfinished practice.
fn resume_daily(wanted: &Header, store: &Store, now: Now) -> Option<Session> {
    let is_wanted = |Save { header, .. }: &Save| {
        header.daily == wanted.daily
            && header.setup.game == wanted.setup.game
            && (!header.retry || wanted.ghost.is_none())
    };
    let save = store.attempts().filter(is_wanted).min_by_key(|save| save.header.retry)?;
    Session::resume(&save, store, now)
}
