//! Bests, averages, stars and streaks. All of it is worked out from the history, so nothing can disagree with it.

mod accuracies;
mod averages;
mod bests;
mod dailies;
mod figures;
mod ladder;
mod outcome;
mod overview;
mod schedule;
mod score_group;
mod stars;
#[cfg(test)]
mod tests;

pub use accuracies::Accuracies;
pub use averages::Average;
pub use bests::{Bests, NewBest};
pub use dailies::{Dailies, Emoji};
pub use figures::pace;
pub use ladder::Ladder;
pub use outcome::{Outcome, local_time};
pub use overview::Overview;
pub use schedule::{Mistake, Schedule};
pub use score_group::ScoreGroup;
pub use stars::{first_without_stars, level_stars, puzzle_stars, total_stars};
