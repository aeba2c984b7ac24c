//! Games of chance, in which moves are weighed rather than solved.

use super::learnt::{BoardKind, Features, Model, Network, Weights};
use super::{Correction, Hint, Objective};
use crate::engine::{Rules, Seed, Tile};
use crate::games::Move;

/// A move, and what is still to come if it is made.
#[derive(Clone, Copy, Debug)]
pub struct Rated<M> {
    pub choice: M,
    pub value: f32,
    /// The standard error of a value that comes from sampling.
    pub noise: f32,
}

impl<M> Rated<M> {
    pub fn new(choice: M, value: f32) -> Self {
        Self { choice, value, noise: 0.0 }
    }
}

/// How far the coach looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchDepth {
    OneMove,
    /// A quick search over what is on show.
    InSight,
    /// And over what could follow. Hints and grades are of this depth.
    Full,
}

/// A game whose moves the coach rates by a search.
///
/// The effort is counted in positions, never in time, and hidden tiles are never read: a rating depends on
/// nothing but what the player sees.
pub trait Evaluate: Rules<Move: Into<Move> + TryFrom<Move>> {
    /// The shallowest search that uses every tile on show. Luck and accuracy are measured at this depth.
    const GLANCE: SearchDepth;

    fn objective(&self) -> Objective;

    /// Whether a game can end before its time.
    fn can_be_lost(&self) -> bool {
        false
    }

    /// For a game as it was dealt: the least loss that the coach is sure of. `docs/coach.md` has the test of that.
    fn error_threshold(&self) -> f32;

    fn board_kind(&self) -> BoardKind;

    /// Without one, the coach goes by rules of thumb.
    fn model(&self) -> Option<&'static Model> {
        None
    }

    /// The promising moves, and `also`, which changes no other rating.
    fn search(&self, network: Option<&Network>, depth: SearchDepth, also: Option<Self::Move>)
    -> Vec<Rated<Self::Move>>;

    /// The position that gives a move its rating, as the network sees it, unless the game would be over there.
    fn leaf(&self, _: &Network, _: SearchDepth, _: Self::Move) -> Option<Features> {
        None
    }

    /// What a player who looks no further than this move would make of each.
    fn rate_greedily(&self) -> Vec<Rated<Self::Move>>;

    /// This position with all that is hidden replaced by what a made-up seed gives.
    fn with_future(&self, future: Seed) -> Self;

    /// This position with nothing to come but what is on show, and then `supposed`.
    fn in_sight(&self, supposed: &[Tile]) -> Self;

    /// What a move achieves.
    fn explain(&self, choice: Self::Move) -> Hint;

    /// How two moves differ.
    fn contrast(&self, own: Self::Move, better: Self::Move) -> Correction;

    /// The search with the built-in weights, in the unit of the stake.
    fn rate(&self, depth: SearchDepth, also: Option<Self::Move>) -> Vec<Rated<Self::Move>> {
        let weights: Option<&Weights> = self.model().map(Model::weights);
        let mut rated = self.search(weights.map(|weights| &weights.network), depth, also);
        if let Some(curve) = weights.and_then(|weights| weights.curve(self.board_kind())) {
            for Rated { value, noise, .. } in &mut rated {
                *noise = curve.at(*value + *noise) - curve.at(*value);
                *value = curve.at(*value);
            }
        }
        rated
    }
}

/// The first of the highest rated.
pub fn best<M: Copy>(rated: &[Rated<M>]) -> Option<Rated<M>> {
    rated.iter().copied().reduce(|best, other| if other.value > best.value { other } else { best })
}

/// What a game is expected to come to, at a glance.
pub fn expected<G: Evaluate>(game: &G) -> f32 {
    best(&game.rate(SearchDepth::InSight, None)).map_or(0.0, |top| game.objective().forecast(game, top.value))
}
