//! A game in play: its record, its clock, its resets and what makes it assisted. Both front ends drive a [`Session`].

mod assistance;
mod attempt;
mod drill;
mod game;
mod launch;
mod race;
mod resets;
mod reviews;
mod sharing;
mod stopwatch;
#[cfg(test)]
mod tests;
mod trial;
mod unfinished;
mod veil;

pub use assistance::Restart;
pub use drill::{Drill, Source};
pub use game::{Session, Undone};
pub use launch::Launch;
pub use race::{Lead, Race, check_raceable};
pub use reviews::{ReviewJob, Reviewer};
pub use sharing::save_for_a_friend;
pub use trial::{Outcome, Trial};
pub use unfinished::Unfinished;
