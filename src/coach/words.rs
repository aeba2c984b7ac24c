//! Phrases that the reasons of both games use.

use crate::engine::Points;

/// `a line`, or `a chain of 3`.
pub fn cascade(steps: u32) -> String {
    if steps > 1 { format!("a chain of {steps}") } else { "a line".into() }
}

/// `makes a line`, or `starts a chain of 3`.
pub fn starting(steps: u32) -> String {
    format!("{} {}", if steps > 1 { "starts" } else { "makes" }, cascade(steps))
}

/// Such as `makes a line for +10`.
pub fn scores(steps: u32, points: Points) -> String {
    format!("{} for +{points}", starting(steps))
}

/// Such as `makes a line for only +10`, or `clears nothing`.
pub fn scores_only(steps: u32, points: Points) -> String {
    if steps == 0 { "clears nothing".into() } else { format!("{} for only +{points}", starting(steps)) }
}
