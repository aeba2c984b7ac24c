//! A rival who plays the same deal beside the player, and who is ahead.

use std::cmp::Ordering;
use std::time::Duration;

use super::veil::{DealProgress, DealTracker};
use crate::engine::text::{Precision, capitalised, counted, stopwatch};
use crate::engine::{Board, Event, Events, Invalid, PlayerName, Rules, Setup, SetupKind, Status, invalid};
use crate::friend::TimedMove;
use crate::games::record::{Act, Forfeit, Playthrough};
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

/// Whose game is raced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Racer {
    Coach,
    /// A finished game from the history or a file.
    Ghost,
    /// A friend whose finished game came as a challenge.
    Challenger(PlayerName),
    LiveFriend(PlayerName),
}

impl Racer {
    pub fn friend(self) -> Option<PlayerName> {
        if let Self::Challenger(name) | Self::LiveFriend(name) = self { Some(name) } else { None }
    }

    /// The name on a label, such as `coach` or `Ann`.
    pub fn label(self) -> String {
        match self {
            Self::Coach => "coach".into(),
            Self::Ghost => "ghost".into(),
            Self::Challenger(name) | Self::LiveFriend(name) => name.to_string(),
        }
    }

    /// The name within a sentence, such as `the coach` or `Ann`.
    pub fn name(self) -> String {
        if self.friend().is_some() { self.label() } else { format!("the {}", self.label()) }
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
    pub racer: Racer,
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
    pub(super) fn new(racer: Racer, rival: Playthrough) -> Self {
        let start = rival.round.start();
        Self {
            racer,
            has_all_moves: rival.closed,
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
        self.racer.friend().map_or_else(|| capitalised(&self.racer.name()), |name| name.to_string())
    }

    /// Whether the rival is playing now, so that each move is shown as it arrives.
    fn is_live(&self) -> bool {
        matches!(self.racer, Racer::LiveFriend(_))
    }

    /// The rival's game, as far as its moves are known.
    pub(super) fn rival(&self) -> &Playthrough {
        &self.rival
    }

    /// How many of the rival's moves go with where the player is.
    fn moves_due(&self, own: &Playthrough, clock: Duration) -> usize {
        if self.is_live() {
            self.rival.round.steps().len()
        } else if self.is_by_clock && !own.round.steps().is_empty() {
            self.rival.round.steps().partition_point(|step| step.time() <= clock)
        } else {
            own.round.steps().len()
        }
    }

    /// The position in which the rival's next move is needed, if one is.
    pub(super) fn position_to_move(&self, own: &Playthrough, clock: Duration) -> Option<&GameState> {
        let wanted = self.moves_due(own, clock) + if own.closed { COACH_OVERTIME } else { 1 };
        (!self.has_all_moves && !self.is_live() && self.rival.round.steps().len() < wanted).then(|| self.rival.state())
    }

    /// Adds the rival's next move. Without one, their game is at its end.
    pub(super) fn add_move(&mut self, choice: Option<Move>) {
        let round = &mut self.rival.round;
        self.rival.clock = COACH_PACE * round.state().turns();
        let has_moved =
            choice.is_some_and(|choice| round.play(choice, self.rival.clock, &mut Events::ignored()).is_ok());
        self.has_all_moves = !has_moved || round.state().status() != Status::Playing;
    }

    /// Adds the moves of a friend who is playing now. They have been checked.
    pub(super) fn add_live_moves(&mut self, moves: &[TimedMove], is_untimed: bool) {
        self.rival.header.untimed |= is_untimed;
        self.is_by_clock &= !is_untimed;
        for &TimedMove { choice, time } in moves {
            let _ = self.rival.apply(Act::Play(choice), time, &mut Events::ignored());
        }
        let end = Act::end_of(self.rival.state());
        self.has_all_moves = self.rival.apply(end, self.rival.clock, &mut Events::ignored()).is_ok();
    }

    /// Takes over what a live friend's moves do not tell of their finished game.
    pub(super) fn learn_how_it_counts(&mut self, result: &Summary) {
        self.rival.aids.retry = result.assisted;
        self.rival.header.daily = result.header.daily;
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
        (self.is_by_clock && !self.is_live()).then(|| next.time())
    }

    /// Whether the rival's board may be shown. Where nothing is hidden, its moves could simply be copied, and a friend
    /// who is ahead would show the tiles to come.
    pub fn is_board_on_show(&self) -> bool {
        (variant_of(self.rival.setup()).has_luck() && !self.is_live()) || self.is_player_done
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
            return if !is_scored {
                counted(state.turns(), variant.info.turn)
            } else if self.is_live() {
                variant.info.standing(state.score(), state.turns())
            } else {
                counted(state.score(), "point")
            };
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

    /// Such as `Ann: 61 points in 90 drops`, for when the player has finished.
    pub fn rival_result_in_words(&self) -> String {
        let result = if self.rival.closed {
            Summary::of(&self.rival).in_words_as_best(Precision::Millis)
        } else {
            self.rival_in_words()
        };
        format!("{}: {result}", self.title())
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
        if let Some(forfeit) = own.header.forfeit.filter(|_| own.closed) {
            let order = if forfeit == Forfeit::Own { Ordering::Less } else { Ordering::Greater };
            return Some(Lead::of_result(order, None, &self.title()));
        }
        let is_rival_playing =
            if self.is_live() { !self.has_all_moves } else { self.position_to_move(own, own.clock).is_some() };
        if !own.closed || is_rival_playing {
            return None;
        }
        let own = Summary::of(own);
        let other = Summary::of(&self.rival);
        if let Some(name) = self.racer.friend() {
            return Some(Lead::against_friend(&own, &other, name));
        }
        let (order, margin) = own.compare(&other, self.is_by_clock);
        // A coach that was stopped could have scored more.
        let is_margin_known = self.has_all_moves || own.measure() != Measure::HighestScore;
        Some(Lead::of_result(order, margin.filter(|_| is_margin_known), &self.title()))
    }
}

impl Lead {
    fn of_result(order: Ordering, margin: Option<String>, rival: &str) -> Self {
        let margin = margin.map_or(String::new(), |margin| format!(" by {margin}"));
        let words = match order {
            Ordering::Greater => format!("You win the race{margin}!"),
            Ordering::Less => format!("{rival} wins the race{margin}."),
            Ordering::Equal => "The race is a draw.".into(),
        };
        Self { order, words }
    }

    pub(super) fn against_friend(own: &Summary, friends: &Summary, name: PlayerName) -> Self {
        let (order, margin) = own.against_friend(friends);
        let mut lead = Self::of_result(order, margin, &name.to_string());
        if own.assisted != friends.assisted && !own.is_cut_short && !friends.is_cut_short {
            lead.words += " A game without help comes first.";
        }
        lead
    }
}
