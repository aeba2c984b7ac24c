//! A game in play, between the front ends and the rules.
//!
//! Read [`Session`] first: both front ends send every move through it, and it keeps the clock and the save in step.
//! A [`Launch`] opens one. `assistance.rs` alone decides whether a game counts as assisted, and `rival.rs` is whoever
//! plays the other side. A live game starts in a [`Lobby`]. Lessons and practice are a [`Drill`], which is not saved.

mod assistance;
mod drill;
mod game;
mod launch;
mod live;
mod lobby;
mod paste;
mod race;
mod reviews;
mod rival;
mod sharing;
mod stopwatch;
#[cfg(test)]
mod tests;
mod unfinished;
mod veil;

pub use assistance::{daily_at_stake, note_watching};
pub use drill::{Drill, DrillPosition, DrillSource, DrillVerdict};
pub use game::{Restart, Session, Undone};
pub use launch::Launch;
pub use live::FriendNews;
pub use lobby::{FOR_FRIENDS, Lobby};
pub use paste::Pasted;
pub use race::{Lead, Race, check_raceable};
pub use reviews::{ReviewJob, Reviewer};
pub use rival::MoveSource;
pub use sharing::{OpenedChallenge, WrittenChallenge, save_for_a_friend, write_challenge};
pub use unfinished::{QUICK_TO_LOAD, Unfinished};
