//! Versus: two boards, turns in alternation, and chains that send stones. Read [`Match`] first.

mod ready;
mod rules;
#[cfg(test)]
mod tests;
mod well;

pub use ready::ReadyChain;
pub use rules::{Match, Seat, Side, advice_against, outcome, style_in_words};
pub use well::{Blow, StonesOverhead, Well};
