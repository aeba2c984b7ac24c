//! Journey: Arcade's special tiles, on boards with a shape, goals and obstacles. Read [`JourneyGame`] first.

mod check;
pub mod file;
pub mod goals;
pub mod layout;
pub mod levels;
mod obstacles;
mod reach;
mod rules;
#[cfg(test)]
mod tests;

pub use reach::unreachable_goals;
pub use rules::JourneyGame;
