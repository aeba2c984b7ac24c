//! The Swap coach.

mod features;
mod hints;
mod judge;
mod reasons;
mod search;
mod sight;
mod weighed;

pub use features::FURTHEST_TARGET;
