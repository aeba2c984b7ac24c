//! Who else is playing. A header stores that in several fields, and this file alone makes sense of them.

use super::live::Live;
use super::{Race, Racer};
use crate::engine::{Events, Opponent};
use crate::games::record::{GhostId, Header, Playthrough, Record};

pub enum Participants {
    /// The player has the board to themselves. A ghost or the coach may race them on the same deal.
    Solo(Option<Box<Race>>),
    /// A bot or a second person at this keyboard takes turns with the player, so their moves are in the same record.
    Match(Opponent),
    /// A friend at another computer, in a match or a race.
    Live(Box<Live>),
}

impl Participants {
    /// The participants that a header names. `ghost` is the record of a racer who has finished.
    pub fn of(header: &Header, ghost: Option<&Record>) -> Self {
        let race = |racer: Racer| {
            let game = match ghost {
                Some(record) => record.play().ok()?,
                None if matches!(racer, Racer::Ghost | Racer::Challenger(_)) => return None,
                None => {
                    Playthrough::deal(Header::new(header.setup.clone(), header.started), &mut Events::ignored()).ok()?
                }
            };
            Some(Race::new(racer, game))
        };
        if let Some(game) = header.live {
            let friend = header.friend().unwrap_or_default();
            let race = if header.setup.is_match() { None } else { race(Racer::LiveFriend(friend)) };
            return Self::Live(Box::new(Live::new(friend, game, race)));
        }
        if let Some(opponent) = header.setup.opponent() {
            return Self::Match(opponent);
        }
        let racer = match header.ghost {
            Some(GhostId::Coach) => Racer::Coach,
            _ => header.friend().map_or(Racer::Ghost, Racer::Challenger),
        };
        Self::Solo(race(racer).map(Box::new))
    }

    pub fn race(&self) -> Option<&Race> {
        match self {
            Self::Solo(race) => race.as_deref(),
            Self::Match(_) => None,
            Self::Live(live) => live.race.as_ref(),
        }
    }

    pub fn race_mut(&mut self) -> Option<&mut Race> {
        match self {
            Self::Solo(race) => race.as_deref_mut(),
            Self::Match(_) => None,
            Self::Live(live) => live.race.as_mut(),
        }
    }
}
