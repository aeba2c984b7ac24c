//! The coach of Slide: hints from the solver or from the method that people learn, and reviews by stages.
//!
//! Read [`hint`] first.

mod hints;
mod method;
mod review;

#[cfg(test)]
mod tests;

pub use hints::{SlidePlan, hint, method_hint};
pub(super) use method::next_step;
pub use review::{review_blind, review_classic, review_run};
