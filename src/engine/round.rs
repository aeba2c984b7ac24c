//! One game in progress, with undo and redo.

use std::time::Duration;

use super::{Events, Refusal, Report, Rules, Status};

/// The longest game that can be played or loaded.
pub const MOST_MOVES: usize = 1_000_000;

/// Undo replays from the last checkpoint. One checkpoint in this many moves bounds both its time and the memory.
const CHECKPOINT_EVERY: usize = 32;

/// A move that was made, with what it did and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step<M> {
    pub choice: M,
    pub report: Report,
    /// The clock in milliseconds. A `Duration` would make each step of a long game two thirds larger.
    millis: u32,
}

impl<M> Step<M> {
    /// What the game's clock showed when the move was made.
    pub fn time(&self) -> Duration {
        Duration::from_millis(self.millis.into())
    }
}

/// The longest time that a step or a record can hold, about 49 days.
pub const LONGEST_CLOCK: Duration = Duration::from_millis(u32::MAX as u64);

fn millis(time: Duration) -> u32 {
    time.min(LONGEST_CLOCK).as_millis() as u32
}

/// A game's state and the moves that led to it.
#[derive(Clone, Debug)]
pub struct Round<R: Rules> {
    state: R,
    /// The moves made, followed by those that were undone.
    steps: Vec<Step<R::Move>>,
    /// How many of `steps` lead to `state`.
    made: usize,
    /// The start, and then the state after every [`CHECKPOINT_EVERY`] moves.
    checkpoints: Vec<R>,
}

impl<R: Rules> Round<R> {
    pub fn new(start: R) -> Self {
        Self { checkpoints: vec![start.clone()], state: start, steps: Vec::new(), made: 0 }
    }

    pub fn start(&self) -> &R {
        &self.checkpoints[0]
    }

    pub fn state(&self) -> &R {
        &self.state
    }

    /// The moves that lead to the present state.
    pub fn steps(&self) -> &[Step<R::Move>] {
        &self.steps[..self.made]
    }

    /// Returns the move that redo would make.
    pub fn undone(&self) -> Option<R::Move> {
        self.steps.get(self.made).map(|step| step.choice)
    }

    /// Makes a move when the game's clock shows `time`. Any undone moves are forgotten.
    pub fn play(&mut self, choice: R::Move, time: Duration, events: &mut Events) -> Result<Report, Refusal> {
        if self.state.status() != Status::Playing {
            return Err(Refusal("The game is over.".into()));
        }
        if self.made >= MOST_MOVES {
            return Err(Refusal("A game can have at most a million moves.".into()));
        }
        let report = self.state.play(choice, events)?;
        self.forget_undone();
        self.steps.push(Step { choice, report, millis: millis(time) });
        self.made += 1;
        if self.made.is_multiple_of(CHECKPOINT_EVERY) {
            self.checkpoints.push(self.state.clone());
        }
        Ok(report)
    }

    /// What the clock showed at the last move made.
    pub fn time(&self) -> Duration {
        self.time_after(self.made)
    }

    /// What the clock showed after `made` moves, which can include undone ones.
    pub fn time_after(&self, made: usize) -> Duration {
        made.checked_sub(1).and_then(|last| self.steps.get(last)).map_or(Duration::ZERO, Step::time)
    }

    /// Changes how every state of the game is shown. `change` must not affect the rules.
    pub fn change_states(&mut self, change: impl Fn(&mut R)) {
        for state in self.checkpoints.iter_mut().chain([&mut self.state]) {
            change(state);
        }
    }

    /// Replays this round's moves, with their times, from `start`. Moves that do not apply there are left out.
    pub fn replayed_from<G: Rules<Move: TryFrom<R::Move>>>(&self, start: G) -> Round<G> {
        let mut replayed = Round::new(start);
        for step in self.steps() {
            if let Ok(choice) = step.choice.try_into() {
                let _ = replayed.play(choice, step.time(), &mut Events::ignored());
            }
        }
        replayed
    }

    /// Gives the last move a new time, as when a player has made it again.
    pub fn retime(&mut self, time: Duration) {
        if let Some(step) = self.steps[..self.made].last_mut() {
            step.millis = millis(time);
        }
    }

    pub fn forget_undone(&mut self) {
        self.steps.truncate(self.made);
        self.checkpoints.truncate(self.made / CHECKPOINT_EVERY + 1);
    }

    /// Takes the last move back, and returns whether there was one.
    pub fn undo(&mut self) -> bool {
        if self.made == 0 {
            return false;
        }
        self.seek(self.made - 1);
        true
    }

    /// Makes the last undone move again, and returns whether there was one.
    pub fn redo(&mut self, events: &mut Events) -> bool {
        let Some(choice) = self.undone() else { return false };
        if self.state.play(choice, events).is_err() {
            return false;
        }
        self.made += 1;
        true
    }

    /// Goes to the state after `made` moves, keeping the later ones for redo.
    pub fn seek(&mut self, made: usize) {
        self.made = made.min(self.steps.len());
        self.state = self.state_at(self.made);
    }

    /// Goes through the moves from the one at index `first`. Each comes with its index and the state before it.
    pub fn positions(&self, first: usize) -> impl Iterator<Item = (usize, R, R::Move)> {
        let mut state = self.state_at(first.min(self.made));
        self.steps().iter().enumerate().skip(first).filter_map(move |(index, step)| {
            let (next, _) = state.after(step.choice)?;
            Some((index, std::mem::replace(&mut state, next), step.choice))
        })
    }

    /// Returns the state after `made` moves.
    pub fn state_at(&self, made: usize) -> R {
        let checkpoint = made / CHECKPOINT_EVERY;
        let mut state = self.checkpoints[checkpoint].clone();
        for step in &self.steps[checkpoint * CHECKPOINT_EVERY..made] {
            let replayed = state.play(step.choice, &mut Events::ignored());
            assert_eq!(replayed, Ok(step.report), "rules must be deterministic");
        }
        state
    }
}
