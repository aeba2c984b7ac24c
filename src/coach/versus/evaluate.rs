//! A match as a game whose moves are weighed. Everything is rated for the one to move.

use super::reasons;
use super::search::{choose, plans};
use super::style::Style;
use crate::coach::learnt::network::probability;
use crate::coach::learnt::{BoardKind, Network};
use crate::coach::{Correction, Evaluate, Hint, Objective, Rated, SearchDepth};
use crate::engine::{Mover, Opponent, Rules, Seed, Tile};
use crate::games::GameInfo;
use crate::games::drop::versus::{Match, outcome};
use crate::games::drop::{self, Column};

/// The log odds of a win for each unit of lead, fitted to 200 matches of the coach against itself.
const ODDS_PER_LEAD: f32 = 0.095;

fn rate_in(style: &Style, game: &Match) -> Vec<Rated<Column>> {
    let plans = plans(&game.for_mover(), style);
    plans.iter().map(|plan| Rated::new(plan.column(), plan.worth)).collect()
}

impl Evaluate for Match {
    const INFO: &'static GameInfo = &drop::INFO;
    const GLANCE: SearchDepth = SearchDepth::InSight;

    fn is_puzzle(&self) -> bool {
        false
    }

    fn objective(&self) -> Objective {
        Objective::Chance
    }

    /// A poor chance has little left to lose in any case.
    fn can_be_lost(&self) -> bool {
        false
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

    fn imagined(&self, future: Seed) -> Self {
        self.imagine(future)
    }

    fn in_sight(&self, supposed: &[Tile]) -> Self {
        self.solo(supposed)
    }

    fn standing(&self) -> String {
        outcome(self.opponent(), self.status(), self.turns())
    }

    fn explain(&self, column: Column) -> Hint<Column> {
        reasons::explain(&self.for_mover(), column)
    }

    fn contrast(&self, own: Column, better: Column) -> Correction<Column> {
        reasons::contrast(&self.for_mover(), own, better)
    }

    fn bot_move(&self) -> Option<Column> {
        if self.mover() == Mover::Bot { choose(self.opponent(), self) } else { None }
    }
}
