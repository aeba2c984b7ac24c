//! The coach of Journey.

mod evaluate;
mod features;
mod judge;
mod reasons;
mod work;
