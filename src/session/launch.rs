//! Which game a command or a menu entry leads to.

use jiff::civil::Date;

use super::assistance::header_now;
use super::race::check_raceable;
use super::{Controller, Services, Session};
use crate::clock::Now;
use crate::engine::{Invalid, PlayerId, PlayerName, Setup, invalid};
use crate::games::Daily;
use crate::games::record::{GhostId, Header, Record};
use crate::store::{Journal, Place, Save, View};

#[derive(Clone)]
pub enum Launch {
    Deal(Setup),
    /// If its result is in already, the session finds that out and becomes practice.
    Daily(Daily, Date),
    /// A race on the deal of a finished game, against its ghost. It may have come as a friend's challenge.
    Race {
        ghost: Box<Record>,
        friend: Option<(PlayerId, PlayerName)>,
    },
    RaceCoach(Setup),
    Resume(Box<Save>),
    /// The save that was played last.
    Latest,
    /// A recorded game, which the player continues after `made` moves.
    TakeOver {
        record: Box<Record>,
        made: usize,
    },
}

/// A session, with the journal of the save that it was resumed from.
type Opened = (Session, Option<Journal>);

impl Launch {
    pub fn race(ghost: Record) -> Self {
        Self::Race { ghost: Box::new(ghost), friend: None }
    }

    /// Fails unless a record is a game that can be raced, and plays through to its end.
    pub fn check_ghost(record: &Record) -> Result<(), Invalid> {
        if !record.play().map_err(|error| invalid!("{error}"))?.closed {
            return Err(invalid!("the game is unfinished, and only a finished one has a ghost"));
        }
        check_raceable(&record.header.setup)
    }

    /// Opens the game, which can mean reading files. Returns `None` if there is no save that can be resumed: the store
    /// has a notice about any that is damaged.
    pub fn open(self, services: &Services, now: Now) -> Result<Option<Controller>, Invalid> {
        let Some((mut session, journal)) = self.open_session(services, now)? else { return Ok(None) };
        // A live game whose friend is gone would be filed, so it expects them from the start.
        let link = super::controller::reconnect(&mut session, services, now);
        Ok(Some(Controller::new(session, journal, link, services, now)))
    }

    fn open_session(self, services: &Services, now: Now) -> Result<Option<Opened>, Invalid> {
        let dealt = |setup: Setup| header_now(setup, None, false, now);
        let (header, ghost) = match self {
            Self::Deal(setup) => (dealt(setup), None),
            Self::Daily(daily, date) => (header_now(daily.setup(date), Some(date), false, now), None),
            Self::RaceCoach(setup) => {
                check_raceable(&setup)?;
                (Header { ghost: Some(GhostId::Coach), ..dealt(setup) }, None)
            }
            Self::Race { ghost, friend } => {
                Self::check_ghost(&ghost)?;
                let id = Some(GhostId::Record(ghost.checksum()));
                (Header { ghost: id, ..dealt(ghost.header.setup.clone()) }.against(friend), Some(ghost))
            }
            Self::Resume(save) => return Ok(resume(&save, &services.store.refresh_saves(), services)),
            Self::Latest => {
                let view = services.store.refresh_saves();
                return Ok(view.saves().find_map(|save| resume(save, &view, services)));
            }
            Self::TakeOver { record, made } => {
                if record.header.setup.friend().is_some() {
                    return Err(invalid!("a match against a friend cannot be taken over"));
                }
                let played = record.play().map_err(|error| invalid!("that game cannot be replayed: {error}"))?;
                return Ok(Session::take_over(played, made, now).map(|session| (session, None)));
            }
        };
        start(header, ghost.as_deref(), services, now).map(Some)
    }
}

/// A daily's code or a friend's daily is the daily, however the player came to it.
fn start(header: Header, ghost: Option<&Record>, services: &Services, now: Now) -> Result<Opened, Invalid> {
    let Some(date) = header.daily.or_else(|| Daily::date_of(&header.setup, now.today())) else {
        return Ok((Session::start(header, ghost)?, None));
    };
    let as_daily = Header { ghost: header.ghost, ..header_now(header.setup.clone(), Some(date), false, now) }
        .against(header.friend_with_id());
    let (mut session, journal) = match resume_daily(&as_daily, services) {
        Some((mut session, journal)) => {
            session.join_race(&as_daily, ghost);
            (session, journal)
        }
        None => (Session::start(as_daily, ghost)?, None),
    };
    session.is_unexpected_daily = header.daily.is_none() && session.played().header.is_first_daily_attempt();
    Ok((session, journal))
}

/// Resumes the attempt at a daily that is under way: the one that counts, or else practice. A race is no reason to go
/// back to unfinished practice.
fn resume_daily(wanted: &Header, services: &Services) -> Option<Opened> {
    let is_wanted = |Save { header, .. }: &&Save| {
        header.daily == wanted.daily
            && header.setup.game == wanted.setup.game
            && (!header.retry || wanted.ghost.is_none())
    };
    let view = services.store.refresh_saves();
    resume(view.attempts().filter(is_wanted).min_by_key(|save| save.header.retry)?, &view, services)
}

fn resume(save: &Save, view: &View, services: &Services) -> Option<Opened> {
    let (played, journal) = view.read_to_resume(save).filter(|(played, _)| !played.closed)?;
    let mut ghost = None;
    if let Some(GhostId::Record(checksum)) = played.header.ghost {
        ghost = view.read_ghost(checksum);
        // A live friend sends their moves again.
        if ghost.is_none() && played.header.live.is_none() {
            services.store.tell("The ghost of this race is lost, so you play on alone.".into());
        }
    }
    let place = if save.is_shelved { Place::Shelf } else { Place::Saves };
    Some((Session::resume(played, ghost.as_ref(), place), Some(journal)))
}
