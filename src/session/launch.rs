//! Which game a command or a menu entry leads to.

use jiff::ZonedDateTime;
use jiff::civil::Date;

use super::Session;
use super::assistance::header_now;
use super::race::check_raceable;
use crate::engine::{Events, Invalid, Setup, invalid};
use crate::games::Daily;
use crate::games::record::{GhostId, Header, Record};
use crate::store::{Save, Store};

#[derive(Clone, Debug)]
pub enum Launch {
    New(Header),
    /// A new game beside the ghost of this record.
    Race(Header, Box<Record>),
    Resume(Save),
}

impl Launch {
    pub fn deal(setup: Setup) -> Self {
        Self::New(header_now(setup, None, false))
    }

    pub fn race_coach(setup: &Setup) -> Result<Self, Invalid> {
        race_header(setup, GhostId::Coach).map(Self::New)
    }

    /// A race on the deal of a finished game, against its ghost.
    pub fn race_record(record: Record) -> Result<Self, Invalid> {
        if !record.play().map_err(|error| invalid!("{error}"))?.closed {
            return Err(invalid!("the game is unfinished, and only a finished one has a ghost"));
        }
        let header = race_header(&record.header.setup, GhostId::Record(record.checksum()))?;
        Ok(Self::Race(header, Box::new(record)))
    }

    /// A daily game. If its result is in already, the session finds that out and becomes practice.
    pub fn daily(daily: Daily, date: Date) -> Self {
        Self::New(header_now(daily.setup(date), Some(date), false))
    }

    pub fn setup(&self) -> &Setup {
        match self {
            Self::New(header) | Self::Race(header, _) | Self::Resume(Save { header, .. }) => &header.setup,
        }
    }

    /// Opens the session. Returns `None` for a save that turns out to be damaged: the store has a notice about that.
    pub fn open(&self, store: &Store, events: &mut Events) -> Result<Option<Session>, Invalid> {
        let (header, ghost) = match self {
            Self::Resume(save) => return Ok(Session::resume(save, store)),
            Self::New(header) => (header, None),
            Self::Race(header, ghost) => (header, Some(&**ghost)),
        };
        // A daily's code or a friend's daily is the daily, however the player came to it.
        let Some(date) = header.daily.or_else(|| Daily::date_of(&header.setup, ZonedDateTime::now().date())) else {
            return Session::start(header.clone(), ghost, store, events).map(Some);
        };
        let as_daily = Header {
            ghost: header.ghost,
            friend: header.friend.clone(),
            ..header_now(header.setup.clone(), Some(date), header.retry)
        };
        let mut session = match resume_daily(&as_daily, store) {
            Some(mut session) => {
                session.join_race(&as_daily, ghost);
                session
            }
            None => Session::start(as_daily, ghost, store, events)?,
        };
        if header.daily.is_none() && session.played().header.is_first_daily_attempt() {
            session.announce_as_daily();
        }
        Ok(Some(session))
    }
}

pub(super) fn race_header(setup: &Setup, ghost: GhostId) -> Result<Header, Invalid> {
    check_raceable(setup)?;
    Ok(Header { ghost: Some(ghost), ..header_now(setup.clone(), None, false) })
}

/// Resumes the attempt at a daily that is under way: the one that counts, or else practice. A race is no reason to go
/// back to unfinished practice.
fn resume_daily(wanted: &Header, store: &Store) -> Option<Session> {
    let is_wanted = |Save { header, .. }: &Save| {
        header.daily == wanted.daily
            && header.setup.game == wanted.setup.game
            && (!header.retry || wanted.ghost.is_none())
    };
    let save = store.attempts().filter(is_wanted).min_by_key(|save| save.header.retry)?;
    Session::resume(&save, store)
}
