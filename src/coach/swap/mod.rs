//! The coach of Swap. Its search, hints and reasons also serve Journey, which adds its own in `journey`.
//!
//! Read `SwapSearch`, in `evaluate.rs`, first.

mod evaluate;
mod features;
pub(super) mod habits;
mod hints;
mod journey;
mod reasons;

pub use features::FURTHEST_TARGET;
