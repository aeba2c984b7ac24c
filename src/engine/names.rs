//! The names by which records, commands and settings know a game and a mode. Their order means nothing.

use super::text::capitalised;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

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
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, EnumString, IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    Classic,
    Marathon,
    Arcade,
    Puzzle,
}

impl Mode {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn title(self) -> String {
        capitalised(self.name())
    }
}
