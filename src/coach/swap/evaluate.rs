//! Swap as a game whose moves are weighed.

use super::features::{FURTHEST_TARGET, features};
use super::judge::missing;
use super::search::{Search, visibly};
use super::swapping::Judge;
use super::{hints, reasons};
use crate::coach::evaluate::{Evaluate, Rated, SearchDepth, expected};
use crate::coach::learnt::{BoardKind, Features, Model, Network};
use crate::coach::{Correction, Hint, Objective};
use crate::engine::{Game, Points, Rules, Seed, Tile};
use crate::games::swap::{Pair, SwapGame};

/// The effort for one position, in cells looked at. A classic game can be long, and its review has to be quick.
const ARCADE_EFFORT: usize = 600_000;
const CLASSIC_EFFORT: usize = 160_000;

/// The turns that the points beyond a network's horizon take, at the pace that it expects just within it.
fn turns_beyond(game: &SwapGame, judge: Judge, points: Points) -> f32 {
    const BOARDS: u64 = 8;
    const SPAN: Points = FURTHEST_TARGET / 2;
    let turns_for_span = |seed| {
        let typical = game.redealt(Seed(seed));
        let best = |lack| {
            let rated = Search::new(&typical.lacking(lack), judge).at_a_glance();
            rated.iter().map(|rated| rated.value).fold(f32::MIN, f32::max)
        };
        best(FURTHEST_TARGET - SPAN) - best(FURTHEST_TARGET)
    };
    (0..BOARDS).map(turns_for_span).sum::<f32>() / (BOARDS * SPAN) as f32 * points as f32
}

impl Evaluate for SwapGame {
    const GLANCE: SearchDepth = SearchDepth::OneMove;

    fn objective(&self) -> Objective {
        if self.target().is_some() { Objective::Turns } else { Objective::Points }
    }

    fn error_threshold(&self) -> f32 {
        match self.objective() {
            Objective::Points if self.model().is_some() => 0.03 * expected(self),
            Objective::Points => 7.0 * self.board().size().cells() as f32,
            _ => 0.4,
        }
    }

    fn board_kind(&self) -> BoardKind {
        BoardKind { size: self.board().size(), types: self.types() }
    }

    fn model(&self) -> Option<&'static Model> {
        Model::find(Game::Swap, self.mode(), self.board_kind())
    }

    fn search(&self, network: Option<&Network>, depth: SearchDepth, also: Option<Pair>) -> Vec<Rated<Pair>> {
        let judge = network.map_or(Judge::RuleOfThumb, Judge::Learnt);
        if let Some(beyond @ 1..) = missing(self).map(|missing| missing.saturating_sub(FURTHEST_TARGET))
            && network.is_some()
        {
            let later = turns_beyond(self, judge, beyond);
            let near = self.lacking(FURTHEST_TARGET).search(network, depth, also);
            return near.into_iter().map(|rated| Rated { value: rated.value - later, ..rated }).collect();
        }
        let mut search = Search::new(self, judge);
        match depth {
            SearchDepth::OneMove => search.at_a_glance(),
            SearchDepth::InSight => search.in_sight(),
            SearchDepth::Full if self.target().is_some() && network.is_some() => search.in_depth(CLASSIC_EFFORT, also),
            SearchDepth::Full => search.in_depth(ARCADE_EFFORT, also),
        }
    }

    fn leaf(&self, _: &Network, _: SearchDepth, pair: Pair) -> Option<Features> {
        let next = visibly(self, pair).filter(|next| next.score() > self.score() && missing(next) != Some(0))?;
        Some(features(&next))
    }

    fn rate_greedily(&self) -> Vec<Rated<Pair>> {
        let rate = |choice| Some(Rated::new(choice, visibly(self, choice)?.score() as f32));
        let clearing: Vec<_> = self.moves().into_iter().filter_map(rate).collect();
        if clearing.is_empty() { Search::new(self, Judge::RuleOfThumb).at_a_glance() } else { clearing }
    }

    fn with_future(&self, future: Seed) -> Self {
        self.imagine(Some(future))
    }

    fn in_sight(&self, _: &[Tile]) -> Self {
        self.imagine(None)
    }

    fn explain(&self, pair: Pair) -> Hint {
        hints::explain(self, Judge::of(self.model()), pair)
    }

    fn contrast(&self, own: Pair, better: Pair) -> Correction {
        reasons::contrast(self, Judge::of(self.model()), own, better)
    }
}
