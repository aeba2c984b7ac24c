//! A ghost that plays the same deal beside the player, and who is ahead.

use std::cmp::Ordering;
use std::time::Duration;

use super::veil::{Dealt, Follower};
use crate::engine::text::{Precision, counted, stopwatch};
use crate::engine::{Board, Event, Events, Invalid, Rules, Setup, Status, invalid};
use crate::games::record::{GhostId, Header, Playthrough, Record};
use crate::games::{Clock, Figure, GameState, Measure, Move, variant_of};
use crate::store::Summary;

/// Against the clock, the coach takes this long for each move.
const COACH_PACE: Duration = Duration::from_secs(1);
/// The coach could go on for ever, so it stops this many moves after the player.
const COACH_OVERTIME: usize = 200;

#[derive(Clone, Debug)]
pub enum Ghost {
    Coach,
    Record(Record),
}

impl Ghost {
    pub fn id(&self) -> GhostId {
        match self {
            Self::Coach => GhostId::Coach,
            Self::Record(record) => GhostId::Record(record.checksum()),
        }
    }
}

pub fn check_raceable(setup: &Setup) -> Result<(), Invalid> {
    if setup.is_match() {
        Err(invalid!("a match has two players, and only a game for one can be raced"))
    } else if setup.is_puzzle() {
        Err(invalid!("a puzzle cannot be raced, since its ghost would show the solution"))
    } else {
        Ok(())
    }
}

/// Who is ahead, or who has won: `Greater` is the player.
pub struct Lead {
    pub order: Ordering,
    pub words: String,
}

pub struct Race {
    pub is_coach: bool,
    /// The coach's moves are added as they are needed.
    ghost: Playthrough,
    is_complete: bool,
    /// Otherwise it goes move for move.
    is_by_clock: bool,
    shown: Follower,
    own: Follower,
    seen: Dealt,
}

impl Race {
    pub fn new(ghost: &Ghost, header: &Header) -> Option<Self> {
        let played = match ghost {
            Ghost::Coach => {
                Playthrough::deal(Header::new(header.setup.clone(), header.started), &mut Events::ignored()).ok()?
            }
            Ghost::Record(record) => record.play().ok()?,
        };
        let start = played.round.state_at(0);
        Some(Self {
            is_coach: matches!(ghost, Ghost::Coach),
            is_complete: !matches!(ghost, Ghost::Coach),
            is_by_clock: variant_of(&header.setup).clock == Clock::Raced && !played.header.untimed,
            shown: Follower::new(start.clone()),
            own: Follower::new(start),
            seen: Dealt::default(),
            ghost: played,
        })
    }

    pub fn name(&self) -> &'static str {
        if self.is_coach { "The coach" } else { "The ghost" }
    }

    /// The moves of the ghost that go with where the player is.
    fn due(&self, own: &Playthrough, clock: Duration) -> usize {
        if self.is_by_clock && !own.round.steps().is_empty() {
            self.ghost.round.steps().partition_point(|step| step.time() <= clock)
        } else {
            own.round.steps().len()
        }
    }

    /// The position in which the coach's next move is needed, if one is.
    pub fn coach_to_move(&self, own: &Playthrough, clock: Duration) -> Option<&GameState> {
        let wanted = self.due(own, clock) + if own.closed { COACH_OVERTIME } else { 1 };
        (!self.is_complete && self.ghost.round.steps().len() < wanted).then(|| self.ghost.round.state())
    }

    pub fn add_coach_move(&mut self, choice: Option<Move>) {
        let round = &mut self.ghost.round;
        self.ghost.clock = COACH_PACE * round.state().turns();
        let has_moved =
            choice.is_some_and(|choice| round.play(choice, self.ghost.clock, &mut Events::ignored()).is_ok());
        self.is_complete = !has_moved || round.state().status() != Status::Playing;
    }

    /// Brings the ghost to where the player is. It gives the board before the ghost's last move, and its events.
    pub fn keep_up(&mut self, own: &Playthrough, clock: Duration) -> Option<(Board, Vec<Event>)> {
        self.own.follow(&own.round, own.round.steps().len(), Dealt::ALL);
        self.seen = if own.closed { Dealt::ALL } else { self.own.dealt };
        let known = self.ghost.round.steps().len();
        let made = if own.closed && !self.is_by_clock { known } else { self.due(own, clock).min(known) };
        self.shown.follow(&self.ghost.round, made, self.seen)
    }

    pub fn moves_shown(&self) -> usize {
        self.shown.made()
    }

    /// What the player's clock will show at the ghost's next move.
    pub fn next_move_at(&self) -> Option<Duration> {
        self.ghost.round.steps().get(self.shown.made()).filter(|_| self.is_by_clock).map(|step| step.time())
    }

    pub fn board(&self) -> Board {
        self.shown.board(self.seen)
    }

    fn is_scored(&self) -> bool {
        variant_of(&self.ghost.header.setup).figures.contains(&Figure::Score)
    }

    /// Such as `61 points` or `finished: 40 moves`.
    pub fn ghost_in_words(&self) -> String {
        let (state, setup) = (&self.shown.state, &self.ghost.header.setup);
        let is_over = state.status() != Status::Playing;
        let result = Summary::of(&self.ghost);
        match (is_over, self.is_scored()) {
            (true, _) if !result.has_result() => "failed".into(),
            (true, _) if self.is_by_clock => format!("done in {}", stopwatch(result.time(), Precision::Millis)),
            (true, _) => format!("done: {}", counted(result.figure(), result.unit())),
            (false, true) => counted(state.score(), "point"),
            (false, false) => counted(state.turns(), variant_of(setup).info.turn),
        }
    }

    /// How the race stands while the player is still playing.
    pub fn lead(&self) -> Lead {
        let (Some(own), Some(other)) = (self.own.state.race_progress(), self.shown.state.race_progress()) else {
            return Lead { order: Ordering::Equal, words: "Nobody can tell".into() };
        };
        let gap = counted(own.abs_diff(other), variant_of(&self.ghost.header.setup).info.race_unit);
        let words = match own.cmp(&other) {
            Ordering::Greater => format!("▲ {gap} ahead"),
            Ordering::Less => format!("▼ {gap} behind"),
            Ordering::Equal => "Neck and neck".into(),
        };
        Lead { order: own.cmp(&other), words }
    }

    /// Who has won, once the player has finished and the coach has too.
    pub fn result(&self, own: &Playthrough) -> Option<Lead> {
        if !own.closed || self.coach_to_move(own, own.clock).is_some() {
            return None;
        }
        let (own, other) = (Summary::of(own), Summary::of(&self.ghost));
        let by_figure = counted(own.figure().abs_diff(other.figure()), own.unit());
        let (order, margin) = match own.measure() {
            _ if own.has_result() != other.has_result() => (own.has_result().cmp(&other.has_result()), None),
            Measure::HighestScore => (own.figure().cmp(&other.figure()), self.is_complete.then_some(by_figure)),
            Measure::FewestTurns if !own.has_result() => (Ordering::Equal, None),
            _ if self.is_by_clock => {
                (other.time().cmp(&own.time()), Some(stopwatch(own.time().abs_diff(other.time()), Precision::Millis)))
            }
            Measure::FewestTurns => (other.figure().cmp(&own.figure()), Some(by_figure)),
        };
        let margin = margin.map_or(String::new(), |margin| format!(" by {margin}"));
        let words = match order {
            Ordering::Greater => format!("You win the race{margin}!"),
            Ordering::Less => format!("{} wins the race{margin}.", self.name()),
            Ordering::Equal => "The race is a draw.".into(),
        };
        Some(Lead { order, words })
    }
}
