//! What a [`Session`] does in a live game: it passes moves to and from the friend's [`Peer`].

use std::time::{Duration, Instant};

use super::assistance::header_now;
use super::rival::Rival;
use super::stopwatch::Stopwatch;
use super::{Session, check_raceable};
use crate::clock::Now;
use crate::engine::{Event, Events, Invalid, Opponent, PlayerName, Refusal, Setup, SetupKind, invalid};
use crate::friend::{Heard, LineState, Network, Peer, Ticket};
use crate::games::record::{Act, GhostId, Header, LiveGame, Playthrough};
use crate::games::{GameState, Move};
use crate::store::{Store, Summary};

const COUNTDOWN: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Live {
    /// Absent until a resumed game has been given the network.
    peer: Option<Peer>,
    /// The end of a race's countdown.
    starts_at: Option<Instant>,
    /// The game is over, and not yet in the history.
    pub is_unfiled: bool,
    /// The game was over already when it was resumed.
    is_second_wait: bool,
}

/// What a front end has to show.
pub enum FriendNews {
    /// The friend has dropped, in a match.
    Moved { before: Box<GameState>, choice: Move, events: Vec<Event> },
    /// The session is now the next game, which opened with these events.
    Rematch(Vec<Event>),
    /// The game has gone to the history.
    Filed,
}

pub fn check_invitable(setup: &Setup) -> Result<(), Invalid> {
    if setup.is_match() { Ok(()) } else { check_raceable(setup) }
}

/// The friend's game, which in a match is the player's `own`.
fn theirs<'a>(rival: Option<&'a Rival>, own: &'a Playthrough) -> &'a Playthrough {
    if let Some(Rival::Race(race)) = rival { race.rival() } else { own }
}

impl Session {
    /// Deals a live game, and saves it at once so that it can be resumed before its first move.
    pub(super) fn start_live(
        mut setup: Setup,
        number: u32,
        friend: PlayerName,
        ticket: &Ticket,
        store: &Store,
        now: Now,
    ) -> Result<(Self, Vec<Event>), Invalid> {
        check_invitable(&setup)?;
        if setup.is_match() {
            // The host drops first in the first match, and then they take turns at that.
            let drops_first = number.is_multiple_of(2) == ticket.is_host();
            setup.kind = SetupKind::Match(Opponent::Friend { name: friend, drops_first });
        }
        let live = Some(LiveGame { ticket: ticket.id, number });
        let header = Header { friend: Some(Box::new(friend)), live, ..header_now(setup, None, false, now) };
        let mut events = Events::kept();
        let mut session = Self::start(header, None, store, now, &mut events)?;
        session.note(Act::Pause, now);
        if session.race().is_some() {
            session.live.starts_at = Some(now.instant + COUNTDOWN);
            session.stopwatch = Stopwatch::Running { before: Duration::ZERO, since: now.instant + COUNTDOWN };
        }
        Ok((session, events.into_vec()))
    }

    pub(super) fn connect(&mut self, peer: Peer) {
        self.live.peer = Some(peer);
    }

    pub fn is_live(&self) -> bool {
        self.played.header.live.is_some()
    }

    /// Looks for the friend of a live game that was resumed, or that they have left.
    pub fn reconnect(&mut self, network: &Network, now: Now) -> Result<(), Invalid> {
        let Some(live) = self.played.header.live else { return Ok(()) };
        if self.live.peer.as_ref().is_some_and(|peer| !peer.is_gone()) {
            return Ok(());
        }
        let ticket = Ticket::read(live.ticket, &self.store)
            .ok_or_else(|| invalid!("the invitation of this game is lost, so your friend cannot be reached"))?;
        let link = network.reconnect(&ticket)?;
        self.live.is_second_wait = self.is_over();
        if self.race().is_some() && !self.is_over() {
            // The friend's clock has run on meanwhile, so this one has too.
            let since_start = now.timestamp.duration_since(self.played.header.started);
            let raced = Duration::try_from(since_start).unwrap_or_default().saturating_sub(COUNTDOWN);
            self.stopwatch = Stopwatch::Running { before: raced.max(self.clock(now.instant)), since: now.instant };
        }
        self.connect(Peer::new(link, ticket, LineState::Down, live.number, &self.store));
        Ok(())
    }

    /// The state of the line to the friend. Without a line, they are as good as gone.
    pub fn line(&self) -> &LineState {
        self.live.peer.as_ref().map_or(&LineState::Left, Peer::line)
    }

    pub fn is_friend_gone(&self) -> bool {
        self.live.peer.as_ref().is_none_or(Peer::is_gone)
    }

    /// Whether a finished live game still waits for the friend's last moves, or for word that they have the player's.
    pub fn is_unsettled(&self) -> bool {
        self.live.is_unfiled
    }

    /// Whether leaving now keeps a finished game among the saves, for the friend to get its end. That happens only
    /// once, since they may have it and be gone for good.
    pub fn stays_saved(&self) -> bool {
        let is_cut_off = self.live.peer.as_ref().is_some_and(|peer| peer.is_cut_off(&self.played));
        self.live.is_unfiled && is_cut_off && !self.live.is_second_wait
    }

    /// Whether either side has moved. To leave before that calls the game off.
    pub fn has_begun(&self) -> bool {
        [&self.played, theirs(self.rival.as_ref(), &self.played)].iter().any(|game| !game.round.steps().is_empty())
    }

    /// What is left of a race's countdown.
    pub fn countdown(&self, now: Instant) -> Option<Duration> {
        self.live.starts_at?.checked_duration_since(now).filter(|left| !left.is_zero())
    }

    pub fn why_not_to_move(&self, now: Now) -> Option<Refusal> {
        if self.countdown(now.instant).is_some() {
            return Some(Refusal("The race has not started yet.".into()));
        }
        let friend = self.setup().friend().filter(|_| self.is_rivals_turn())?;
        Some(Refusal(format!("It is {friend}'s turn.")))
    }

    pub fn ask_for_rematch(&mut self) {
        if self.is_over()
            && let Some(peer) = &mut self.live.peer
        {
            peer.ask_for_rematch();
        }
    }

    /// What the player should know of the friend, beyond their moves.
    pub fn friend_in_words(&self) -> Option<String> {
        let friend = self.played.header.friend()?;
        let Some(peer) = &self.live.peer else { return self.rule_in_words() };
        match peer.line() {
            LineState::Broken(cause) => Some(format!("The game with {friend} is broken off: {cause}.")),
            LineState::Left => Some(format!("{friend} has left.")),
            LineState::Down if let Some(cause) = peer.trouble() => Some(format!("No connection to {friend}: {cause}.")),
            LineState::Down if !peer.has_connected() => {
                Some(format!("Looking for {friend}, who has to be waiting or resume too."))
            }
            LineState::Down => Some(format!("No connection to {friend}. The game goes on when it is back.")),
            LineState::Up if peer.wants_rematch() => Some(format!("Waiting for {friend} to agree to a rematch…")),
            LineState::Up if peer.friend_wants_rematch() => Some(format!("{friend} wants a rematch.")),
            LineState::Up => self.rule_in_words(),
        }
    }

    /// Warns a player who is racing the clock that their friend is not.
    fn rule_in_words(&self) -> Option<String> {
        let race = self.race()?;
        let is_by_moves = Summary::of(&self.played).is_timed() && race.rival().header.untimed && !self.is_over();
        is_by_moves.then(|| format!("{} plays without a clock, so the fewest moves win.", race.title()))
    }

    /// Waits until the friend may have news, or for `limit`.
    pub fn wait_for_friend(&mut self, limit: Duration) {
        if let Some(peer) = &mut self.live.peer {
            peer.wait(limit);
        }
    }

    /// Takes what the friend has sent and sends what they lack. Call it until it returns `None`.
    pub fn exchange_with_friend(&mut self, now: Now) -> Option<FriendNews> {
        while let Some(peer) = &mut self.live.peer
            && let Some(heard) = peer.listen(&self.played, theirs(self.rival.as_ref(), &self.played))
        {
            if let Some(news) = self.act_on(heard, now) {
                return Some(news);
            }
        }
        self.speak();
        let friends_game = theirs(self.rival.as_ref(), &self.played);
        let is_settled = self.live.peer.as_ref().is_some_and(|peer| peer.is_settled(&self.played, friends_game));
        ((is_settled || self.is_friend_gone()) && self.file_live_game()).then_some(FriendNews::Filed)
    }

    fn speak(&mut self) {
        if let Some(peer) = &mut self.live.peer {
            peer.speak(&self.played, theirs(self.rival.as_ref(), &self.played));
        }
    }

    fn act_on(&mut self, heard: Heard, now: Now) -> Option<FriendNews> {
        match heard {
            Heard::Moves { moves, is_untimed } if let Some(Rival::Race(race)) = &mut self.rival => {
                race.add_live_moves(&moves, is_untimed);
                if race.rival().closed {
                    let ghost = race.rival().record();
                    // The friend may be gone by the time that this game is resumed.
                    let id = Some(GhostId::Record(ghost.checksum()));
                    self.store.keep_ghost(&ghost);
                    self.recorder.amend(move |header| header.ghost = id);
                }
                None
            }
            Heard::Moves { moves, .. } => {
                let choice = moves.first()?.choice;
                let before = Box::new(self.state().clone());
                let mut events = Events::kept();
                self.act(Act::Play(choice), now, &mut events).ok()?;
                Some(FriendNews::Moved { before, choice, events: events.into_vec() })
            }
            Heard::NewGame { number, setup } => self.start_rematch(*setup, number, now),
        }
    }

    fn start_rematch(&mut self, setup: Setup, number: u32, now: Now) -> Option<FriendNews> {
        let friend = self.played.header.friend()?;
        let mut peer = self.live.peer.take()?;
        self.file_live_game();
        let news = match Self::start_live(setup, number, friend, &peer.ticket, &self.store, now) {
            Ok((mut next, events)) => {
                if self.played.header.untimed {
                    next.leave_untimed();
                }
                *self = next;
                Some(FriendNews::Rematch(events))
            }
            Err(cause) => {
                peer.break_off(cause);
                None
            }
        };
        self.connect(peer);
        news
    }

    /// Moves the game to the history if it waits for that, and returns whether it did.
    fn file_live_game(&mut self) -> bool {
        let is_unfiled = std::mem::take(&mut self.live.is_unfiled);
        if is_unfiled {
            self.file(String::new());
            if let Some(peer) = &mut self.live.peer {
                peer.note_filed();
            }
        }
        is_unfiled
    }
}

/// Leaving a live game sends the last moves and files what is finished. The ticket is kept for as long as the save is.
impl Drop for Session {
    fn drop(&mut self) {
        self.speak();
        if self.live.peer.as_ref().is_some_and(Peer::is_being_killed) || self.stays_saved() {
            return;
        }
        self.file_live_game();
        let Some(peer) = &self.live.peer else { return };
        let is_called_off = !self.has_begun() && *peer.line() != LineState::Down;
        if is_called_off {
            self.recorder.remove();
        }
        if is_called_off || self.is_over() {
            self.store.forget_ticket(peer.ticket.id);
        }
    }
}
