//! The Slide solver: optimal where that is within reach, and short everywhere else.

mod beam;
mod cache;
pub mod estimate;
mod fifteen;
pub mod frame;
pub mod guided;
mod manhattan;
mod packed;
mod patterns;
mod reduce;
mod search;
mod solve;
mod stage;
#[cfg(test)]
mod tests;

pub use cache::TableCache;
pub use manhattan::solve as solve_by_manhattan;
pub use patterns::Tables;
pub use reduce::fewest_for_line;
pub use search::{TABLE_SIZE, homes};
pub use solve::{Solution, solve};
