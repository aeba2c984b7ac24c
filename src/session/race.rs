//! A rival who plays the same deal beside the player, and who is ahead.

use std::cmp::Ordering;
use std::time::Duration;

use super::MoveSource;
use super::veil::{DealProgress, DealTracker};
use crate::engine::text::{Precision, capitalised, counted, stopwatch};
use crate::engine::{Board, Event, Events, Invalid, Rules, Setup, SetupKind, Status, invalid};
use crate::games::record::Playthrough;
use crate::games::{Clock, Figure, GameState, Measure, Move, variant_of};
use crate::store::Summary;

/// Against the clock, the coach takes this long for each move.
const COACH_PACE: Duration = Duration::from_secs(1);
/// The coach could go on for ever, so it stops this many moves after the player.
const COACH_OVERTIME: usize = 200;

pub fn check_raceable(setup: &Setup) -> Result<(), Invalid> {
    match setup.kind {
        SetupKind::Match(_) => Err(invalid!("a match has two players, and only a game for one can be raced")),
        SetupKind::Puzzle(_) => Err(invalid!("a puzzle cannot be raced, since its ghost would show the solution")),
        SetupKind::Dealt | SetupKind::Level(_) | SetupKind::Series { .. } => Ok(()),
    }
}

/// Who is ahead, or who has won.
pub struct Lead {
    /// `Greater` is the player.
    pub order: Ordering,
    pub words: String,
}

#[derive(Clone)]
pub struct Race {
    pub source: MoveSource,
    /// The rival's game, as far as its moves are known.
    rival: Playthrough,
    has_all_moves: bool,
    /// The rival moves by the player's clock. Otherwise it goes move for move.
    is_by_clock: bool,
    /// The rival's game as far as it is on show, and the player's.
    shown: DealTracker,
    own: DealTracker,
    /// How much of the deal the player has seen.
    seen: DealProgress,
    is_player_done: bool,
}

impl Race {
    pub(super) fn new(source: MoveSource, rival: Playthrough) -> Self {
        let start = rival.round.start();
        Self {
            source,
            has_all_moves: source == MoveSource::Ghost,
            is_by_clock: variant_of(rival.setup()).clock == Clock::Raced && !rival.header.untimed,
            shown: DealTracker::new(start.clone()),
            own: DealTracker::new(start.clone()),
            seen: DealProgress::default(),
            is_player_done: false,
            rival,
        }
    }

    /// The rival's name at the start of a sentence.
    pub fn title(&self) -> String {
        capitalised(&self.source.name())
    }

    /// How many of the rival's moves go with where the player is.
    fn moves_due(&self, own: &Playthrough, clock: Duration) -> usize {
        if self.is_by_clock && !own.round.steps().is_empty() {
            self.rival.round.steps().partition_point(|step| step.time() <= clock)
        } else {
            own.round.steps().len()
        }
    }

    /// The position in which the rival's next move is needed, if one is.
    pub(super) fn position_to_move(&self, own: &Playthrough, clock: Duration) -> Option<&GameState> {
        let wanted = self.moves_due(own, clock) + if own.closed { COACH_OVERTIME } else { 1 };
        (!self.has_all_moves && self.rival.round.steps().len() < wanted).then(|| self.rival.state())
    }

    /// Adds the rival's next move. Without one, their game is at its end.
    pub(super) fn add_move(&mut self, choice: Option<Move>) {
        let round = &mut self.rival.round;
        self.rival.clock = COACH_PACE * round.state().turns();
        let has_moved =
            choice.is_some_and(|choice| round.play(choice, self.rival.clock, &mut Events::ignored()).is_ok());
        self.has_all_moves = !has_moved || round.state().status() != Status::Playing;
    }

    pub(super) fn keep_up(&mut self, own: &Playthrough, clock: Duration) -> Option<(Board, Vec<Event>)> {
        self.own.follow(&own.round, own.round.steps().len(), DealProgress::ALL);
        self.seen = if own.closed { DealProgress::ALL } else { self.own.dealt };
        self.is_player_done = own.closed;
        let known = self.rival.round.steps().len();
        let made = if own.closed && !self.is_by_clock { known } else { self.moves_due(own, clock).min(known) };
        self.shown.follow(&self.rival.round, made, self.seen)
    }

    pub fn moves_shown(&self) -> usize {
        self.shown.made()
    }

    /// What the player's clock will show at the rival's next move, in a race against the clock.
    pub fn next_move_at(&self) -> Option<Duration> {
        let next = self.rival.round.steps().get(self.shown.made())?;
        self.is_by_clock.then(|| next.time())
    }

    /// Whether the rival's board may be shown. Where nothing is hidden, its moves could simply be copied.
    pub fn is_board_on_show(&self) -> bool {
        variant_of(self.rival.setup()).has_luck() || self.is_player_done
    }

    /// The rival's board, with the tiles face down that the player has yet to be dealt.
    pub fn board(&self) -> Board {
        self.shown.board(self.seen)
    }

    /// How the rival's game stands, such as `61 points` or `done: 40 moves`.
    pub fn rival_in_words(&self) -> String {
        let state = &self.shown.state;
        let variant = variant_of(self.rival.setup());
        if state.status() == Status::Playing {
            let is_scored = variant.figures.contains(&Figure::Score);
            return if is_scored { counted(state.score(), "point") } else { counted(state.turns(), variant.info.turn) };
        }
        let result = Summary::of(&self.rival);
        if !result.has_result() {
            "failed".into()
        } else if self.is_by_clock {
            format!("done in {}", stopwatch(result.time(), Precision::Millis))
        } else {
            format!("done: {}", counted(result.figure(), result.unit()))
        }
    }

    /// How the race stands while the player is still playing.
    pub fn lead(&self) -> Lead {
        let (Some(own), Some(other)) = (self.own.state.race_progress(), self.shown.state.race_progress()) else {
            return Lead { order: Ordering::Equal, words: "Nobody can tell".into() };
        };
        let gap = counted(own.abs_diff(other), variant_of(self.rival.setup()).info.race_unit);
        let order = own.cmp(&other);
        let words = match order {
            Ordering::Greater => format!("{gap} ahead"),
            Ordering::Less => format!("{gap} behind"),
            Ordering::Equal => "Neck and neck".into(),
        };
        Lead { order, words }
    }

    /// Who has won, once both have finished.
    pub fn result(&self, own: &Playthrough) -> Option<Lead> {
        if !own.closed || self.position_to_move(own, own.clock).is_some() {
            return None;
        }
        let (order, margin) = self.compare(&Summary::of(own), &Summary::of(&self.rival));
        let margin = margin.map_or(String::new(), |margin| format!(" by {margin}"));
        let words = match order {
            Ordering::Greater => format!("You win the race{margin}!"),
            Ordering::Less => format!("{} wins the race{margin}.", self.title()),
            Ordering::Equal => "The race is a draw.".into(),
        };
        Some(Lead { order, words })
    }

    /// Which of two results is better, and by what margin if that can be said.
    fn compare(&self, own: &Summary, other: &Summary) -> (Ordering, Option<String>) {
        if own.has_result() != other.has_result() {
            return (own.has_result().cmp(&other.has_result()), None);
        }
        if !own.has_result() && own.measure() == Measure::FewestTurns {
            return (Ordering::Equal, None);
        }
        let difference = counted(own.figure().abs_diff(other.figure()), own.unit());
        if own.measure() == Measure::HighestScore {
            // A coach that was stopped could have scored more.
            (own.figure().cmp(&other.figure()), self.has_all_moves.then_some(difference))
        } else if self.is_by_clock {
            (other.time().cmp(&own.time()), Some(stopwatch(own.time().abs_diff(other.time()), Precision::Millis)))
        } else {
            (other.figure().cmp(&own.figure()), Some(difference))
        }
    }
}
