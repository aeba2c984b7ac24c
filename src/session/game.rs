//! One game as it is being played: how it is opened, how it stands, and what the player can do in it.

use std::time::{Duration, Instant};

use super::assistance::{self, Seen};
use super::command::Refused;
use super::live::Live;
use super::participants::Participants;
use super::recording::Effect;
use super::resets::Resets;
use super::stopwatch::Stopwatch;
use super::{Command, DrillPosition, GamePhase, Race, Update};
use crate::clock::Now;
use crate::coach::{Coach, HintResult, HintStyle, JobHandle};
use crate::engine::{Event, Events, Invalid, Round, Rules, Setup, Status};
use crate::games::record::{Act, Forfeit, Header, Playthrough, Record};
use crate::games::{Clock, GameState, Hints, Move, Seat, Variant, puzzles, variant_of};
use crate::store::{Change, Place};

pub struct Session {
    pub(super) played: Playthrough,
    /// What happened as the game was dealt.
    pub opening: Vec<Event>,
    pub(super) participants: Participants,
    pub(super) stopwatch: Stopwatch,
    pub(super) resets: Resets,
    /// Where the record was last sent.
    pub(super) place: Place,
    /// Lines that go into the record with its next write.
    pub(super) unwritten_lines: String,
    pub(super) is_filed: bool,
    /// The position of a lesson or of practice that this session is on.
    pub(super) drill: Option<Box<DrillPosition>>,
    pub(super) effects: Vec<Effect>,
    /// What the player knew of the deal. It is `None` until that has been asked.
    pub(super) seen: Option<Seen>,
    /// The coach has shown better moves for this deal.
    pub(super) has_seen_review: bool,
    /// The player asked for a code or a race, and it turned out to be a daily game.
    pub(super) is_unexpected_daily: bool,
}

/// The ways to open a session.
impl Session {
    pub(super) fn new(played: Playthrough, ghost: Option<&Record>) -> Self {
        Self {
            participants: Participants::of(&played.header, ghost),
            stopwatch: Stopwatch::Waiting(played.clock),
            played,
            opening: Vec::new(),
            resets: Resets::default(),
            place: Place::Nowhere,
            unwritten_lines: String::new(),
            is_filed: false,
            drill: None,
            effects: Vec::new(),
            seen: None,
            has_seen_review: false,
            is_unexpected_daily: false,
        }
    }

    /// A game that is written to disk only once the player does something.
    pub(super) fn unsaved(played: Playthrough, ghost: Option<&Record>, opening: Events) -> Self {
        let mut effects = vec![Effect::BeginRecord(Box::new(played.record()))];
        effects.extend(ghost.map(|ghost| Effect::Change(Change::Ghost(ghost.clone().into()))));
        Self { effects, opening: opening.into_vec(), ..Self::new(played, ghost) }
    }

    /// Deals a new game. `ghost` is the record that its header says it is a race against.
    pub fn start(header: Header, ghost: Option<&Record>) -> Result<Self, Invalid> {
        let mut opening = Events::kept();
        let mut session = Self::unsaved(Playthrough::deal(header, &mut opening)?, ghost, opening);
        session.check_deal();
        if puzzles::is_rated(session.setup()) {
            // It stays the next puzzle even if the player leaves without a move.
            session.write_record(Place::Saves);
        }
        Ok(session)
    }

    /// Goes on with a game whose record is in `place`.
    pub(super) fn resume(played: Playthrough, ghost: Option<&Record>, place: Place) -> Self {
        let mut session = Self { place, ..Self::new(played, ghost) };
        let has_moved = session.played.aids.undo || !session.round().steps().is_empty();
        if session.variant().clock == Clock::Raced && has_moved && session.live().is_none() {
            session.stopwatch = Stopwatch::Paused(session.played.clock);
        }
        session.check_deal();
        let forfeit = session.played.header.forfeit;
        let is_given_up = forfeit == Some(Forfeit::Own) || (forfeit.is_some() && session.setup().is_match());
        session.played.closed = session.state().status() != Status::Playing || is_given_up;
        session
    }

    /// Makes a resumed game a race against the ghost that `header` names, if it names one.
    pub(super) fn join_race(&mut self, header: &Header, ghost: Option<&Record>) {
        if header.ghost.is_some() {
            self.played.header.ghost = header.ghost;
            self.played.header = self.played.header.clone().against(header.friend_with_id());
            self.participants = Participants::of(header, ghost);
            self.effects.extend(ghost.map(|ghost| Effect::Change(Change::Ghost(ghost.clone().into()))));
            self.write_header();
        }
    }

    /// Goes on from a recorded game after `made` moves, or from just before its end, as an assisted game.
    pub(super) fn take_over(mut played: Playthrough, made: usize, now: Now) -> Option<Self> {
        played.round.seek(made);
        if played.state().status() != Status::Playing && !played.round.undo() {
            return None;
        }
        played.clock = played.round.time();
        let mut session = Self::unsaved(assistance::continued(played, true, now), None, Events::ignored());
        // It has moves already, so it is saved at once.
        session.note(Act::Pause, now);
        Some(session)
    }
}

/// What the front ends read.
impl Session {
    pub fn played(&self) -> &Playthrough {
        &self.played
    }

    pub fn setup(&self) -> &Setup {
        self.played.setup()
    }

    pub fn variant(&self) -> &'static Variant {
        variant_of(self.setup())
    }

    pub fn round(&self) -> &Round<GameState> {
        &self.played.round
    }

    pub fn state(&self) -> &GameState {
        self.played.state()
    }

    pub fn live(&self) -> Option<&Live> {
        if let Participants::Live(live) = &self.participants { Some(live) } else { None }
    }

    pub fn race(&self) -> Option<&Race> {
        self.participants.race()
    }

    pub fn phase(&self, now: Instant) -> GamePhase {
        if let Some(left) = self.live().and_then(|live| live.countdown(now)) {
            GamePhase::Countdown(left)
        } else if self.is_rivals_turn() {
            GamePhase::RivalsTurn
        } else if !self.is_over() {
            GamePhase::OwnTurn
        } else if self.is_filed {
            GamePhase::Filed
        } else if self.is_friend_playing() {
            GamePhase::FriendPlaysOn
        } else {
            GamePhase::Settling
        }
    }

    pub fn is_over(&self) -> bool {
        self.played.closed
    }

    pub(super) fn is_unfiled(&self) -> bool {
        self.is_over() && !self.is_filed
    }

    pub(super) fn is_among_saves(&self) -> bool {
        matches!(self.place, Place::Saves | Place::Shelf)
    }

    /// Whether the game waits for a rival who is not at this keyboard.
    pub fn is_rivals_turn(&self) -> bool {
        self.state().seat_to_move() == Seat::Second && !self.setup().has_two_players() && !self.is_over()
    }

    /// Why this game never takes a command, if it does not.
    pub fn why_never(&self, command: Command) -> Option<&'static str> {
        match (command, self.live()) {
            (Command::Hint, Some(_)) => Some("A live game has no hints."),
            (Command::Undo | Command::Redo, Some(_)) => Some("A live game has no undo."),
            (Command::Restart(_), Some(_)) => {
                Some("A live game is played to its end, and then you can ask for a rematch.")
            }
            (Command::Resign | Command::Claim | Command::CallOff, None) => Some("That is for a live game."),
            (Command::GiveUp, _) if !self.counts_tries() => Some("Only a rated or a daily puzzle can be given up."),
            (Command::Hint, None) if let Hints::Withheld(why) = self.variant().hints => Some(why),
            _ => None,
        }
    }

    /// Returns the work of finding a hint for the present position, which can be slow.
    pub fn hint_search(&self, coach: &Coach, style: HintStyle) -> impl FnOnce(&JobHandle) -> HintResult + use<> {
        let coach = coach.clone();
        let state = self.state().clone();
        let drill = self.drill.clone().map(|position| (position, self.round().clone()));
        move |job| match drill.and_then(|(position, round)| position.hint(&round)) {
            Some(hint) => Ok(hint),
            None => coach.hint(&state, style, job),
        }
    }

    /// Whether each try is a result of its own, which undo or a retry ends.
    pub fn counts_tries(&self) -> bool {
        puzzles::appraisal(self.setup()).is_some()
    }

    /// Whether a hint or an undo would make the one daily result that counts assisted. An undo that ends a try does not.
    pub fn would_spoil_daily(&self, command: Command) -> bool {
        let undo_helps = self.played.is_touched() && !self.counts_tries();
        let is_help = command == Command::Hint || (command == Command::Undo && undo_helps);
        is_help && self.played.is_at_stake()
    }

    /// Whether a move has been made in this try. To undo several moves in a row therefore ends only one.
    pub fn has_try_under_way(&self) -> bool {
        self.counts_tries() && !self.is_over() && !self.round().steps().is_empty() && self.round().undone().is_none()
    }

    pub fn clock(&self, now: Instant) -> Duration {
        self.stopwatch.read(now)
    }

    pub fn is_clock_running(&self) -> bool {
        self.stopwatch.is_running()
    }

    /// Whether the clock waits for [`Command::Unpause`], as when a timed game has just been resumed.
    pub fn is_paused(&self) -> bool {
        self.stopwatch.is_paused()
    }

    /// The sentence that tells the player why this game does not count in full, if it does not.
    pub fn caveat(&self, now: Now) -> Option<String> {
        let caveat = self.seen.unwrap_or_default().caveat(&self.played.header, now);
        let date = self.played.header.daily.filter(|_| self.is_unexpected_daily);
        caveat.or(date
            .map(|date| format!("This is the daily of {date}: from your first move, it is the attempt that counts.")))
    }
}

/// What the player does.
impl Session {
    pub fn apply(&mut self, command: Command, now: Now) -> Result<Option<Update>, Refused> {
        if let Some(why) = self.why_never(command) {
            return Err(why.into());
        }
        if self.drill.is_some() {
            return self.apply_in_drill(command, now);
        }
        match command {
            Command::Play(choice) => {
                self.check_turn(now)?;
                return self.make_move(Act::Play(choice), choice, None, now).map(Some);
            }
            Command::Redo => {
                let choice = self.round().undone().ok_or("There is nothing to redo.")?;
                return self.make_move(Act::Redo, choice, None, now).map(Some);
            }
            Command::Undo => return self.undo(now).map(Some),
            Command::Restart(restart) => return self.restart(restart, now).map(Some),
            Command::GiveUp => self.give_up(now),
            Command::Hint => self.note_hint(now),
            Command::Review => self.has_seen_review = true,
            Command::Pause => self.pause(now),
            Command::Unpause => self.stopwatch.unpause(now.instant),
            Command::LeaveUntimed => self.leave_untimed(),
            Command::Rematch => self.ask_for_rematch(),
            Command::Resign => return self.resign(now).map(Some),
            Command::Claim => return self.claim(now).map(Some),
            Command::CallOff => self.call_off()?,
        }
        Ok(None)
    }

    fn check_turn(&self, now: Now) -> Result<(), Refused> {
        match (self.phase(now.instant), self.live()) {
            (GamePhase::Countdown(_), _) => Err("The race has not started yet.".into()),
            (GamePhase::RivalsTurn, Some(live)) => Err(format!("It is {}'s turn.", live.friend).into()),
            _ => Ok(()),
        }
    }

    /// Does `act`, which makes the move `choice`.
    pub(super) fn make_move(
        &mut self,
        act: Act,
        choice: Move,
        rival: Option<String>,
        now: Now,
    ) -> Result<Update, Refused> {
        let before = Box::new(self.state().clone());
        let mut events = Events::kept();
        match self.act(act, now, &mut events) {
            Ok(()) => Ok(Update::Moved { before, choice, events: events.into_vec(), rival }),
            Err(why) => Err(Refused { why, events: events.into_vec() }),
        }
    }

    fn undo(&mut self, now: Now) -> Result<Update, Refused> {
        let has_moves = !self.round().steps().is_empty();
        if !has_moves && self.undo_reset(now) {
            return Ok(Update::ResetUndone);
        }
        let reopens = has_moves && self.is_over();
        if reopens {
            let mut played = assistance::continued(self.played.clone(), self.has_seen_review, now);
            // The same moves again are another try.
            played.header.filed_as = (!self.counts_tries()).then(|| self.checksum_of_moves());
            *self = Self::unsaved(played, None, Events::ignored());
        }
        self.act(Act::Undo, now, &mut Events::ignored())?;
        if self.is_rivals_turn() {
            self.act(Act::Undo, now, &mut Events::ignored())?;
        }
        Ok(if reopens { Update::Reopened } else { Update::MoveUndone })
    }

    fn give_up(&mut self, now: Now) {
        if !self.is_over() {
            self.played.clock = self.stopwatch.read(now.instant);
            self.stopwatch.stop(now.instant);
            self.played.header.forfeit = Some(Forfeit::Own);
            self.played.closed = true;
        }
    }

    fn note_hint(&mut self, now: Now) {
        if !self.played.aids.hint {
            let _ = self.act(Act::Hint, now, &mut Events::ignored());
        }
        self.effects.extend(assistance::hint_entry(self.played.setup(), now).map(Effect::Change));
    }

    /// Stops the clock, and saves its reading.
    pub(super) fn pause(&mut self, now: Now) {
        if self.stopwatch.is_running() {
            if self.live().is_none() {
                self.stopwatch.pause(now.instant);
            }
            self.note(Act::Pause, now);
        }
    }

    pub(super) fn leave_untimed(&mut self) {
        if self.variant().clock == Clock::Raced && !self.played.header.untimed && !self.is_over() {
            self.played.header.untimed = true;
            self.write_header();
        }
    }
}
