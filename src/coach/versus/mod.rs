//! The opponents of Versus, and the coach's advice in a match.

mod reasons;
mod search;
mod style;
#[cfg(test)]
mod tests;
mod weighed;

pub use search::choose;
