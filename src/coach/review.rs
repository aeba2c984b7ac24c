//! What the coach has to say after a game.

use super::weighed::{Weighed, best};
use super::{Hint, Progress};
use crate::engine::{Events, Round, Rules, Status};

const COSTLIEST: usize = 3;
/// Only the last moves of a very long game are weighed, and the coach's own game stops here too.
const MOST_TURNS: usize = 2000;

/// A move that could have been better.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment<M> {
    /// The number of moves made before it.
    pub index: usize,
    /// Its number as the player counts.
    pub turn: u32,
    /// The move that was made, and what it did.
    pub played: String,
    pub cost: String,
    pub better: M,
    pub why: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Review<M> {
    /// The player's result, then what it is measured against.
    pub comparison: Vec<String>,
    pub moments: Vec<Moment<M>>,
    /// What to say if there are no moments.
    pub all_clear: &'static str,
    /// The distance to the goal after each move from `first_charted` on, where that can be known.
    pub distances: Vec<u64>,
    pub first_charted: usize,
}

impl<M> Moment<M> {
    /// `before` is the position in which `played` was chosen.
    pub(super) fn new<G: Rules<Move = M>>(before: &G, index: usize, played: M, cost: String, better: Hint<M>) -> Self {
        Self {
            index,
            turn: before.turns() + 1,
            played: before.describe(played),
            cost,
            better: better.choice,
            why: better.why,
        }
    }
}

impl<M> Review<M> {
    pub fn new(comparison: Vec<String>) -> Self {
        Self {
            comparison,
            moments: Vec::new(),
            all_clear: "None: the coach finds no fault.",
            distances: Vec::new(),
            first_charted: 0,
        }
    }
}

pub(super) fn against_coach<G: Weighed>(round: &Round<G>, progress: &Progress) -> Review<G::Move> {
    let steps = round.steps();
    let first = steps.len().saturating_sub(MOST_TURNS);
    let mut game = round.state_at(first);
    let mut costs = Vec::new();
    for (index, step) in steps.iter().enumerate().skip(first).take_while(|_| !progress.is_cancelled()) {
        let rated = game.rate(Some(step.choice));
        if let (Some(best), Some(own)) = (best(&rated), rated.iter().find(|rated| rated.choice == step.choice))
            && best.value > own.value
        {
            let better = Hint { choice: best.choice, why: game.explain(best.choice) };
            costs.push((
                best.value - own.value,
                Moment::new(&game, index, step.choice, game.explain(step.choice), better),
            ));
        }
        let _ = game.play(step.choice, &mut Events::ignored());
        progress.report(index - first, 2 * (steps.len() - first));
    }
    costs.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut rival = round.state_at(0);
    while rival.status() == Status::Playing && (rival.turns() as usize) < MOST_TURNS && !progress.is_cancelled() {
        let Some((next, _)) = best(&rival.rate(None)).and_then(|rated| rival.after(rated.choice)) else { break };
        rival = next;
        progress.report(MOST_TURNS + rival.turns() as usize, 2 * MOST_TURNS);
    }
    let unfinished = if rival.status() == Status::Playing { ", and still going" } else { "" };
    let standing = |game: &G| G::SPEC.standing(game.score(), game.turns());
    let comparison = vec![
        format!("You: {}", standing(round.state())),
        format!("Coach on this seed: {}{unfinished}", standing(&rival)),
    ];
    Review { moments: costs.into_iter().take(COSTLIEST).map(|(_, moment)| moment).collect(), ..Review::new(comparison) }
}
