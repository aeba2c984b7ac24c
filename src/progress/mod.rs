//! How the player is doing: bests, averages, stars and streaks.
//!
//! All of it is worked out from the history, so nothing can disagree with it. Read
//! [`Summary::outcome`](crate::store::Summary::outcome) first, which judges one finished game, and then [`ScoreGroup`],
//! which compares the games of one mode and board. [`Overview`] gathers what the menus show, and
//! [`Advice`] says what to do next.

mod advice;
mod dailies;
mod friends;
mod habits;
mod outcome;
mod overview;
mod people;
mod puzzle_stakes;
mod rating;
mod schedule;
mod score_group;
mod table;
#[cfg(test)]
mod tests;
mod tries;
mod verdict;

pub use advice::Advice;
pub use dailies::{Dailies, Emoji};
pub use friends::{Encounter, Friends, Person};
pub use habits::CurrentHabit;
pub use outcome::{Outcome, local_time};
pub use overview::{Ladder, Overview, Tally, first_without_stars, level_stars, puzzle_stars, total_stars};
pub use people::People;
pub use puzzle_stakes::{PuzzleStakes, next_puzzle_in_words};
pub use rating::RatingHistory;
pub use schedule::{Mistake, Schedule};
pub use score_group::{Accuracies, Average, Bests, Mean, NewBest, ScoreGroup, pace};
pub use table::{Entry, Row, Table};
pub use tries::Tries;
pub use verdict::Verdict;
