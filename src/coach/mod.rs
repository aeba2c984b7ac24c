//! Hints, reviews, the Slide solver and the bots. Nothing here touches the terminal.

mod advisor;
pub mod bots;
mod correction;
mod drop;
mod effort;
mod evaluate;
mod exercise;
mod grade;
mod grading;
mod hint;
pub mod learnt;
mod luck;
mod objective;

pub mod puzzle;
mod review;
mod slide;
pub mod solver;
mod stages;
mod swap;
#[cfg(test)]
mod tests;
mod trace;
pub mod versus;
mod wording;
mod words;

pub use advisor::{Coach, grade, in_sight, play_same_deal};
pub use correction::{Correction, Reason, Variation};
pub use effort::{JobHandle, Limit};
pub use evaluate::{Evaluate, Rated, SearchDepth, best};
pub use exercise::way_to;
pub use grade::{Grade, GradedMove};
pub use hint::{Advice, Hint, HintStyle, TileTarget};
pub use objective::{DISCOUNT, Objective};
pub use review::{Accuracy, Caveat, Findings, Grades, PartialReview, Review, Standing};
pub use slide::method_hint;
pub use stages::Stages;
pub use swap::FURTHEST_TARGET;
