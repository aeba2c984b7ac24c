//! Games of chance, in which moves are weighed rather than solved.

use crate::engine::Rules;
use crate::games::Spec;

/// A move and how good it looks. Only differences within one position mean anything.
#[derive(Clone, Copy, Debug)]
pub struct Rated<M> {
    pub choice: M,
    pub value: f32,
}

/// The effort is counted in positions, never in time, and hidden tiles are never read: a rating depends on
/// nothing but what the player sees.
pub trait Weighed: Rules {
    const SPEC: &'static Spec;

    /// The promising moves, and `also`.
    fn rate(&self, also: Option<Self::Move>) -> Vec<Rated<Self::Move>>;

    /// What a player who looks no further than this move would make of each.
    fn rate_greedily(&self) -> Vec<Rated<Self::Move>>;

    /// What a move achieves, such as "sets up a chain of 2".
    fn explain(&self, choice: Self::Move) -> String;

    fn is_puzzle(&self) -> bool;
}

/// The first of the highest rated.
pub fn best<M: Copy>(rated: &[Rated<M>]) -> Option<Rated<M>> {
    rated.iter().copied().reduce(|best, other| if other.value > best.value { other } else { best })
}
