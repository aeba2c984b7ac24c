//! The Drop coach.

mod appraisal;
mod evaluate;
mod features;
mod hints;
mod judge;
mod plan;
pub(super) mod position;
mod reasons;
mod search;
mod sequel;
