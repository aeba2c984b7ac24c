//! The coach of Journey.

mod features;
mod judge;
mod reasons;
mod weighed;
mod work;
