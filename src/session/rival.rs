//! The other side of a game: a named source of moves, on the player's board or on one of its own.

use super::Race;
use crate::coach::{Coach, JobHandle, versus};
use crate::engine::{Events, Opponent};
use crate::games::record::{GhostId, Header, Playthrough, Record};
use crate::games::{GameState, Move, Seat};

#[derive(Clone)]
pub enum Rival {
    /// Takes turns with the player in one game, so its moves are in the player's record.
    Match(MoveSource),
    /// Plays the same deal in a game of its own.
    Race(Box<Race>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveSource {
    Bot(Opponent),
    /// A second person, whose moves come in like the player's.
    Keyboard,
    Coach,
    /// A finished game, whose moves are all known from the start.
    Ghost,
}

impl Rival {
    /// The rival that a game's header names. A ghost needs its `record`.
    pub fn of(header: &Header, record: Option<&Record>) -> Option<Self> {
        if let Some(opponent) = header.setup.opponent() {
            let source = if opponent == Opponent::Human { MoveSource::Keyboard } else { MoveSource::Bot(opponent) };
            return Some(Self::Match(source));
        }
        let race = match header.ghost? {
            GhostId::Coach => {
                let own_header = Header::new(header.setup.clone(), header.started);
                Race::new(MoveSource::Coach, Playthrough::deal(own_header, &mut Events::ignored()).ok()?)
            }
            GhostId::Record(_) => Race::new(MoveSource::Ghost, record?.play().ok()?),
        };
        Some(Self::Race(Box::new(race)))
    }
}

impl MoveSource {
    /// The name on a label, such as `coach` or `Heron`.
    pub fn label(self) -> String {
        match self {
            Self::Bot(opponent) => opponent.name_of(Seat::Second),
            Self::Keyboard => Opponent::Human.name_of(Seat::Second),
            Self::Coach => "coach".into(),
            Self::Ghost => "ghost".into(),
        }
    }

    /// The name within a sentence, such as `the coach` or `Heron`.
    pub fn name(self) -> String {
        match self {
            Self::Bot(_) | Self::Keyboard => self.label(),
            Self::Coach | Self::Ghost => format!("the {}", self.label()),
        }
    }

    /// Works out a move, which can take a moment. People and ghosts cannot be asked.
    pub fn choose(self, position: &GameState, coach: &Coach, job: &JobHandle) -> Option<Move> {
        match self {
            Self::Bot(opponent) => versus::choose(opponent, position.as_match()?).map(Move::Drop),
            Self::Coach => coach.own_move(position, job),
            Self::Keyboard | Self::Ghost => None,
        }
    }
}
