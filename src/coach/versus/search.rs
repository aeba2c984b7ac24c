//! The look-ahead in a match: every way to place the tiles on show, against the other side's best answer.
//!
//! It is given boards and the tiles on show, so it cannot know more than a player does.

use super::style::{LOST, Style, Taste};
use crate::coach::drop::position::landings;
use crate::engine::{Events, Opponent, Pos, Rules, Size, Tile};
use crate::games::drop::Column;
use crate::games::drop::versus::{Blow, Match, Well};
use std::collections::HashMap;

/// The stones that go with each of the next drops.
type Volley = [u32; 3];

/// Where some drops lead.
#[derive(Clone)]
pub struct Plan {
    pub drops: Vec<(Column, Blow)>,
    pub well: Well,
    /// Where the other side is watched, this is the lead over it.
    pub worth: f32,
}

impl Plan {
    pub fn column(&self) -> Column {
        self.drops[0].0
    }

    pub fn volley(&self) -> Volley {
        std::array::from_fn(|nth| self.drops.get(nth).map_or(0, |(_, blow)| blow.sent))
    }

    pub fn sent(&self) -> u32 {
        self.volley().iter().sum()
    }

    fn after(&self, at: Pos, tile: Tile) -> Self {
        let mut next = self.clone();
        next.drops.push((Column(at.col), next.well.drop(at, tile, &mut Events::ignored())));
        next
    }
}

/// How many tiles can be planned with, and watched, in the time that an answer may take.
fn affordable(size: Size) -> (usize, usize) {
    match (size.cols, size.cells()) {
        (..=6, ..=60) => (3, 3),
        (..=8, ..=100) => (3, 2),
        (..=12, _) => (2, 1),
        _ => (1, 1),
    }
}

/// Gives `visit` every way to go on from `plan` with `tiles`, while `incoming` arrives drop by drop.
fn explore(mut plan: Plan, tiles: &[Tile], incoming: &[u32], visit: &mut impl FnMut(Plan)) {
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

fn start(well: &Well) -> Plan {
    Plan { drops: Vec::new(), well: well.clone(), worth: 0.0 }
}

/// An end that comes later leaves time for the other side's to come first.
fn own_worth(plan: &Plan, taste: &Taste) -> f32 {
    if plan.well.has_overflowed { LOST * (2.0 - 0.3 * plan.drops.len() as f32) } else { taste.worth(&plan.well) }
}

/// The other side's best answer to a volley.
pub fn answer(game: &Match, style: &Style, volley: Volley) -> Plan {
    let (other, taste) = (game.waiter(), &style.taste);
    let tiles = &other.upcoming[..style.watch.min(affordable(game.board().size()).1)];
    let mut best = Plan { worth: f32::MIN, ..start(&other.well) };
    explore(start(&other.well), tiles, &volley, &mut |mut plan| {
        plan.worth = own_worth(&plan, taste) + taste.sent * plan.sent() as f32;
        if plan.worth > best.worth {
            best = plan;
        }
    });
    best
}

/// The mover's best plan that starts in each column with room.
pub fn plans(game: &Match, style: &Style) -> Vec<Plan> {
    let (own, taste) = (game.mover(), &style.taste);
    let mut from = start(&own.well);
    if !style.sees_stones {
        from.well.waiting = [0; 2];
    }
    let (mut answers, mut best) = (HashMap::new(), Vec::<Plan>::new());
    explore(from, &own.upcoming[..style.sight.min(affordable(game.board().size()).0)], &[], &mut |mut plan| {
        let Some(&(_, first)) = plan.drops.first() else { return };
        let attack = if style.watch == 0 {
            taste.sent * plan.sent() as f32
        } else {
            -*answers.entry(plan.volley()).or_insert_with(|| answer(game, style, plan.volley()).worth)
        };
        plan.worth = own_worth(&plan, taste) + attack + taste.haste * f32::from(first.chain.steps > 0);
        match best.last_mut() {
            Some(last) if last.column() == plan.column() => {
                if plan.worth > last.worth {
                    *last = plan;
                }
            }
            _ => best.push(plan),
        }
    });
    best
}

/// What an opponent would do in the place of the one to move.
pub fn choose(opponent: Opponent, game: &Match) -> Option<Column> {
    let plans = plans(game, &Style::of(opponent));
    plans.iter().reduce(|best, plan| if plan.worth > best.worth { plan } else { best }).map(Plan::column)
}
