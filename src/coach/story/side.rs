//! One side of a story: what it earned, and the passages that show it earning that.

use std::ops::Range;

use super::Passage;
use super::sources::{Gain, Source, gains};
use crate::coach::hint::cascade;
use crate::engine::text::{capitalised, counted};
use crate::engine::{Game, Goal, GoalProgress, Points, Round, Rules, Status};
use crate::games::{GameState, Seat};

/// A passage shows this many of a side's moves before the one that pays off.
const DROPS_OF_BUILDING: usize = 5;
const SWAPS_OF_BUILDING: usize = 2;

/// The unit of work on a level's goals, whatever they are.
pub const GOAL_HIT: &str = "goal hit";

/// One column of the account.
pub struct Side<'a> {
    /// The name within a sentence, such as `the coach`.
    pub name: String,
    pub round: &'a Round<GameState>,
    pub gains: Vec<Gain>,
}

impl<'a> Side<'a> {
    pub fn new(name: impl Into<String>, round: &'a Round<GameState>, seat: Seat) -> Self {
        Self { name: name.into(), round, gains: gains(round, seat) }
    }

    fn gains_from(&self, source: Source) -> impl Iterator<Item = &Gain> {
        self.gains.iter().filter(move |gain| gain.source == source)
    }

    pub fn amount_from(&self, source: Source) -> Points {
        self.gains_from(source).map(|gain| gain.amount).sum()
    }

    pub fn total(&self) -> Points {
        self.gains.iter().map(|gain| gain.amount).sum()
    }

    pub fn players(&self) -> usize {
        if self.round.start().as_match().is_some() { 2 } else { 1 }
    }

    /// Returns the indices of the moves that lead up to the one at `index`, and of that move.
    pub fn lead_up(&self, index: usize) -> Range<usize> {
        let most = if self.round.start().game() == Game::Drop { DROPS_OF_BUILDING } else { SWAPS_OF_BUILDING };
        index - self.players() * most.min(index / self.players())..index + 1
    }

    /// Returns what a level's goals lacked after `made` moves. Other games have no goals.
    fn goals_after(&self, made: usize) -> Vec<GoalProgress> {
        if !matches!(self.round.start(), GameState::Journey(_)) {
            return Vec::new();
        }
        let GameState::Journey(level) = self.round.state_at(made) else { return Vec::new() };
        level.standings().collect()
    }

    /// Returns the share of each goal that was done by the move at `index`, as if that much were left.
    fn done_for_goals(&self, index: usize) -> impl Iterator<Item = GoalProgress> {
        let pairs = self.goals_after(index).into_iter().zip(self.goals_after(index + 1));
        pairs.map(|(before, after)| GoalProgress { left: before.left.saturating_sub(after.left), ..before })
    }

    /// Counts what each move of a level did for its goals in place of its points, under the rarest source that it had.
    pub fn counting_goals(self) -> Self {
        let for_goals = |gains: &[Gain]| {
            let rarest =
                gains.iter().filter(|gain| gain.source != Source::SpareMoves).max_by_key(|gain| gain.source)?;
            let amount: u32 = self.done_for_goals(rarest.index).map(|done| done.left).sum();
            (amount > 0).then_some(Gain { amount: amount.into(), ..*rarest })
        };
        Self { gains: self.gains.chunk_by(|a, b| a.index == b.index).filter_map(for_goals).collect(), ..self }
    }

    /// Returns the goal of a level that was furthest from done at its end, or just before it was passed.
    pub fn hardest_goal(&self) -> Option<Goal> {
        let has_passed = self.round.state().status() == Status::Won;
        let standings = self.goals_after(self.round.steps().len().saturating_sub(has_passed.into()));
        let hardest = standings.into_iter().max_by_key(|standing| 100 * standing.left / standing.total.max(1))?;
        Some(hardest.goal)
    }

    /// Shows this side at its best with one source. Single lines differ little, so of those it takes the richest run.
    pub fn best_of(&self, source: Source) -> Option<Passage> {
        let gains: Vec<Gain> = self.gains_from(source).copied().collect();
        let run_up_to = |last: usize| {
            let first = if source == Source::Lines { self.lead_up(gains[last].index).start } else { gains[last].index };
            &gains[gains.partition_point(|gain| gain.index < first)..=last]
        };
        let best = (0..gains.len()).map(run_up_to).max_by_key(|run| run.iter().map(|gain| gain.amount).sum::<Points>());
        self.building(best?)
    }

    /// Shows this side building up to the last of some `gains`, which have one source.
    pub fn building(&self, gains: &[Gain]) -> Option<Passage> {
        let &Gain { index, source, .. } = gains.last()?;
        let deed = match source {
            Source::Lines => format!("set up and cleared {}", counted(gains.len(), "line")),
            Source::Chains(_) => format!("built and set off {}", cascade(self.round.steps()[index].report.chain)),
            Source::SpecialTiles => "set off a special tile".into(),
            Source::Combinations => "brought two special tiles together and combined them".into(),
            Source::ClearedBoards => "cleared the whole board".into(),
            Source::RisingRows => "had a line ready for a rising row".into(),
            Source::SpareMoves => "finished the level with moves to spare".into(),
        };
        // The pay-off is counted as the account counts it, so that the two agree.
        let amount: Points = gains.iter().map(|gain| gain.amount).sum();
        let pay_off = if self.players() > 1 {
            format!("which sent {}", counted(amount, "stone"))
        } else if self.hardest_goal().is_some() {
            format!("for {}", counted(amount, GOAL_HIT))
        } else {
            format!("for {}", counted(amount, "point"))
        };
        let indices = self.lead_up(index);
        let first = indices.start / self.players() + 1;
        let last = index / self.players() + 1;
        let moves = if first == last { format!("move {last}") } else { format!("moves {first} to {last}") };
        let board = if self.name == "you" {
            "your game"
        } else if self.players() > 1 {
            "the match"
        } else {
            "its own game"
        };
        Some(Passage {
            title: format!("{}: {moves}", capitalised(&self.name)),
            words: format!("In {moves} of {board}, {} {deed}, {pay_off}.", self.name),
            ..Passage::of_game(self.round, indices, index)
        })
    }
}
