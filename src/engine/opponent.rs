//! Who plays the other side of a match, and in which order the sides move.

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr};

use super::PlayerName;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Display, IntoStaticStr)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Opponent {
    Magpie,
    Tortoise,
    Beaver,
    Heron,
    Owl,
    /// A second person at this keyboard.
    #[strum(to_string = "Two players")]
    Human,
    /// A person at another computer. Each side keeps the match from its own point of view.
    #[strum(to_string = "{name}")]
    Friend {
        name: PlayerName,
        drops_first: bool,
    },
}

impl Opponent {
    /// Those that can be chosen. Flags and share codes name one by its place in this list, counted from 1.
    pub const ALL: [Opponent; 6] = [Self::Magpie, Self::Tortoise, Self::Beaver, Self::Heron, Self::Owl, Self::Human];
    /// The bots, from the weakest to the strongest.
    pub const LADDER: &[Opponent] = Self::ALL.split_at(5).0;

    /// The place in [`Opponent::ALL`]. A friend has that of a second person.
    pub fn number(self) -> u64 {
        Self::ALL.iter().position(|&other| other == self).unwrap_or(Self::LADDER.len()) as u64 + 1
    }

    pub fn numbered(number: u64) -> Option<Self> {
        Self::ALL.into_iter().find(|opponent| opponent.number() == number)
    }

    /// Returns the bot one rung higher on the ladder.
    pub fn above(self) -> Option<Self> {
        Self::numbered(self.number() + 1).filter(|next| Self::LADDER.contains(next))
    }

    pub fn is_bot(self) -> bool {
        Self::LADDER.contains(&self)
    }

    pub fn friend(self) -> Option<PlayerName> {
        if let Self::Friend { name, .. } = self { Some(name) } else { None }
    }

    pub fn drops_first(self) -> bool {
        matches!(self, Self::Friend { drops_first: true, .. })
    }

    pub fn turn_order(self) -> TurnOrder {
        TurnOrder { players: 2, first_own: usize::from(self.drops_first()) }
    }
}

/// Which of a game's moves are the player's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnOrder {
    pub players: usize,
    /// The index of the player's first move.
    pub first_own: usize,
}

impl TurnOrder {
    pub const SOLO: Self = Self { players: 1, first_own: 0 };

    pub fn is_own(self, index: usize) -> bool {
        index % self.players == self.first_own
    }

    /// The index of the player's first move at or after `index`.
    pub fn next_own(self, index: usize) -> usize {
        index + usize::from(!self.is_own(index))
    }

    /// The number that the move at `index` has among its own side's moves, from 1.
    pub fn number_of(self, index: usize) -> usize {
        index / self.players + 1
    }
}
