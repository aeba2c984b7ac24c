//! Runs a game for either front end, and does what its [`Session`] has decided.
//!
//! This file alone says in what order a move is saved, sent and filed, and what happens when a write fails. Read
//! [`Controller::carry_out`] first.

use std::collections::HashMap;
use std::time::Duration;

use jiff::Timestamp;

use super::command::Refused;
use super::live::Live;
use super::recording::{DealCheck, Effect};
use super::sharing::earlier_attempt;
use super::{Command, Services, Session, Update};
use crate::clock::Now;
use crate::coach::Coach;
use crate::engine::{Board, Event, invalid};
use crate::friend::{LineState, Link, LinkEvent, Message, Ticket};
use crate::games::{GameState, Move};
use crate::jobs::Task;
use crate::progress::Verdict;
use crate::store::{Change, Journal, Receipt, WriteState};

/// Dropping it is what a kill does. A player who chooses to go calls [`Controller::leave`] first.
pub struct Controller {
    session: Session,
    services: Services,
    /// The record of this game, and of each that undo can bring back, by when the game was started.
    journals: HashMap<Timestamp, Journal>,
    /// What has been handed to the store, and may not be on disk yet.
    receipts: Vec<Receipt>,
    link: Option<Link>,
    is_leaving: bool,
    /// The search for other games on the deal, with when its own game was started.
    deal_check: Option<(Timestamp, Task<DealCheck>)>,
    /// The position that a bot or the coach is thinking about, and its move.
    thinking: Option<(GameState, Task<Option<Move>>)>,
    /// The coach at work on the verdict of a move in practice.
    grading: Option<Task<Verdict>>,
    /// Races the player, so that its plan in Slide is not the one of the hints.
    rivals_coach: Coach,
}

/// Whether the front end can take a bot's move now.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Readiness {
    /// It still shows the move before, or a pause. The bot thinks meanwhile.
    Busy,
    Ready,
    /// The player wants to go on, so the bot's move is waited for.
    Waiting,
}

/// Saving, sending and filing.
impl Controller {
    /// Does what the session has decided, in this order:
    ///
    /// 1. **Save.** The record's new lines go to the store.
    /// 2. **Send,** but only once all of that is on disk, so that a kill cannot take back what the friend has seen.
    /// 3. **File,** which moves the record to the history, once [`Controller::is_ready_to_file`].
    ///
    /// When a write fails, as on a full disk, `store/writing.rs` warns the player, and tries again every two seconds
    /// and at exit. Meanwhile nothing is sent but word of leaving, and a result that could not be filed counts from
    /// memory. If the program ends first, the save and its ticket are as they last were on disk, with every move that
    /// was sent. To resume that save meets the same rules again.
    fn carry_out(&mut self, now: Now) {
        self.save();
        self.collect_deal_check(Duration::ZERO, now);
        if self.write_state() == WriteState::Written {
            self.send(now);
        }
        if self.is_ready_to_file() {
            self.session.file();
            self.save();
        }
    }

    /// A game is filed when it is over, and it is known whether its deal had been seen. A live game also waits until
    /// one of these holds:
    ///
    /// - Both sides have said `settled`, which each does only with the whole game on its disk. A rematch implies it.
    /// - The player has resigned, and has said so.
    /// - The friend has left or broken the game off, and does not [need it](Controller::stays_saved) any more.
    /// - The player [leaves](Controller::leave), with the same exception.
    fn is_ready_to_file(&self) -> bool {
        let is_done_with = |live: &Live| {
            let is_parted = live.peer.line.is_gone() || self.is_leaving;
            live.peer.is_settled() || live.peer.has_told_of_resigning() || (is_parted && !self.stays_saved())
        };
        self.session.is_unfiled() && self.deal_check.is_none() && self.session.live().is_none_or(is_done_with)
    }

    /// Whether a finished live game is kept among the saves, since the friend has not confirmed its last moves and may
    /// come back for them. That is done only once, since they may have the moves and be gone for good.
    pub fn stays_saved(&self) -> bool {
        let Some(live) = self.session.live().filter(|_| self.session.is_unfiled()) else { return false };
        let may_come_back = match live.peer.line {
            _ if self.session.played().header.forfeit.is_some() => false,
            LineState::Broken(_) => false,
            LineState::Left => self.session.setup().is_match(),
            _ => true,
        };
        may_come_back && live.peer.confirmed < self.session.round().steps().len() && !live.was_over_when_resumed
    }

    /// Ends the game at the player's wish: it is paused and saved, or filed if it is over. To leave a live race is to resign
    /// it, and a live game that is called off or in which nobody has moved is removed. The friend is told in any case.
    pub fn leave(&mut self, now: Now) {
        if self.session.would_resign_by_leaving() {
            let _ = self.command(Command::Resign, now);
        }
        self.drop_out(now);
        let Some(ticket) = self.session.live().map(|live| live.game.ticket) else { return };
        if self.session.is_called_off() {
            self.session.remove_record();
        }
        // The last moves can be sent only when they are on disk.
        self.services.store.flush();
        self.is_leaving = true;
        self.carry_out(now);
        self.services.store.flush();
        if !self.session.is_among_saves() && self.write_state() == WriteState::Written {
            self.services.store.change(Change::Ticket(ticket, None));
        }
        if let Some(link) = self.link.take() {
            link.send(Message::Leave);
        }
    }

    /// Saves the game as the program is ended from outside. A live friend is not told, and so waits for the player.
    pub fn drop_out(&mut self, now: Now) {
        let _ = self.command(Command::Pause, now);
        self.file_without_delay(now);
    }

    /// Waits for the deal's check if a finished game does, since that game is about to be put aside.
    fn file_without_delay(&mut self, now: Now) {
        if self.session.is_unfiled() {
            self.collect_deal_check(Duration::MAX, now);
            self.carry_out(now);
        }
    }

    fn save(&mut self) {
        for effect in self.session.take_effects() {
            let change = match effect {
                Effect::Change(change) => change,
                Effect::BeginRecord(record) => {
                    self.journals.entry(record.header.started).or_insert_with(|| Journal::new(*record));
                    continue;
                }
                Effect::WriteRecord { header, lines, place } => {
                    let Some(journal) = self.journals.get(&header.started) else { continue };
                    journal.add(*header, &lines);
                    Change::Record(journal.clone(), place)
                }
                Effect::CheckDeal => {
                    self.start_deal_check();
                    continue;
                }
            };
            let receipt = self.services.store.change(change);
            // Only a friend waits for the disk.
            self.receipts.extend(self.session.live().map(|_| receipt));
        }
        self.journals.retain(|&started, _| self.session.holds_game(started));
    }

    fn write_state(&mut self) -> WriteState {
        let state = self.services.store.state_of(&self.receipts);
        if state == WriteState::Written {
            self.receipts.clear();
        }
        state
    }

    fn send(&mut self, now: Now) {
        let Some(link) = &self.link else { return };
        for message in self.session.speak(now) {
            link.send(message);
        }
        if self.session.is_friend_gone() {
            self.link = None;
        }
    }

    fn start_deal_check(&mut self) {
        let header = self.session.played().header.clone();
        let started = header.started;
        let own = self.journals.get(&started).map(Journal::copy_in_memory);
        let store = self.services.store.clone();
        let search = self.services.jobs.spawn(move |_| {
            let view = store.tidy();
            let earlier_attempt = header.live.and_then(|_| earlier_attempt(&header, &view));
            DealCheck { others: view.times_seen(&header.setup, own.as_ref()), earlier_attempt }
        });
        self.deal_check = Some((started, search));
    }

    fn collect_deal_check(&mut self, limit: Duration, now: Now) {
        let Some((started, search)) = &mut self.deal_check else { return };
        search.wait(limit);
        if let Some(check) = search.value.take() {
            self.session.learn_of(*started, check, now);
            self.deal_check = None;
        }
    }
}

/// What the front ends call.
impl Controller {
    /// Starts to run a session. One that was resumed comes with its `journal`, and a live one with its `link`.
    pub(super) fn new(
        session: Session,
        journal: Option<Journal>,
        link: Option<Link>,
        services: &Services,
        now: Now,
    ) -> Self {
        let started = session.played().header.started;
        let mut controller = Self {
            session,
            services: services.clone(),
            journals: journal.into_iter().map(|journal| (started, journal)).collect(),
            receipts: Vec::new(),
            link,
            is_leaving: false,
            deal_check: None,
            thinking: None,
            grading: None,
            rivals_coach: services.coach.colleague(),
        };
        controller.carry_out(now);
        controller
    }

    /// Looks afresh for a live friend who is not connected.
    pub fn wait_for_friend_again(&mut self, now: Now) {
        if self.session.live().is_some_and(|live| live.peer.line != LineState::Up) {
            self.link = None;
            self.link = reconnect(&mut self.session, &self.services, now);
            self.carry_out(now);
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn command(&mut self, command: Command, now: Now) -> Result<Option<Update>, Refused> {
        if matches!(command, Command::Undo | Command::Restart(_)) && self.session.live().is_none() {
            if self.session.has_try_under_way() {
                self.session.apply(Command::GiveUp, now)?;
            }
            self.file_without_delay(now);
        }
        let update = self.session.apply(command, now);
        self.carry_out(now);
        update
    }

    /// Lets the disk, the friend and any bot catch up. Call it until it returns `None`, and again on each wake-up.
    pub fn poll(&mut self, readiness: Readiness, now: Now) -> Option<Update> {
        let was_unfiled = self.session.is_unfiled();
        self.grade(readiness, now);
        loop {
            self.carry_out(now);
            if was_unfiled && !self.session.is_unfiled() {
                return Some(Update::Filed);
            }
            let update = if self.session.has_rematch_dealt() {
                // With one game to a ticket among the saves, a kill leaves no doubt about which to resume.
                if self.session.is_unfiled() || self.write_state() != WriteState::Written {
                    return None;
                }
                self.session.start_rematch(now)
            } else if let Some(event) = self.link.as_mut().and_then(Link::poll) {
                self.session.hear(event, now)
            } else {
                let choice = self.rivals_move(readiness, now)?;
                self.session.play_for_rival(choice, now)
            };
            if update.is_some() {
                self.carry_out(now);
                return update;
            }
        }
    }

    /// Lets the coach judge a move in practice, if one waits for that.
    fn grade(&mut self, readiness: Readiness, now: Now) {
        let Some((problem, choice)) = self.session.ungraded() else { return };
        let task = self.grading.get_or_insert_with(|| {
            let problem = problem.clone();
            self.services.jobs.spawn(move |_| problem.verdict(choice))
        });
        if readiness == Readiness::Waiting {
            task.wait(Duration::MAX);
        }
        if let Some(verdict) = task.take() {
            self.grading = None;
            self.session.conclude(verdict, now);
        }
    }

    /// Lets a bot or the coach think about any move that is due, and returns its answer once that can be played.
    fn rivals_move(&mut self, readiness: Readiness, now: Now) -> Option<Option<Move>> {
        let Some((thinker, position)) = self.session.rival_to_move(now) else {
            self.thinking = None;
            return None;
        };
        self.thinking.take_if(|(about, _)| about != position);
        let (_, task) = self.thinking.get_or_insert_with(|| {
            let coach = self.rivals_coach.clone();
            let copy = position.clone();
            (position.clone(), self.services.jobs.spawn(move |job| thinker.choose(&copy, &coach, job)))
        });
        let is_on_own_board = self.session.is_rivals_turn();
        match readiness {
            Readiness::Busy if is_on_own_board => None,
            Readiness::Waiting if is_on_own_board => {
                task.wait(Duration::MAX);
                task.value.take().flatten().map(Some)
            }
            _ => task.take(),
        }
    }

    /// Waits until the friend may have news, or for `limit`.
    pub fn wait_for_friend(&mut self, limit: Duration) {
        if let Some(link) = &mut self.link {
            link.wait(limit);
        }
    }

    /// Brings the ghost to where the player is. See [`Session::update_race`].
    pub fn update_race(&mut self, now: Now) -> Option<(Board, Vec<Event>)> {
        self.session.update_race(now.instant)
    }

    /// What the player should know of the friend, beyond their moves.
    pub fn friend_in_words(&self) -> Option<String> {
        let friend = self.session.live().filter(|live| !live.peer.line.is_gone()).map(|live| live.friend);
        match friend {
            Some(friend) if self.is_held_back() => Some(format!("Nothing goes to {friend} until it can be saved.")),
            _ => self.session.friend_in_words(),
        }
    }

    /// Whether a write has failed that the friend has to wait for.
    pub fn is_held_back(&self) -> bool {
        self.services.store.state_of(&self.receipts) == WriteState::Failed
    }
}

/// Opens a line for a live game, with the game's ticket. A failure becomes the state of the line.
pub(super) fn reconnect(session: &mut Session, services: &Services, now: Now) -> Option<Link> {
    let id = session.live()?.game.ticket;
    let ticket = services.store.view().tickets.get(&id).and_then(|json| Ticket::read(json));
    session.look_for_friend(ticket.as_ref().is_some_and(Ticket::is_host), now);
    let ticket = ticket.ok_or_else(|| invalid!("its invitation is lost, so your friend cannot be reached"));
    let link = ticket.and_then(|mut ticket| {
        let link = services.network.reconnect(&mut ticket);
        session.keep_ticket(ticket);
        link
    });
    link.map_err(|cause| session.hear(LinkEvent::Failed(cause), now)).ok()
}
