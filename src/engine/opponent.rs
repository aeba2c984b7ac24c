//! The other player of a match.

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    Magpie,
    Tortoise,
    Beaver,
    Heron,
    Owl,
    #[strum(to_string = "Two players")]
    Human,
}

impl Opponent {
    /// Flags and share codes name one by its place here, counted from 1.
    pub const ALL: [Opponent; 6] = [Self::Magpie, Self::Tortoise, Self::Beaver, Self::Heron, Self::Owl, Self::Human];
    /// The bots, from the weakest to the strongest.
    pub const LADDER: &[Opponent] = Self::ALL.split_at(5).0;

    pub fn number(self) -> u64 {
        Self::ALL.iter().position(|&other| other == self).unwrap_or(0) as u64 + 1
    }

    pub fn numbered(number: u64) -> Option<Self> {
        Self::ALL.into_iter().find(|opponent| opponent.number() == number)
    }

    /// The bot one rung higher.
    pub fn above(self) -> Option<Self> {
        Self::numbered(self.number() + 1).filter(|next| Self::LADDER.contains(next))
    }
}
