//! What makes one result better than another.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    HighestScore,
    FewestTurns,
}
