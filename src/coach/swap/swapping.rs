//! What the search and the reasons need of any game of swaps.

use crate::coach::Evaluate;
use crate::coach::learnt::{Model, Network};
use crate::games::swap::Pair;

#[derive(Clone, Copy)]
pub enum Judge<'a> {
    Learnt(&'a Network),
    RuleOfThumb,
}

pub trait Swapping: Evaluate<Move = Pair> {
    /// Whether a swap may make no line.
    fn allows_quiet_swaps(&self) -> bool {
        false
    }

    /// What the swap that led to `after` adds to a rating by itself.
    fn gain(&self, after: &Self) -> f32;

    /// What is still to come after a swap of which only the tiles in sight have been played out.
    fn to_come(&self, judge: Judge) -> f32;

    /// The rating of a game that is over.
    fn at_the_end(&self, _: Judge) -> f32 {
        0.0
    }
}

impl Judge<'_> {
    /// The one that the coach uses in a game with this model.
    pub fn of(model: Option<&'static Model>) -> Self {
        model.map_or(Self::RuleOfThumb, |model| Self::Learnt(&model.weights().network))
    }

    /// The rating of the swap that leads from `before` to `after`.
    pub fn rate<G: Swapping>(self, before: &G, after: &G) -> f32 {
        before.gain(after) + after.to_come(self)
    }
}
