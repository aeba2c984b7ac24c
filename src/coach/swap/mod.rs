//! The Swap coach.

mod contrast;
mod evaluate;
mod features;
mod hints;
mod journey;
mod judge;
mod reasons;
mod search;
mod sight;
mod swapping;

pub use features::FURTHEST_TARGET;
