//! The coach: hints, reviews, the bots and opponents, and the Slide solver. It reads games and returns data and
//! sentences; nothing here touches the terminal.
//!
//! Read [`Coach`], in `advisor.rs`, first: it passes each request on to the part that knows the game. Games of chance
//! implement [`Evaluate`] (in `drop`, `swap` and `versus`), and `grading` reviews them all alike. Puzzles and Slide
//! hide nothing, so they are solved instead (in `puzzle`, `slide` and `solver`).

mod advisor;
pub mod bots;
mod correction;
mod course;
mod drop;
mod evaluate;
mod grading;
pub mod habit;
mod hint;
mod job;
pub mod learnt;
mod luck;
mod objective;
mod play_out;
pub mod puzzle;
mod review;
mod slide;
pub mod solver;
mod stages;
mod story;
mod swap;
#[cfg(test)]
mod tests;
pub mod versus;
mod wording;

pub use advisor::{
    Coach, drop_facts, grade, play_same_deal, reason_for, swap_facts, tally_habits, without_hidden_tiles,
};
pub use correction::{Correction, Evidence, Reason, Variation};
pub use course::Course;
pub use drop::facts::DropFacts;
pub use evaluate::{Evaluate, Rated, SearchDepth, best};
pub use grading::{Grade, GradedMove};
pub use habit::{Habit, HabitTally};
pub use hint::{Hint, HintResult, HintStyle, TileTarget};
pub use job::{JobHandle, Limit, for_each_number};
pub use objective::{DISCOUNT, Objective};
pub use puzzle::way_to;
pub use review::{Accuracy, Caveat, Findings, Grades, PartialReview, Review, Standing};
pub use slide::method_hint;
pub use stages::Stages;
pub use story::{Account, Entry, NotedMove, Passage, Story};
pub use swap::FURTHEST_TARGET;
pub use swap::habits::SwapFacts;
