//! The other side of a game: a named source of moves, on the player's board or on one of its own.

use super::Race;
use crate::coach::{Coach, JobHandle, versus};
use crate::engine::{Events, Opponent, PlayerName};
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
    /// A person at another computer, whose moves come in a challenge or over the network.
    Friend(PlayerName),
}

impl Rival {
    /// The rival that a game's header names. A ghost needs its `record`.
    pub fn of(header: &Header, record: Option<&Record>) -> Option<Self> {
        if let Some(opponent) = header.setup.opponent() {
            return Some(Self::Match(match opponent {
                Opponent::Human => MoveSource::Keyboard,
                Opponent::Friend { name, .. } => MoveSource::Friend(name),
                bot => MoveSource::Bot(bot),
            }));
        }
        let source = if header.ghost == Some(GhostId::Coach) {
            MoveSource::Coach
        } else {
            header.friend().map_or(MoveSource::Ghost, MoveSource::Friend)
        };
        let is_live = header.live.is_some();
        let game = match record {
            Some(record) => record.play().ok()?,
            None if is_live || source == MoveSource::Coach => {
                Playthrough::deal(Header::new(header.setup.clone(), header.started), &mut Events::ignored()).ok()?
            }
            None => return None,
        };
        Some(Self::Race(Box::new(Race::new(source, game, is_live))))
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
            Self::Friend(name) => name.to_string(),
        }
    }

    /// The name within a sentence, such as `the coach` or `Heron`.
    pub fn name(self) -> String {
        match self {
            Self::Bot(_) | Self::Keyboard | Self::Friend(_) => self.label(),
            Self::Coach | Self::Ghost => format!("the {}", self.label()),
        }
    }

    /// Works out a move, which can take a moment. People and ghosts cannot be asked.
    pub fn choose(self, position: &GameState, coach: &Coach, job: &JobHandle) -> Option<Move> {
        match self {
            Self::Bot(opponent) => versus::choose(opponent, position.as_match()?).map(Move::Drop),
            Self::Coach => coach.own_move(position, job),
            Self::Keyboard | Self::Ghost | Self::Friend(_) => None,
        }
    }
}
