//! A game against the clock, split into its stages.

use std::ops::Range;
use std::time::Duration;

use crate::engine::{Round, Rules};
use crate::games::slide::{Split, SplitEnd};

const MOST_HESITATIONS: usize = 3;
/// A wait is a hesitation if it is longer than this, and than twice the usual one.
const SHORTEST_HESITATION: Duration = Duration::from_millis(200);

#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub name: String,
    /// The number of moves made before the stage, as a record counts them.
    pub start: usize,
    pub moves: u32,
    pub fewest: u32,
    pub time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hesitation {
    /// The move that followed the wait, as the player counts.
    pub turn: u32,
    pub time: Duration,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stages {
    pub all: Vec<Stage>,
    /// The longest waits, the longest first.
    pub hesitations: Vec<Hesitation>,
    /// The moves by which the whole solve is longer than the best found, once that is known.
    pub extra_moves: Option<u32>,
}

fn hesitations<G: Rules>(round: &Round<G>) -> Vec<Hesitation> {
    let wait = |index: usize| (round.time_after(index + 1).saturating_sub(round.time_after(index)), index);
    let mut waits: Vec<(Duration, usize)> = (1..round.steps().len()).map(wait).collect();
    waits.sort_unstable_by_key(|&(time, index)| (std::cmp::Reverse(time), index));
    let usual = waits.get(waits.len() / 2).map_or(Duration::ZERO, |&(time, _)| time);
    let longest =
        waits.into_iter().take(MOST_HESITATIONS).filter(|&(time, _)| time > SHORTEST_HESITATION.max(2 * usual));
    longest.map(|(time, index)| Hesitation { turn: round.state_at(index).turns() + 1, time }).collect()
}

impl Stages {
    /// Measures the finished splits. `fewest` returns the fewest moves for one, from its index and the position before
    /// it.
    pub(super) fn of<G: Rules>(
        round: &Round<G>,
        splits: Vec<Split>,
        fewest: impl Fn(usize, &G) -> Option<usize>,
    ) -> Self {
        let mut all = Vec::new();
        let mut start = SplitEnd::default();
        for (index, split) in splits.into_iter().enumerate() {
            let Some(end) = split.end else { break };
            let moves = end.turns - start.turns;
            let found = if moves > 0 { fewest(index, &round.state_at(start.steps)) } else { None };
            all.push(Stage {
                name: split.name,
                start: start.steps,
                moves,
                fewest: found.map_or(moves, |found| moves.min(found as u32)),
                time: round.time_after(end.steps).saturating_sub(round.time_after(start.steps)),
            });
            start = end;
        }
        Self { all, hesitations: hesitations(round), extra_moves: None }
    }

    /// Returns the index of the stage that is furthest over its fewest moves, and by how many.
    pub(super) fn longest(&self) -> Option<(usize, u32)> {
        let excesses = self.all.iter().map(|stage| stage.moves - stage.fewest).enumerate();
        excesses.rev().max_by_key(|&(_, excess)| excess).filter(|&(_, excess)| excess > 0)
    }

    /// Returns the index of the stage that wasted the most moves. If it is further over than the whole solve, its moves
    /// were not wasted: they did the work of later stages.
    pub fn costliest(&self) -> Option<usize> {
        let (index, excess) = self.longest()?;
        self.extra_moves.is_none_or(|extra| excess <= extra).then_some(index)
    }

    /// Returns the indices of the moves of the costliest stage.
    pub(super) fn indices_of_costliest(&self) -> Option<Range<usize>> {
        let index = self.costliest()?;
        Some(self.all[index].start..self.all.get(index + 1).map_or(usize::MAX, |next| next.start))
    }
}
