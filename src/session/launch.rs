//! Which game a command or a menu entry leads to.

use super::Session;
use super::assistance::header_now;
use crate::engine::record::Header;
use crate::engine::{Events, Invalid, Rules, Setup};
use crate::games::daily::Daily;
use crate::progress::Dailies;
use crate::store::{Save, Store};
use jiff::civil::Date;

#[derive(Clone, Debug)]
pub enum Launch {
    New(Header),
    Resume(Save),
}

impl Launch {
    pub fn deal(setup: Setup) -> Self {
        Self::New(header_now(setup, None, false))
    }

    /// The first attempt at a daily game if that is unfinished or yet to come, and practice after it.
    pub fn daily(daily: Daily, date: Date, store: &Store) -> Self {
        let game = daily.game();
        let played = Dailies::local(&store.history()).result(date, game).is_some();
        let is_attempt = |Save { header, .. }: &Save| {
            header.daily == Some(date) && header.setup.game == game && header.retry == played
        };
        let new = || Self::New(header_now(daily.setup(date), Some(date), played));
        store.attempts().find(is_attempt).map_or_else(new, Self::Resume)
    }

    pub fn setup(&self) -> &Setup {
        match self {
            Self::New(header) | Self::Resume(Save { header, .. }) => &header.setup,
        }
    }

    /// The session, or `None` for a save that turns out to be damaged: the store has a notice about that.
    pub fn open<R: Rules>(&self, store: &Store, events: &mut Events) -> Result<Option<Session<R>>, Invalid> {
        match self {
            Self::New(header) => Session::start(header.clone(), store, events).map(Some),
            Self::Resume(save) => Ok(Session::resume(save, store)),
        }
    }
}
