//! The coach: hints, reviews, the bots and opponents, and the Slide solver. It reads games and returns data and
//! sentences; nothing here touches the terminal.
//!
//! Read [`Coach`], in `advisor.rs`, first: it passes each request on to the part that knows the game. Games of chance
//! implement [`Evaluate`] (in `drop`, `swap` and `versus`), and `grading` reviews them all alike. Puzzles and Slide
//! hide nothing, so they are solved instead (in `puzzle`, `slide` and `solver`).

mod advisor;
pub mod bots;
mod drop;
mod evaluate;
mod grading;
mod hint;
mod job;
pub mod learnt;
mod objective;
pub mod puzzle;
mod review;
mod slide;
pub mod solver;
mod stages;
mod swap;
#[cfg(test)]
mod tests;
pub mod versus;
mod wording;

pub use advisor::{Coach, grade, in_sight, play_same_deal};
pub use evaluate::{Evaluate, Rated, SearchDepth, best};
pub use grading::{Correction, Grade, GradedMove, Reason, Variation};
pub use hint::{Advice, Hint, HintStyle, TileTarget};
pub use job::{JobHandle, Limit};
pub use objective::{DISCOUNT, Objective};
pub use puzzle::way_to;
pub use review::{Accuracy, Caveat, Findings, Grades, PartialReview, Review, Standing};
pub use slide::method_hint;
pub use stages::Stages;
pub use swap::FURTHEST_TARGET;
