//! The opponents of Versus, and the coach's advice in a match.
//!
//! Read `PlayStyle` first: the opponents and the coach share one search, and differ only in their styles.

mod evaluate;
mod reasons;
mod style;
#[cfg(test)]
mod tests;

pub use evaluate::{choose, drop_facts};
