//! A match as a game whose moves are weighed. Everything is rated for the one to move.

use super::reasons;
use super::search::plans;
use super::style::Style;
use crate::coach::learnt::network::probability;
use crate::coach::learnt::{BoardKind, Network};
use crate::coach::{Correction, Evaluate, Hint, Objective, Rated, SearchDepth};
use crate::engine::{Opponent, Rules, Seed, Tile};
use crate::games::drop::Column;
use crate::games::drop::versus::Match;

/// The log odds of a win for each unit of lead, fitted to 200 matches of the coach against itself.
const ODDS_PER_LEAD: f32 = 0.095;

fn rate_in(style: &Style, game: &Match) -> Vec<Rated<Column>> {
    let plans = plans(game, style);
    plans.iter().map(|plan| Rated::new(plan.column(), plan.worth)).collect()
}

impl Evaluate for Match {
    const GLANCE: SearchDepth = SearchDepth::InSight;

    fn objective(&self) -> Objective {
        Objective::Chance
    }

    fn error_threshold(&self) -> f32 {
        5.0
    }

    fn board_kind(&self) -> BoardKind {
        BoardKind { size: self.board().size(), types: self.types() }
    }

    fn search(&self, _: Option<&Network>, depth: SearchDepth, _: Option<Column>) -> Vec<Rated<Column>> {
        let style = if depth == SearchDepth::Full { Style::COACH } else { Style::of(Opponent::Heron) };
        let chance = |rated: Rated<Column>| Rated::new(rated.choice, 100.0 * probability(ODDS_PER_LEAD * rated.value));
        rate_in(&style, self).into_iter().map(chance).collect()
    }

    fn rate_greedily(&self) -> Vec<Rated<Column>> {
        rate_in(&Style::of(Opponent::Magpie), self)
    }

    fn with_future(&self, future: Seed) -> Self {
        self.imagine(future)
    }

    fn in_sight(&self, supposed: &[Tile]) -> Self {
        self.solo(supposed)
    }

    fn explain(&self, column: Column) -> Hint {
        reasons::explain(self, column)
    }

    fn contrast(&self, own: Column, better: Column) -> Correction {
        reasons::contrast(self, own, better)
    }
}
