//! A game in play: its record, its clock, its resets and what makes it assisted. Both front ends drive a [`Session`].

mod assistance;
mod attempt;
mod game;
mod launch;
mod resets;
mod stopwatch;
#[cfg(test)]
mod tests;
mod unfinished;

pub use assistance::Restart;
pub use game::{Session, Undone};
pub use launch::Launch;
pub use unfinished::Unfinished;
