//! Hints, reviews, the Slide solver and the bots. Nothing here touches the terminal.

pub mod bots;
mod coached;
mod correction;
mod drop;
mod effort;
mod exercise;
mod grade;
mod grading;
mod hint;
pub mod learnt;
mod luck;
mod plan;
pub mod puzzle;
mod review;
mod slide;
pub mod solver;
mod stages;
mod stake;
mod swap;
#[cfg(test)]
mod tests;
mod trace;
pub mod versus;
mod weighed;
mod words;

pub use coached::{Coach, Coached, review_in_full};
pub use correction::{Correction, Reason, Side};
pub use effort::{Limit, Progress};
pub use exercise::way_to;
pub use grade::{Grade, GradedMove};
pub use hint::{Advice, Errand, Hint, HintStyle};
pub use review::{Accuracy, Draft, Review};
pub use stages::Stages;
pub use stake::{DISCOUNT, Stake};
pub use swap::FURTHEST_TARGET;
pub use weighed::{Depth, Rated, Weighed, best};
