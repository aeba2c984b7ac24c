//! Bests, averages, stars and streaks. All of it is worked out from the history, so nothing can disagree with it.

mod contest;
mod dailies;
mod overview;
mod result;
mod stars;
#[cfg(test)]
mod tests;

pub use contest::{Bests, Contest, NewBest, pace};
pub use dailies::{Dailies, Emoji};
pub use overview::Overview;
pub use result::local_time;
pub use stars::{next_puzzle, puzzle_stars};
