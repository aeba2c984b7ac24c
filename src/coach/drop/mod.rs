//! The coach of Drop.
//!
//! Read `DropPosition` first, and then `evaluate.rs`, which searches such positions and rates them.

mod evaluate;
mod features;
mod hints;
pub(super) mod position;
mod reasons;
