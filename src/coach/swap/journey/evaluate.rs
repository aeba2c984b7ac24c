//! Journey as a game whose moves are weighed.

use super::judge::seen_by_the_network;
use super::reasons::{self, Headway};
use crate::coach::learnt::{BoardKind, Features, Model, Network};
use crate::coach::swap::search::{Search, visibly};
use crate::coach::swap::swapping::Judge;
use crate::coach::{Correction, Evaluate, Hint, Objective, Rated, SearchDepth};
use crate::engine::{Game, Mode, Rules, Seed, Status, Tile};
use crate::games::swap::Pair;
use crate::games::swap::journey::JourneyGame;

/// The effort for one position, in cells looked at.
const EFFORT: usize = 300_000;

impl Evaluate for JourneyGame {
    const GLANCE: SearchDepth = SearchDepth::OneMove;

    fn objective(&self) -> Objective {
        Objective::Turns
    }

    fn error_threshold(&self) -> f32 {
        0.9
    }

    fn board_kind(&self) -> BoardKind {
        BoardKind { size: self.board().size(), types: self.types() }
    }

    fn model(&self) -> Option<&'static Model> {
        Model::find(Game::Swap, Mode::Journey, self.board_kind())
    }

    fn leaf(&self, _: &Network, _: SearchDepth, pair: Pair) -> Option<Features> {
        visibly(self, pair).filter(|next| next.status() != Status::Won).map(|next| seen_by_the_network(&next))
    }

    fn search(&self, network: Option<&Network>, depth: SearchDepth, also: Option<Pair>) -> Vec<Rated<Pair>> {
        let mut search = Search::new(self, network.map_or(Judge::RuleOfThumb, Judge::Learnt));
        if depth == SearchDepth::Full { search.in_depth(EFFORT, also) } else { search.at_a_glance() }
    }

    /// The most for the goals now, and among equals the most points.
    fn rate_greedily(&self) -> Vec<Rated<Pair>> {
        let rate = |choice| {
            let next = visibly(self, choice)?;
            Some(Rated::new(
                choice,
                10_000.0 * Headway::between(self, &next).amount as f32 + (next.score() - self.score()) as f32,
            ))
        };
        self.moves().into_iter().filter_map(rate).collect()
    }

    fn with_future(&self, future: Seed) -> Self {
        self.imagine(Some(future))
    }

    fn in_sight(&self, _: &[Tile]) -> Self {
        self.imagine(None)
    }

    fn explain(&self, pair: Pair) -> Hint {
        reasons::explain(self, Judge::of(self.model()), pair)
    }

    fn contrast(&self, own: Pair, better: Pair) -> Correction {
        reasons::contrast(self, Judge::of(self.model()), own, better)
    }
}
