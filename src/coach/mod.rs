//! Hints, reviews, the Slide solver and the bots. Nothing here touches the terminal.

mod appraisal;
pub mod bots;
mod coached;
mod drop;
mod effort;
mod hint;
mod plan;
pub mod puzzle;
mod review;
mod slide;
pub mod solver;
mod swap;
#[cfg(test)]
mod tests;
mod weighed;

pub use coached::{Coach, Coached};
pub use effort::{Limit, Progress};
pub use hint::{Advice, Hint};
pub use review::{Moment, Review};
pub use weighed::Weighed;
