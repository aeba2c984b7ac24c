//! The names by which records, commands and settings know a game and a mode. Their order means nothing.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::text::capitalised;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, EnumString, IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Game {
    Drop,
    Swap,
    Slide,
}

impl Game {
    /// The name in commands, settings and file names.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn title(self) -> String {
        capitalised(self.name())
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    Classic,
    Marathon,
    Arcade,
    Puzzle,
    Journey,
    Versus,
    Relay,
    Series,
    Blind,
}

impl Mode {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn title(self) -> String {
        capitalised(self.name())
    }

    /// The first version of the record format that has this mode. Releases before it leave such records alone.
    pub fn record_version(self) -> u32 {
        match self {
            Self::Classic | Self::Marathon | Self::Arcade | Self::Puzzle => 1,
            Self::Journey => 2,
            Self::Versus | Self::Relay | Self::Series | Self::Blind => 3,
        }
    }
}
