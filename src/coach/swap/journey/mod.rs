//! The coach of Journey: Swap's search, aimed at the goals of a level rather than at points.
//!
//! Read `evaluate.rs` first, where each `Need` on the board is counted in moves.

mod evaluate;
mod features;
mod reasons;
