//! The words that the logs of the cascade games share.

use crate::engine::Report;

/// What a move earned, as the log puts it.
pub fn earnings(report: Report) -> String {
    match report.chain {
        0 => String::new(),
        1 => format!("line +{}", report.points),
        // The log is narrow.
        steps if report.points >= 1000 => format!("×{steps} +{}", report.points),
        steps => format!("chain ×{steps} +{}", report.points),
    }
}
