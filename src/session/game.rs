//! One game as it is being played: what the player can do in it, its clock, and its save.

use std::time::{Duration, Instant};

use super::assistance::{self, DealCheck};
use super::live::Live;
use super::rival::Rival;
use super::stopwatch::Stopwatch;
use super::{MoveSource, Race};
use crate::clock::Now;
use crate::engine::{Board, Event, Events, Invalid, Refusal, Round, Rules, Setup, Status, invalid};
use crate::games::record::{Act, GhostId, Header, Playthrough, Record};
use crate::games::{Clock, GameState, Hints, Move, Seat, Variant, variant_of};
use crate::store::{Meeting, Recorder, Save, Store};

/// Undo can bring back this many resets in a row.
const MOST_REPLACED: usize = 50;
/// Undo brings a reset game back for this many moves, since a stray key is often noticed only a move or two later.
const GRACE_MOVES: usize = 3;

pub struct Session {
    pub(super) played: Playthrough,
    pub(super) stopwatch: Stopwatch,
    pub(super) recorder: Recorder,
    deal_check: DealCheck,
    /// The coach has shown better moves for this deal.
    has_seen_review: bool,
    pub(super) rival: Option<Rival>,
    /// What a live game adds. `live.rs` has its methods.
    pub(super) live: Live,
    /// The most moves that this game has had, before any undo.
    furthest: usize,
    /// The player asked for a code or a race, and it turned out to be a daily game.
    is_unexpected_daily: bool,
    /// The games that resets have put aside and undo can still bring back, the latest last.
    replaced: Vec<Replaced>,
    pub(super) store: Store,
}

struct Replaced {
    session: Session,
    /// The player has acted in the game that replaced it, so it has left the saves.
    is_given_up: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restart {
    NewDeal,
    SameDeal,
}

/// What an undo took back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undone {
    Move,
    Reset,
}

/// The ways to open a session.
impl Session {
    fn new(played: Playthrough, recorder: Recorder, store: &Store) -> Self {
        Self {
            stopwatch: Stopwatch::Waiting(played.clock),
            rival: Rival::of(&played.header, None),
            live: Live::default(),
            played,
            recorder,
            deal_check: DealCheck::default(),
            has_seen_review: false,
            furthest: 0,
            is_unexpected_daily: false,
            replaced: Vec::new(),
            store: store.clone(),
        }
    }

    /// A game that is written to disk only once the player does something.
    fn unsaved(played: Playthrough, store: &Store) -> Self {
        let recorder = Recorder::new(played.record(), store);
        Self::new(played, recorder, store)
    }

    /// Deals a new game. `ghost` is the record that its header says it is a race against.
    pub fn start(
        header: Header,
        ghost: Option<&Record>,
        store: &Store,
        now: Now,
        events: &mut Events,
    ) -> Result<Self, Invalid> {
        let mut session = Self::unsaved(Playthrough::deal(header, events)?, store);
        if let Some(ghost) = ghost {
            store.keep_ghost(ghost);
            session.rival = Rival::of(&session.played.header, Some(ghost));
        }
        session.check_deal(now);
        Ok(session)
    }

    /// Loads a save. If it turns out to be damaged, the store has a notice about that.
    pub fn resume(save: &Save, store: &Store, now: Now) -> Option<Self> {
        let (played, recorder) = Recorder::resume(save, store)?;
        let mut session = Self::new(played, recorder, store);
        if variant_of(session.setup()).clock == Clock::Raced && save.has_moves && !session.is_live() {
            session.stopwatch = Stopwatch::Paused(session.played.clock);
        }
        if let Some(GhostId::Record(checksum)) = save.header.ghost {
            session.rival = Rival::of(&save.header, store.ghost(checksum).as_ref());
            if session.rival.is_none() {
                store.tell("The ghost of this race is lost, so you play on alone.".into());
            }
        }
        if session.state().status() != Status::Playing && !session.is_over() {
            session.close(String::new(), now);
        }
        session.check_deal(now);
        Some(session)
    }

    /// Makes a resumed game a race against the rival that `header` names, if it names one.
    pub(super) fn join_race(&mut self, header: &Header, ghost: Option<&Record>) {
        let Some(id) = header.ghost else { return };
        if let Some(ghost) = ghost {
            self.store.keep_ghost(ghost);
        }
        self.played.header.ghost = Some(id);
        let friend = header.friend.clone();
        self.played.header.friend.clone_from(&friend);
        self.recorder.amend(move |header| {
            header.ghost = Some(id);
            header.friend = friend;
        });
        self.rival = Rival::of(&self.played.header, ghost);
    }

    pub(super) fn announce_as_daily(&mut self) {
        self.is_unexpected_daily = true;
    }

    /// Goes on from a recorded game after `made` moves, or from just before its end, as an assisted game.
    pub fn take_over(mut played: Playthrough, made: usize, store: &Store, now: Now) -> Option<Self> {
        if played.setup().friend().is_some() {
            store.tell("A match against a friend cannot be taken over.".into());
            return None;
        }
        played.round.seek(made);
        if played.state().status() != Status::Playing && !played.round.undo() {
            return None;
        }
        played.clock = played.round.time();
        let mut session = Self::unsaved(assistance::continued(played, true, now), store);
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

    /// Why the coach gives no hints in this game, if it does not.
    pub fn why_no_hints(&self) -> Option<&'static str> {
        if self.is_live() {
            return Some("A live game has no hints.");
        }
        if let Hints::Withheld(why) = self.variant().hints { Some(why) } else { None }
    }

    pub fn is_over(&self) -> bool {
        self.played.closed
    }

    pub fn clock(&self, now: Instant) -> Duration {
        self.stopwatch.read(now)
    }

    pub fn is_clock_running(&self) -> bool {
        self.stopwatch.is_running()
    }

    /// Whether the clock waits for [`Session::unpause`], as when a timed game has just been resumed.
    pub fn is_paused(&self) -> bool {
        self.stopwatch.is_paused()
    }

    /// The sentence that tells the player why this game does not count in full, if it does not.
    pub fn caveat(&mut self, now: Now) -> Option<String> {
        self.deal_check.apply_to(&mut self.played);
        let caveat = self.deal_check.caveat(&self.played.header, now);
        let date = self.played.header.daily.filter(|_| self.is_unexpected_daily);
        caveat.or(date
            .map(|date| format!("This is the daily of {date}: from your first move, it is the attempt that counts.")))
    }
}

/// What the player does.
impl Session {
    /// Makes a move. A refused one can have events too.
    pub fn play(&mut self, choice: Move, now: Now) -> (Vec<Event>, Result<(), Refusal>) {
        if let Some(why_not) = self.why_not_to_move(now) {
            return (Vec::new(), Err(why_not));
        }
        let mut events = Events::kept();
        let outcome = self.act(Act::Play(choice), now, &mut events);
        (events.into_vec(), outcome)
    }

    pub fn redo(&mut self, now: Now) -> Result<Vec<Event>, Refusal> {
        let mut events = Events::kept();
        self.act(Act::Redo, now, &mut events)?;
        Ok(events.into_vec())
    }

    /// Takes back the last move, with a bot's reply to it. In a game without moves, it takes back the reset.
    pub fn undo(&mut self, now: Now) -> Result<Undone, Refusal> {
        if self.is_live() {
            return Err(Refusal("A live game has no undo.".into()));
        }
        let has_moves = !self.round().steps().is_empty();
        if !has_moves && let Some(replaced) = self.replaced.pop() {
            self.bring_back(replaced, now);
            return Ok(Undone::Reset);
        }
        if has_moves && self.is_over() {
            // The result stays in the history; what follows is a game of its own.
            let mut played = assistance::continued(self.played.clone(), self.has_seen_review, now);
            played.header.filed_as = Some(self.checksum_of_moves());
            *self = Self::unsaved(played, &self.store);
        }
        self.act(Act::Undo, now, &mut Events::ignored())?;
        if self.is_rivals_turn() {
            self.act(Act::Undo, now, &mut Events::ignored())?;
        }
        Ok(Undone::Move)
    }

    /// Starts another game, and puts this one aside for undo.
    pub fn restart(&mut self, restart: Restart, now: Now) -> Result<Vec<Event>, Invalid> {
        if self.is_live() {
            return Err(invalid!("a live game is played to its end, and then you can ask for a rematch"));
        }
        let mut events = Events::kept();
        self.deal_check.apply_to(&mut self.played);
        let played = assistance::restarted(&self.played, restart, self.has_seen_review, now, &mut events)?;
        let mut next = Self::unsaved(played, &self.store);
        if next.played.header.ghost.is_some() {
            next.rival.clone_from(&self.rival);
        }
        let mut old = self.switch_to(next);
        old.pause(now);
        if old.setup() == self.setup() && assistance::retry_is_a_look(&old.played) {
            old.note(Act::Retry, now);
        }
        self.replaced.push(Replaced { session: old, is_given_up: false });
        if self.replaced.len() > MOST_REPLACED {
            // The first is the game that was really played.
            self.replaced.remove(1);
        }
        Ok(events.into_vec())
    }

    pub fn note_hint(&mut self, now: Now) {
        if !self.played.aids.hint {
            let _ = self.act(Act::Hint, now, &mut Events::ignored());
        }
        assistance::note_hint(self.setup(), &self.store, now);
    }

    pub fn note_review(&mut self) {
        self.has_seen_review = true;
    }

    /// Stops the clock, and saves its reading. The clock of a live game runs on, as the friend's does.
    pub fn pause(&mut self, now: Now) {
        if self.stopwatch.is_running() {
            if !self.is_live() {
                self.stopwatch.pause(now.instant);
            }
            self.note(Act::Pause, now);
            self.recorder.sync();
        }
    }

    /// Lets the clock go on, if a pause stopped it.
    pub fn unpause(&mut self, now: Now) {
        self.stopwatch.unpause(now.instant);
    }

    /// Keeps this game, and those that follow it, from setting a best time.
    pub fn leave_untimed(&mut self) {
        if self.variant().clock == Clock::Raced && !self.played.header.untimed && !self.is_over() {
            self.played.header.untimed = true;
            self.recorder.amend(|header| header.untimed = true);
        }
    }
}

/// The other side of a match or a race.
impl Session {
    pub fn race(&self) -> Option<&Race> {
        if let Some(Rival::Race(race)) = &self.rival { Some(race) } else { None }
    }

    /// Whether the game waits for a rival who is not at this keyboard.
    pub fn is_rivals_turn(&self) -> bool {
        let is_elsewhere = matches!(self.rival, Some(Rival::Match(source)) if source != MoveSource::Keyboard);
        is_elsewhere && self.state().seat_to_move() == Seat::Second && !self.is_over()
    }

    /// Who has to be asked for a move now, and in which position. Hand the answer to [`Session::play_for_rival`].
    pub fn rival_to_move(&self, now: Now) -> Option<(MoveSource, &GameState)> {
        match self.rival.as_ref()? {
            Rival::Match(MoveSource::Friend(_)) => None,
            Rival::Match(source) => self.is_rivals_turn().then(|| (*source, self.state())),
            Rival::Race(race) => Some((race.source, race.position_to_move(&self.played, self.clock(now.instant))?)),
        }
    }

    /// Makes the rival's move, or notes that they have none. Returns its events if it was made in the player's game.
    pub fn play_for_rival(&mut self, choice: Option<Move>, now: Now) -> Vec<Event> {
        if let Some(Rival::Race(race)) = &mut self.rival {
            race.add_move(choice);
            return Vec::new();
        }
        let Some(choice) = choice else { return Vec::new() };
        // A move that was undone is redone, so that the moves after it can be too.
        if self.round().undone() == Some(choice) {
            self.redo(now).unwrap_or_default()
        } else {
            self.play(choice, now).0
        }
    }

    /// Brings the rival of a race to where the player is. Returns their board before their last move, and its events.
    pub fn update_race(&mut self, now: Now) -> Option<(Board, Vec<Event>)> {
        let Some(Rival::Race(race)) = &mut self.rival else { return None };
        race.keep_up(&self.played, self.stopwatch.read(now.instant))
    }
}

/// Keeping the record.
impl Session {
    /// Does what the player asked for. The games that resets put aside then go to the shelf, and after
    /// [`GRACE_MOVES`] undo can no longer bring them back.
    pub(super) fn act(&mut self, act: Act, now: Now, events: &mut Events) -> Result<(), Refusal> {
        self.apply_and_save(act, now, events)?;
        self.furthest = self.furthest.max(self.round().steps().len());
        let is_in_grace = self.furthest <= GRACE_MOVES && !self.is_over();
        for replaced in &mut self.replaced {
            if !replaced.is_given_up {
                replaced.session.shelve();
                replaced.is_given_up = true;
            }
            if !is_in_grace && replaced.session.counts_for_daily() {
                // It stays among the saves, but its deal has now been practised.
                replaced.session.note(Act::Retry, now);
            }
        }
        self.replaced.retain(|replaced| is_in_grace && !replaced.session.is_over());
        Ok(())
    }

    /// Records an act that changes no position. A finished game passes it over.
    pub(super) fn note(&mut self, act: Act, now: Now) {
        let _ = self.apply_and_save(act, now, &mut Events::ignored());
    }

    /// Applies an act to the game and the clock, and adds its line to the save.
    fn apply_and_save(&mut self, act: Act, now: Now, events: &mut Events) -> Result<(), Refusal> {
        if !self.deal_check.is_started() {
            self.check_deal(now);
        }
        self.played.apply(act, self.stopwatch.read(now.instant), events).map_err(Refusal)?;
        if matches!(act, Act::Play(_) | Act::Undo | Act::Redo) {
            self.stopwatch.start(now.instant);
        }
        let line = act.line(self.played.clock);
        if self.state().status() == Status::Playing {
            self.recorder.append(line);
        } else {
            self.stopwatch.stop(now.instant);
            self.close(line, now);
        }
        Ok(())
    }

    fn check_deal(&mut self, now: Now) {
        self.deal_check.start(&self.played, &self.recorder, now);
        self.deal_check.apply_to(&mut self.played);
    }

    /// The last move and the result go in one write, so that a kill leaves both or neither.
    fn close(&mut self, last_line: String, now: Now) {
        if self.played.header.is_first_daily_attempt() {
            // The daily may have been rehearsed or finished in another window since it was opened.
            self.check_deal(now);
        }
        self.played.closed = true;
        if self.is_live() {
            // The game stays among the saves until the friend has all of it, so that a kill now can still be mended.
            self.recorder.append(last_line);
            self.live.is_unfiled = true;
        } else if self.played.header.filed_as.is_some_and(|filed| filed == self.checksum_of_moves()) {
            self.recorder.remove();
        } else {
            self.file(last_line);
        }
    }

    /// Moves a finished game to the history, and notes how it went against a friend.
    pub(super) fn file(&self, last_line: String) {
        if let Some(race) = self.race()
            && let MoveSource::Friend(friend) = race.source
            && let Some(lead) = race.result(&self.played)
        {
            let challenge = (!self.is_live()).then_some(race.rival().header.started);
            let started = self.played.header.started;
            self.store.add_to_ledger(Meeting { started, friend, challenge, result: lead.order.into() });
        }
        let end = Act::end_of(self.state());
        self.recorder.close(last_line + &end.line(self.played.clock));
    }

    fn checksum_of_moves(&self) -> u32 {
        let moves: String = self.round().steps().iter().map(|step| format!("{}\n", step.choice)).collect();
        crc32fast::hash(moves.as_bytes())
    }

    /// Puts `next` in this session's place, hands it the replaced games, and returns the session that was here.
    fn switch_to(&mut self, mut next: Self) -> Self {
        next.replaced = std::mem::take(&mut self.replaced);
        std::mem::replace(self, next)
    }

    /// Whether this is a daily's first attempt, begun and unfinished. Nothing takes such a game off the saves.
    fn counts_for_daily(&self) -> bool {
        self.played.header.is_first_daily_attempt() && self.played.is_touched() && !self.is_over()
    }

    /// Moves this game from the saves to the shelf.
    fn shelve(&self) {
        if !self.is_over() && !self.counts_for_daily() {
            self.recorder.shelve();
        }
    }

    /// Undoes a reset or a retry. One that showed the player nothing was an accident, and leaves no trace.
    fn bring_back(&mut self, replaced: Replaced, now: Now) {
        let later = self.switch_to(replaced.session);
        self.unpause(now);
        let was_retry = later.setup() == self.setup();
        let gave_away = was_retry && assistance::retry_gave_away(&self.played, &later.played, later.furthest);
        if was_retry && !gave_away {
            later.recorder.remove();
        } else {
            later.shelve();
        }
        if replaced.is_given_up {
            // Adding any line to a record takes it off the shelf.
            self.note(if gave_away { Act::Retry } else { Act::Pause }, now);
        }
    }
}
