//! The opponents of Versus, and the coach's advice in a match.
//!
//! Read `PlayStyle` first: the opponents and the coach share one search, and differ only in their styles.

mod answer;
mod evaluate;
mod reasons;
mod style;
#[cfg(test)]
mod tests;

pub use answer::{Attack, last_answer};
pub use evaluate::{choose, drop_facts};
