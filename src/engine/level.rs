//! A level, as a record holds it.

use super::Points;
use serde::{Deserialize, Serialize};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use strum::{EnumString, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Obstacle {
    Frost,
    Crates,
    Locks,
    Cargo,
    Moss,
}

impl Obstacle {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Goal {
    Collect {
        number: u16,
        count: u32,
    },
    /// None of it is to be left on the board.
    Clear(Obstacle),
}

/// How far one goal has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GoalProgress {
    pub goal: Goal,
    pub left: u32,
    /// What was left at the start. Moss can grow beyond that.
    pub total: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    /// Counted from 1. A player's own level has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<u16>,
    pub name: String,
    pub moves: u32,
    pub goals: Vec<Goal>,
    /// The scores for a second star and for a third.
    pub stars: [Points; 2],
    pub board: String,
}

impl Level {
    /// Such as `12. Thin ice`.
    pub fn title(&self) -> String {
        self.number.map_or_else(|| self.name.clone(), |number| format!("{number}. {}", self.name))
    }

    /// Tells it from other levels: by its number, or else by all that it says.
    pub(super) fn identity(&self) -> (Option<u16>, u64) {
        let hash = || BuildHasherDefault::<DefaultHasher>::default().hash_one(self);
        (self.number, if self.number.is_some() { 0 } else { hash() })
    }
}
