//! A game in play, between the front ends and the rules.
//!
//! Read [`Controller`] first: both front ends play through it, and it alone saves, sends and files. It drives a
//! [`Session`], which decides and does nothing: that takes a [`Command`] and the time, and has no store, socket or
//! thread. A [`Launch`] opens a game, and a [`Lobby`] a live one. `assistance.rs` alone decides whether a game counts
//! as assisted. Lessons and practice are a [`Drill`], whose sessions are not saved. `sharing.rs` sends games to friends,
//! and `intake.rs` takes theirs in.

mod aim;
mod assistance;
mod command;
mod controller;
mod drill;
mod exercise;
mod field;
mod folders;
mod game;
mod intake;
mod launch;
mod live;
mod lobby;
mod participants;
mod paste;
mod race;
mod recording;
mod resets;
mod reviews;
mod rival;
mod services;
mod sharing;
mod stopwatch;
#[cfg(test)]
mod tests;
mod unfinished;
mod veil;

pub use aim::Aim;
pub use assistance::{daily_at_stake, note_watching};
pub use command::{Command, GamePhase, Restart, Update};
pub use controller::{Controller, Readiness};
pub use drill::{Drill, DrillSource};
pub use exercise::DrillPosition;
pub use field::{Field, Standings};
pub use folders::{BRIEF_WAIT, WHAT_IS_SHARED, join_folder, leave_folder};
pub use game::Session;
pub use intake::{OpenedChallenge, note_person, take_in_chat};
pub use launch::Launch;
pub use lobby::{Accepted, FOR_FRIENDS, Lobby};
pub use paste::{Pasted, as_path};
pub use race::{Lead, Race, Racer, check_raceable};
pub use reviews::{ReviewJob, Reviewer, keep_review};
pub use services::Services;
pub use sharing::{Written, save_for_a_friend, write_challenge, write_day};
pub use unfinished::Unfinished;
