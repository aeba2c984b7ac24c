//! The Swap coach.

mod contrast;
mod features;
mod hints;
mod journey;
mod judge;
mod reasons;
mod search;
mod sight;
mod swapping;
mod weighed;

pub use features::FURTHEST_TARGET;
