//! Which game a command or a menu entry leads to.

use jiff::civil::Date;

use super::Session;
use super::assistance::header_now;
use super::race::check_raceable;
use crate::engine::{Events, Invalid, Setup, invalid};
use crate::games::Daily;
use crate::games::record::{GhostId, Header, Record};
use crate::progress::Dailies;
use crate::store::{Save, Store};

#[derive(Clone, Debug)]
pub enum Launch {
    New(Header),
    /// A new game beside the ghost of this record.
    Race(Header, Record),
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
        Ok(Self::Race(header, record))
    }

    /// A daily game: the one that counts until that is finished, and practice from then on.
    pub fn daily(daily: Daily, date: Date, store: &Store) -> Self {
        let game = daily.game();
        let is_played = Dailies::local(&store.history()).result(date, game).is_some();
        let is_its_save = |Save { header, .. }: &Save| {
            header.daily == Some(date) && header.setup.game == game && header.retry == is_played
        };
        match store.attempts().find(is_its_save) {
            Some(save) => Self::Resume(save),
            None => Self::New(header_now(daily.setup(date), Some(date), is_played)),
        }
    }

    pub fn setup(&self) -> &Setup {
        match self {
            Self::New(header) | Self::Race(header, _) | Self::Resume(Save { header, .. }) => &header.setup,
        }
    }

    /// Opens the session. Returns `None` for a save that turns out to be damaged: the store has a notice about that.
    pub fn open(&self, store: &Store, events: &mut Events) -> Result<Option<Session>, Invalid> {
        match self {
            Self::New(header) => Session::start(header.clone(), None, store, events).map(Some),
            Self::Race(header, ghost) => Session::start(header.clone(), Some(ghost), store, events).map(Some),
            Self::Resume(save) => Ok(Session::resume(save, store)),
        }
    }
}

fn race_header(setup: &Setup, ghost: GhostId) -> Result<Header, Invalid> {
    check_raceable(setup)?;
    Ok(Header { ghost: Some(ghost), ..header_now(setup.clone(), None, false) })
}
