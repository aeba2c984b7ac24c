//! Versus: two boards, turns in alternation, and chains that send stones.

mod cast;
mod rules;
#[cfg(test)]
mod tests;
mod well;

pub use cast::{advice_against, outcome, style_in_words};
pub use rules::{Match, Seat, Side};
pub use well::{Blow, Well};
