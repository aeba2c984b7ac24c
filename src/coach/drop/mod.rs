//! The Drop coach.

mod appraisal;
mod features;
mod hints;
mod judge;
mod plan;
pub(super) mod position;
mod reasons;
mod search;
mod sequel;
mod weighed;
