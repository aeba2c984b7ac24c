//! What a [`Session`] does in a live game: it passes moves between its record and the friend's [`Peer`].

use std::time::{Duration, Instant};

use super::assistance::header_of_deal;
use super::command::Refused;
use super::participants::Participants;
use super::recording::Effect;
use super::stopwatch::Stopwatch;
use super::{Race, Session, Update, check_raceable};
use crate::clock::Now;
use crate::engine::{Invalid, Opponent, PlayerId, PlayerName, Setup, SetupKind};
use crate::friend::{
    Absence, Challenge, Heard, Invitation, LineState, LinkEvent, Message, Peer, Sender, SharedGame, Ticket, TimedMove,
};
use crate::games::record::{Act, Forfeit, GhostId, Header, LiveGame, Playthrough};
use crate::store::{Change, Summary};

const COUNTDOWN: Duration = Duration::from_secs(3);

/// A friend at another computer.
pub struct Live {
    pub friend: PlayerName,
    pub game: LiveGame,
    pub peer: Peer,
    /// Absent if its file is lost.
    pub ticket: Option<Ticket>,
    /// The friend's own game, unless this is a match.
    pub(super) race: Option<Race>,
    /// The end of a race's countdown.
    starts_at: Option<Instant>,
    pub(super) was_over_when_resumed: bool,
    /// The player's first attempt at this deal, if the race is a later try.
    pub(super) earlier_attempt: Option<Playthrough>,
    is_called_off: bool,
}

impl Live {
    /// The friend is as good as gone until [`Session::look_for_friend`].
    pub fn new(friend: PlayerName, game: LiveGame, race: Option<Race>) -> Self {
        let peer = Peer::new(false, game.number, LineState::Left);
        Self {
            friend,
            game,
            peer,
            ticket: None,
            race,
            starts_at: None,
            was_over_when_resumed: false,
            earlier_attempt: None,
            is_called_off: false,
        }
    }

    fn new_peer(&self, is_host: bool, line: LineState, header: &Header) -> Peer {
        let mut peer = Peer::new(is_host, self.game.number, line);
        peer.awaits_attempt = self.race.is_some() && has_identity(header);
        peer
    }

    /// The friend's game, which in a match is the player's `own`.
    pub(super) fn friends_game<'a>(&'a self, own: &'a Playthrough) -> &'a Playthrough {
        self.race.as_ref().map_or(own, Race::rival)
    }

    /// What is left of a race's countdown.
    pub(super) fn countdown(&self, now: Instant) -> Option<Duration> {
        self.starts_at?.checked_duration_since(now).filter(|left| !left.is_zero())
    }
}

/// Whether the friend of a game has an identity, which one on release 1.1 lacks.
fn has_identity(header: &Header) -> bool {
    header.friend_with_id().is_some_and(|(id, name)| id != PlayerId::of_name(name))
}

pub fn check_invitable(setup: &Setup) -> Result<(), Invalid> {
    if setup.is_match() { Ok(()) } else { check_raceable(setup) }
}

impl Session {
    /// Deals a live game on a line that is up. It is saved at once, so that it can be resumed before its first move.
    pub fn start_live(
        mut setup: Setup,
        game: LiveGame,
        friend: (PlayerId, PlayerName),
        is_host: bool,
        now: Now,
    ) -> Result<Self, Invalid> {
        check_invitable(&setup)?;
        if setup.is_match() {
            // The host drops first in the first match, and then they take turns at that.
            let drops_first = game.number.is_multiple_of(2) == is_host;
            setup.kind = SetupKind::Match(Opponent::Friend { name: friend.1, drops_first });
        }
        let header = Header { live: Some(game), ..header_of_deal(setup, now) }.against(Some(friend));
        let mut session = Self::start(header, None)?;
        session.note(Act::Pause, now);
        if let Participants::Live(live) = &mut session.participants {
            live.peer = live.new_peer(is_host, LineState::Up, &session.played.header);
            if live.race.is_some() {
                let start = now.instant + COUNTDOWN;
                live.starts_at = Some(start);
                session.stopwatch = Stopwatch::Running { before: Duration::ZERO, since: start };
            }
        }
        Ok(session)
    }

    /// Has the ticket saved ahead of the record, since a save without its ticket could not find the friend again.
    pub(super) fn keep_ticket(&mut self, ticket: Ticket) {
        let Participants::Live(live) = &mut self.participants else { return };
        self.effects.insert(0, Effect::Change(Change::Ticket(ticket.id, Some(ticket.write()))));
        live.ticket = Some(ticket);
    }

    /// Starts to expect the friend again, after the game was resumed or they have left it.
    pub(super) fn look_for_friend(&mut self, is_host: bool, now: Now) {
        let Participants::Live(live) = &mut self.participants else { return };
        live.peer = live.new_peer(is_host, LineState::Looking, &self.played.header);
        live.was_over_when_resumed = self.played.closed;
        if live.race.is_some() && !self.played.closed {
            // The friend's clock has run on meanwhile, so this one has too.
            let since_start = now.timestamp.duration_since(self.played.header.started);
            let raced = Duration::try_from(since_start).unwrap_or_default().saturating_sub(COUNTDOWN);
            self.stopwatch = Stopwatch::Running { before: raced.max(self.clock(now.instant)), since: now.instant };
        }
    }

    /// Takes in one event of the link.
    pub fn hear(&mut self, event: LinkEvent, now: Now) -> Option<Update> {
        if self.is_friend_gone() {
            return None;
        }
        self.note_absence(&event);
        let Participants::Live(live) = &mut self.participants else { return None };
        let has_left = event == LinkEvent::Left;
        let theirs = live.race.as_ref().map_or(&self.played, Race::rival);
        match live.peer.hear(event, &self.played, theirs) {
            Some(Heard::Moves { moves, is_untimed }) => self.add_friends_moves(&moves, is_untimed, now),
            Some(Heard::Attempt(token)) => {
                self.keep_attempt(&token, now);
                None
            }
            Some(Heard::Resignation) => self.forfeit(Forfeit::Friend, now),
            None if has_left && self.race().is_some() && self.is_friend_playing() && self.has_begun() => {
                self.forfeit(Forfeit::Friend, now)
            }
            None => None,
        }
    }

    /// Keeps who has gone in the ticket, so that the right to claim outlasts the program.
    fn note_absence(&mut self, event: &LinkEvent) {
        let Some(Live { ticket: Some(ticket), peer, .. }) = self.live() else { return };
        let absence = match event {
            LinkEvent::Up(_) => None,
            LinkEvent::Left => Some(Absence::Left),
            LinkEvent::Down if peer.line == LineState::Up => Some(Absence::CutOff),
            _ => return,
        };
        if absence != ticket.absence && self.is_among_saves() {
            self.keep_ticket(Ticket { absence, ..ticket.clone() });
        }
    }

    fn add_friends_moves(&mut self, moves: &[TimedMove], is_untimed: bool, now: Now) -> Option<Update> {
        let Participants::Live(live) = &mut self.participants else { return None };
        let Some(race) = &mut live.race else {
            let choice = moves.first()?.choice;
            let friend = live.friend.to_string();
            return self.make_move(Act::Play(choice), choice, Some(friend), now).ok();
        };
        race.add_live_moves(moves, is_untimed);
        if race.rival().closed {
            if !has_identity(&self.played.header) {
                let game = SharedGame::of(race.rival(), live.friend, now).checked(PlayerId::of_name(live.friend));
                self.effects.push(Effect::Change(Change::FriendGames(game.into_iter().collect())));
            }
            // The friend may be gone by the time that this game is resumed.
            let ghost = race.rival().record();
            self.played.header.ghost = Some(GhostId::Record(ghost.checksum()));
            self.effects.push(Effect::Change(Change::Ghost(ghost.into())));
            self.write_header();
        }
        None
    }

    /// Keeps the friend's race like any challenge of theirs, so that the result is the same however it arrives.
    fn keep_attempt(&mut self, token: &str, now: Now) {
        let (Some(Ok(challenge)), Some((id, _))) = (Challenge::find(token, now), self.played.header.friend_with_id())
        else {
            return;
        };
        let checked = challenge.results().games.into_iter().filter_map(|game| game.checked(id).ok());
        let games: Vec<_> = checked.filter(|game| game.result.setup() == self.setup()).collect();
        if let (Some(race), Some(game)) = (self.participants.race_mut(), games.last()) {
            race.learn_how_it_counts(&game.result);
            self.effects.push(Effect::Change(Change::FriendGames(games.into())));
        }
    }

    /// Returns whatever the friend has yet to be told, and takes it that this is sent.
    pub fn speak(&mut self, now: Now) -> Vec<Message> {
        let Participants::Live(live) = &mut self.participants else { return Vec::new() };
        let knows_how_it_counts = self.played.closed && self.seen.is_some_and(|seen| seen.is_known);
        if live.race.is_some() && knows_how_it_counts && live.peer.attempt.is_none() {
            let ticket = live.ticket.as_ref();
            let id = ticket.and_then(|ticket| ticket.player).unwrap_or(PlayerId::UNKNOWN);
            let sender = Sender { id, name: ticket.map(|ticket| ticket.name).unwrap_or_default(), when: now.timestamp };
            let attempt = Challenge::new(&self.played, live.earlier_attempt.as_ref(), sender, now);
            live.peer.attempt = Some(attempt.token().unwrap_or_default());
        }
        live.peer.speak(&self.played, live.race.as_ref().map_or(&self.played, Race::rival))
    }

    /// Notes who has given up, unless someone has. That ends the game, but for a racer whose friend it was.
    fn forfeit(&mut self, forfeit: Forfeit, now: Now) -> Option<Update> {
        if self.played.header.forfeit.is_some() || !self.is_among_saves() {
            return None;
        }
        self.played.header.forfeit = Some(forfeit);
        if forfeit == Forfeit::Own || self.setup().is_match() {
            self.stop(now);
        }
        self.write_header();
        Some(Update::Forfeited)
    }

    fn stop(&mut self, now: Now) {
        self.note(Act::Pause, now);
        self.stopwatch.stop(now.instant);
        self.played.closed = true;
        if let Participants::Live(live) = &mut self.participants {
            live.starts_at = None;
        }
    }

    /// Gives the game up. If the friend has done so first, this only stops it.
    pub(super) fn resign(&mut self, now: Now) -> Result<Update, Refused> {
        if self.is_over() {
            return Err("The game is over.".into());
        }
        self.forfeit(Forfeit::Own, now);
        self.stop(now);
        Ok(Update::Forfeited)
    }

    /// Whether leaving now gives a race up. It does not while the friend is cut off, with theirs unfinished.
    pub fn would_resign_by_leaving(&self) -> bool {
        let is_at_fault = |live: &Live| live.peer.line == LineState::Up || !self.is_friend_playing();
        self.race().is_some()
            && self.has_begun()
            && !self.is_over()
            && !self.is_called_off()
            && self.live().is_some_and(is_at_fault)
    }

    /// Whether a live friend has yet to finish the game, or to give it up.
    pub(super) fn is_friend_playing(&self) -> bool {
        self.played.header.forfeit.is_none() && self.live().is_some_and(|live| !live.friends_game(&self.played).closed)
    }

    /// Whether the friend has gone from a game that only they keep from its end. Whoever went cannot claim it, and after
    /// a cut only the one who waits for a move can, so that two do not both win.
    pub fn can_claim(&self) -> bool {
        let Some(Live { ticket: Some(ticket), peer, .. }) = self.live() else { return false };
        let is_waiting = match ticket.absence {
            Some(Absence::Left) => self.is_over() || self.setup().is_match(),
            Some(Absence::CutOff) => self.is_over() || self.is_rivals_turn(),
            None => false,
        };
        is_waiting
            && peer.line != LineState::Up
            && self.is_friend_playing()
            && self.has_begun()
            && self.is_among_saves()
    }

    pub fn can_call_off(&self) -> bool {
        let is_away = self.live().is_some_and(|live| live.peer.line != LineState::Up);
        is_away && self.is_friend_playing() && !self.is_over()
    }

    pub(super) fn claim(&mut self, now: Now) -> Result<Update, Refused> {
        if !self.can_claim() {
            return Err("You can claim a game only if you saw your friend go, and the next move is theirs.".into());
        }
        self.forfeit(Forfeit::Friend, now);
        self.hear(LinkEvent::Left, now);
        Ok(Update::Forfeited)
    }

    pub(super) fn call_off(&mut self) -> Result<(), Refused> {
        let is_allowed = self.can_call_off();
        match &mut self.participants {
            Participants::Live(live) if is_allowed => live.is_called_off = true,
            _ => return Err("Only an unfinished game that your friend is away from can be called off.".into()),
        }
        Ok(())
    }

    pub(super) fn ask_for_rematch(&mut self) {
        if let Participants::Live(live) = &mut self.participants {
            live.peer.wants_rematch |= self.played.closed;
        }
    }

    pub fn has_rematch_dealt(&self) -> bool {
        self.live().is_some_and(|live| live.peer.next_game.is_some())
    }

    /// Becomes the game that the host has dealt.
    pub fn start_rematch(&mut self, now: Now) -> Option<Update> {
        let Participants::Live(live) = &mut self.participants else { return None };
        let (number, setup) = live.peer.next_game.take()?;
        let game = LiveGame { number, ..live.game };
        let started = Self::start_live(setup, game, self.played.header.friend_with_id()?, live.peer.is_host, now);
        let mut next = started.map_err(|cause| live.peer.break_off(cause)).ok()?;
        if let Participants::Live(next_live) = &mut next.participants {
            next_live.peer.line = live.peer.line.clone();
        }
        if let Some(ticket) = live.ticket.take() {
            next.keep_ticket(ticket);
        }
        if self.played.header.untimed {
            next.leave_untimed();
        }
        *self = next;
        Some(Update::RematchBegun)
    }

    /// The invitation with which a friend who is not connected can take the game up, if the player is its host.
    pub fn invitation(&self) -> Option<&Invitation> {
        let live = self.live().filter(|live| live.peer.is_host && live.peer.line.is_expected_back())?;
        Some(&live.ticket.as_ref()?.invitation)
    }

    pub fn is_friend_gone(&self) -> bool {
        self.live().is_some_and(|live| live.peer.line.is_gone())
    }

    /// Whether either side has moved.
    pub fn has_begun(&self) -> bool {
        let theirs = self.live().map(|live| live.friends_game(&self.played));
        theirs.into_iter().chain([&self.played]).any(|game| !game.round.steps().is_empty())
    }

    /// Whether leaving now calls the game off. A friend who is cut off may have moved, for all that is known.
    pub(super) fn is_called_off(&self) -> bool {
        self.live().is_some_and(|live| {
            live.is_called_off || (!self.has_begun() && !self.is_over() && !live.peer.line.is_expected_back())
        })
    }

    /// What the player should know of the friend, beyond their moves.
    pub fn friend_in_words(&self) -> Option<String> {
        let Some(Live { friend, peer, .. }) = self.live() else { return self.rule_in_words() };
        Some(match &peer.line {
            LineState::Broken(cause) => format!("The game with {friend} is broken off: {cause}."),
            _ if self.played.header.forfeit == Some(Forfeit::Friend) && !self.is_over() => {
                format!("{friend} has given up, so you win. You can play on to the end.")
            }
            LineState::Left => format!("{friend} has left."),
            LineState::Failing(cause) if peer.is_host => format!("No connection to {friend}: {cause}."),
            LineState::Failing(_) => format!("{friend} cannot be reached. If they have moved, paste a new invitation."),
            LineState::Looking => format!("Looking for {friend}, who has to be waiting or resume too."),
            LineState::Down => format!("No connection to {friend}. Play goes on when it is back."),
            LineState::Up if peer.wants_rematch => format!("Waiting for {friend} to agree to a rematch…"),
            LineState::Up if peer.friend_wants_rematch => format!("{friend} wants a rematch."),
            LineState::Up => return self.rule_in_words(),
        })
    }

    /// Warns a player who is racing the clock that their friend is not.
    fn rule_in_words(&self) -> Option<String> {
        let race = self.race().filter(|race| race.racer.friend().is_some())?;
        let is_by_moves = Summary::of(&self.played).is_timed() && race.rival().header.untimed && !self.is_over();
        is_by_moves.then(|| format!("{} plays without a clock, so the fewest moves win.", race.title()))
    }
}
