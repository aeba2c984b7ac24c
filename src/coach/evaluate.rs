//! What the coach needs of a game of chance, whose moves it rates because it cannot solve them.

use super::habit::{MoveLapses, WeightedHabit};
use super::learnt::{BoardKind, Features, Model, Network, Weights};
use super::play_out::Achieved;
use super::{Correction, Evidence, Habit, Hint, Objective};
use crate::engine::{Rules, Seed, Status, Tile};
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
    /// One move, with nothing that follows it.
    OneMove,
    /// A quick search over what is on show.
    InSight,
    /// A search over what is on show and what could follow. Hints and grades use this depth.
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

    /// Returns the rating of this game, which is over.
    fn final_rating(&self) -> f32 {
        self.objective().at_the_end()
    }

    /// Returns the smallest loss that the coach is sure of. Call it on the game as it was dealt. `docs/coach.md` tests
    /// these thresholds.
    fn error_threshold(&self) -> f32;

    /// Returns what a poor move costs the player who has come to this position, for each unit that it would cost the
    /// coach. `opening` is the coach's rating of the deal. The figures are fitted to the play-outs in `docs/coach.md`.
    fn strength(&self, opening: f32) -> f32;

    fn board_kind(&self) -> BoardKind;

    /// Returns the trained model for this board. Without one, the coach goes by rules of thumb.
    fn model(&self) -> Option<&'static Model> {
        None
    }

    /// Rates the promising moves, and the move `also`, which changes no other rating.
    fn search(&self, network: Option<&Network>, depth: SearchDepth, also: Option<Self::Move>)
    -> Vec<Rated<Self::Move>>;

    /// Returns the features of the position that gives a move its rating, unless the game would be over there.
    fn leaf(&self, _: &Network, _: SearchDepth, _: Self::Move) -> Option<Features> {
        None
    }

    /// Rates each move as a player would who looks no further than that move.
    fn rate_greedily(&self) -> Vec<Rated<Self::Move>>;

    /// Returns a copy in which all that is hidden comes from the seed `future`.
    fn with_future(&self, future: Seed) -> Self;

    /// Returns a copy that deals only the tiles on show, and then `supposed`.
    fn without_hidden_tiles(&self, supposed: &[Tile]) -> Self;

    /// Says what a move achieves.
    fn explain(&self, choice: Self::Move) -> Hint;

    /// Says why `better` is better than the player's `own` move, if there is a reason with such evidence.
    fn contrast(&self, own: Self::Move, better: Self::Move, evidence: Evidence) -> Option<Correction>;

    /// Measures what the moves from `start` to here have achieved, in a few ways. The first is what the game is for.
    fn achieved_since(&self, start: &Self) -> Vec<Achieved> {
        vec![Achieved::points(start, self)]
    }

    /// Returns the habits that a review of this mode looks for.
    fn habits(&self) -> &'static [WeightedHabit];

    /// Returns each move that is on offer, with the habits that it would show.
    fn lapses_by_move(&self) -> Vec<MoveLapses<Self::Move>>;

    /// Says why `better` is better than the player's `own` move in the terms of a habit, if only `own` is a lapse of it.
    fn illustrate(&self, habit: Habit, own: Self::Move, better: Self::Move) -> Option<Correction>;

    /// Whether two moves do the same, however they are written.
    fn is_same_move(&self, a: Self::Move, b: Self::Move) -> bool {
        a == b
    }

    /// Searches with the built-in weights, and calibrates the ratings to the unit of the objective.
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

/// Returns the highest rated move, and the first among equals.
pub fn best<M: Copy>(rated: &[Rated<M>]) -> Option<Rated<M>> {
    rated.iter().copied().reduce(|best, other| if other.value > best.value { other } else { best })
}

/// Returns the forecast for a game, from a quick search.
pub fn expected<G: Evaluate>(game: &G) -> f32 {
    best(&game.rate(SearchDepth::InSight, None)).map_or(0.0, |top| game.objective().forecast(game, top.value))
}

/// Returns what a game has earned plus what a quick search expects of it.
pub fn expected_total<G: Evaluate>(game: &G) -> f32 {
    total_at_a_glance(game, &glance(game))
}

/// Rates the moves of a game by a quick search. A game that is over has none.
pub fn glance<G: Evaluate>(game: &G) -> Vec<Rated<G::Move>> {
    if game.status() == Status::Playing { game.rate(G::GLANCE, None) } else { Vec::new() }
}

/// Returns [`expected_total`], from a [`glance`] that has been taken already.
pub fn total_at_a_glance<G: Evaluate>(game: &G, glance: &[Rated<G::Move>]) -> f32 {
    game.objective().banked(game) + best(glance).map_or_else(|| game.final_rating(), |rated| rated.value)
}

/// Returns the share of the coach's `opening` forecast that a game for points has come to, or is heading for.
pub fn share_of_forecast<G: Evaluate>(game: &G, opening: f32) -> f32 {
    if game.model().is_none() { 1.0 } else { (expected_total(game) / opening.max(1.0)).clamp(0.0, 1.0) }
}
