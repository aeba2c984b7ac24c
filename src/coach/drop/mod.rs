//! The coach of Drop.
//!
//! Read `DropPosition` first, and then `evaluate.rs`, which searches such positions and rates them.

pub(super) mod evaluate;
pub(super) mod facts;
mod features;
mod hints;
pub(super) mod position;
pub(super) mod reasons;
mod rule_of_thumb;
