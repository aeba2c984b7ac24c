//! The opponents of Versus, and the coach's advice in a match.

mod evaluate;
mod reasons;
mod search;
mod style;
#[cfg(test)]
mod tests;

pub use search::choose;
