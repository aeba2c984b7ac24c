//! Rates the moves of a match for the side to move: every way to place the tiles on show, against the other side's best
//! answer.
//!
//! The search is given only the boards and the tiles on show, so it cannot know more than a player does.

use std::collections::HashMap;

use arrayvec::ArrayVec;

use super::reasons;
use super::style::{LOST, PlayStyle, StyleWeights, threats};
use crate::coach::drop::facts::{self, DropFacts};
use crate::coach::drop::position::landings;
use crate::coach::drop::reasons::TwoDrops;
use crate::coach::habit::{MoveLapses, WeightedHabit};
use crate::coach::learnt::network::probability;
use crate::coach::learnt::{BoardKind, Network};
use crate::coach::play_out::Achieved;
use crate::coach::{Correction, Evaluate, Evidence, Habit, Hint, Objective, Rated, SearchDepth};
use crate::engine::{Board, Events, Opponent, Pos, Rules, Seed, Size, Tile};
use crate::games::drop::Column;
use crate::games::drop::versus::{Blow, Match, Seat, Well};

/// The log odds of a win for each unit of lead, fitted to 200 matches of the coach against itself.
const ODDS_PER_LEAD: f32 = 0.095;

fn rate_in(style: &PlayStyle, game: &Match) -> Vec<Rated<Column>> {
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

    fn strength(&self, _: f32) -> f32 {
        1.0
    }

    fn board_kind(&self) -> BoardKind {
        BoardKind { size: self.board().size(), types: self.types() }
    }

    fn search(&self, _: Option<&Network>, depth: SearchDepth, _: Option<Column>) -> Vec<Rated<Column>> {
        let style = match depth {
            SearchDepth::OneMove => PlayStyle::QUICK,
            SearchDepth::InSight => PlayStyle::of(Opponent::Heron),
            SearchDepth::Full => PlayStyle::COACH,
        };
        let chance = |rated: Rated<Column>| Rated::new(rated.choice, 100.0 * probability(ODDS_PER_LEAD * rated.value));
        rate_in(&style, self).into_iter().map(chance).collect()
    }

    fn rate_greedily(&self) -> Vec<Rated<Column>> {
        rate_in(&PlayStyle::of(Opponent::Magpie), self)
    }

    fn with_future(&self, future: Seed) -> Self {
        self.imagine(future)
    }

    fn without_hidden_tiles(&self, supposed: &[Tile]) -> Self {
        self.solo(supposed)
    }

    fn explain(&self, column: Column) -> Hint {
        reasons::explain(self, column)
    }

    fn contrast(&self, own: Column, better: Column, evidence: Evidence) -> Option<Correction> {
        reasons::contrast(self, own, better, evidence)
    }

    fn achieved_since(&self, start: &Self) -> Vec<Achieved> {
        let ready = threats(&self.side(Seat::First).well).first().map_or(0, |&(_, points)| points);
        let points = || Achieved::points(start, self);
        vec![points(), points().and_ready(ready), Achieved::headroom(self.board())]
    }

    fn habits(&self) -> &'static [WeightedHabit] {
        HABITS
    }

    fn lapses_by_move(&self) -> Vec<MoveLapses<Column>> {
        facts::lapses_by_move(&drop_facts(self), HABITS.iter().map(|weighted| weighted.habit))
    }

    fn illustrate(&self, habit: Habit, own: Column, better: Column) -> Option<Correction> {
        TwoDrops::among(&self.mover().well.board, drop_facts(self), own, better)?.illustrate(self, habit)
    }
}

const HABITS: &[WeightedHabit] =
    &[WeightedHabit::new(Habit::Scatters, 1.5), WeightedHabit::new(Habit::BuildsHigh, 3.0)];

/// Returns what the side to move can see of each of its drops.
pub fn drop_facts(game: &Match) -> Vec<DropFacts> {
    let land = |board: &mut Board, at, tile| Well::land(board, at, tile, &mut Events::ignored());
    DropFacts::of_each(&game.mover().well.board, game.mover().upcoming[0], &land)
}

/// The stones that each of the next drops sends.
type StonesPerDrop = [u32; 3];

/// A way to place the tiles on show, and the well that it leads to.
#[derive(Clone)]
pub struct MatchPlan {
    pub drops: ArrayVec<(Column, Blow), 3>,
    pub well: Well,
    /// The plan's value. For a style that watches the other side, this is the lead over it.
    pub worth: f32,
}

impl MatchPlan {
    fn new(well: &Well) -> Self {
        Self { drops: ArrayVec::new(), well: well.clone(), worth: 0.0 }
    }

    pub fn column(&self) -> Column {
        self.drops[0].0
    }

    pub fn stones_per_drop(&self) -> StonesPerDrop {
        std::array::from_fn(|nth| self.drops.get(nth).map_or(0, |(_, blow)| blow.sent))
    }

    pub fn sent(&self) -> u32 {
        self.stones_per_drop().iter().sum()
    }

    fn after(&self, at: Pos, tile: Tile) -> Self {
        let mut next = self.clone();
        next.drops.push((Column(at.col), next.well.drop(at, tile, &mut Events::ignored())));
        next
    }
}

/// Returns how many of its own tiles and of the other side's a search can use, in the time that a move may take.
fn affordable(size: Size) -> (usize, usize) {
    match (size.cols, size.cells()) {
        (..=6, ..=60) => (3, 3),
        (..=8, ..=100) => (3, 2),
        (..=12, _) => (2, 1),
        _ => (1, 1),
    }
}

/// Calls `visit` with every way to go on from `plan` with `tiles`, while `incoming` arrives drop by drop.
fn explore(mut plan: MatchPlan, tiles: &[Tile], incoming: &[u32], visit: &mut impl FnMut(MatchPlan)) {
    let Some((&tile, later)) = tiles.split_first().filter(|_| !plan.well.has_overflowed) else {
        plan.well.receive(incoming.iter().sum());
        return visit(plan);
    };
    let (&now, afterwards) = incoming.split_first().unwrap_or((&0, &[]));
    plan.well.receive(now);
    for at in landings(&plan.well.board) {
        explore(plan.after(at, tile), later, afterwards, visit);
    }
}

/// Returns what a plan's own well is worth. A later overflow is less bad, since the other side's may come first.
fn own_worth(plan: &MatchPlan, weights: &StyleWeights) -> f32 {
    if plan.well.has_overflowed { LOST * (2.0 - 0.3 * plan.drops.len() as f32) } else { weights.worth(&plan.well) }
}

/// Returns the other side's best answer to the stones that it is sent.
pub fn answer(game: &Match, style: &PlayStyle, incoming: StonesPerDrop) -> MatchPlan {
    let other = game.waiter();
    let weights = &style.weights;
    let (_, most_tiles) = affordable(game.board().size());
    let tiles = &other.upcoming[..style.other_tiles.min(most_tiles)];
    let mut best = MatchPlan { worth: f32::MIN, ..MatchPlan::new(&other.well) };
    explore(MatchPlan::new(&other.well), tiles, &incoming, &mut |mut plan| {
        plan.worth = own_worth(&plan, weights) + weights.sent * plan.sent() as f32;
        if plan.worth > best.worth {
            best = plan;
        }
    });
    best
}

/// Returns the mover's best plan that starts in each column with room.
pub fn plans(game: &Match, style: &PlayStyle) -> Vec<MatchPlan> {
    plans_among(game, style, None)
}

/// Returns the mover's best plan that starts in each of the columns `only`, or else in each with room.
pub fn plans_among(game: &Match, style: &PlayStyle, only: Option<&[Column]>) -> Vec<MatchPlan> {
    let own = game.mover();
    let weights = &style.weights;
    let mut from = MatchPlan::new(&own.well);
    if !style.sees_stones {
        from.well.waiting = [0; 2];
    }
    let (most_tiles, _) = affordable(game.board().size());
    let tiles = &own.upcoming[..style.own_tiles.min(most_tiles)];
    let mut answers = HashMap::new();
    let mut best: Vec<MatchPlan> = Vec::new();
    explore(from, tiles, &[], &mut |mut plan| {
        let Some(&(column, first)) = plan.drops.first() else { return };
        if only.is_some_and(|only| !only.contains(&column)) {
            return;
        }
        let attack = if style.other_tiles == 0 {
            weights.sent * plan.sent() as f32
        } else {
            -*answers.entry(plan.stones_per_drop()).or_insert_with(|| answer(game, style, plan.stones_per_drop()).worth)
        };
        plan.worth = own_worth(&plan, weights) + attack + weights.haste * f32::from(first.chain.steps > 0);
        if let Some(last) = best.last_mut()
            && last.column() == plan.column()
        {
            if plan.worth > last.worth {
                *last = plan;
            }
        } else {
            best.push(plan);
        }
    });
    best
}

/// Returns the column that `opponent` would choose for the side to move.
pub fn choose(opponent: Opponent, game: &Match) -> Option<Column> {
    let plans = plans(game, &PlayStyle::of(opponent));
    plans.iter().reduce(|best, plan| if plan.worth > best.worth { plan } else { best }).map(MatchPlan::column)
}
