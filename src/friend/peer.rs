//! The protocol of a live game: a [`Peer`] is told what has arrived, and asked what to send. It does neither itself.
//!
//! Nothing relies on a message arriving. On each new connection both sides say how many moves they have, and get the
//! rest.

use std::time::Duration;

use super::{LinkEvent, Message};
use crate::engine::text::quoted;
use crate::engine::{Events, Invalid, Opponent, Rules, Setup, SetupKind, Status, invalid};
use crate::games::record::{Forfeit, Playthrough};
use crate::games::{GameState, Move, Seat};

/// Few enough for one message.
const MOVES_PER_MESSAGE: usize = 256;
const LETTERS_PER_MESSAGE: usize = 8000;
/// No token is longer.
const LONGEST_ATTEMPT: usize = 1 << 21;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LineState {
    Up,
    /// The game has been resumed, and the friend is yet to be found.
    Looking,
    /// The friend is expected back.
    Down,
    /// Like `Down`, and connecting again has failed for this cause.
    Failing(Invalid),
    Left,
    /// The two sides cannot go on together, for this cause.
    Broken(Invalid),
}

impl LineState {
    /// Whether nothing more will come from the friend.
    pub fn is_gone(&self) -> bool {
        matches!(self, Self::Left | Self::Broken(_))
    }

    pub fn is_expected_back(&self) -> bool {
        *self != Self::Up && !self.is_gone()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedMove {
    pub choice: Move,
    pub time: Duration,
}

/// What a session has to act on.
pub enum Heard {
    /// The friend's next moves, which have been checked.
    Moves {
        moves: Vec<TimedMove>,
        is_untimed: bool,
    },
    Resignation,
    /// The token of the friend's finished race.
    Attempt(String),
}

/// The friend in one live game. Its methods take the player's `own` game and `theirs`, which in a match is the same.
pub struct Peer {
    pub is_host: bool,
    pub line: LineState,
    /// Counts the games of one invitation from 1.
    pub number: u32,
    pub wants_rematch: bool,
    pub friend_wants_rematch: bool,
    /// The next game's number and setup, once the host has dealt it.
    pub next_game: Option<(u32, Setup)>,
    /// How many of the player's moves the friend is known to have.
    pub confirmed: usize,
    /// The token of the player's finished race, once it is known how that counts.
    pub attempt: Option<String>,
    /// In a race, a friend with an identity sends their attempt, and the game is not settled without it.
    pub awaits_attempt: bool,
    friend_is_settled: bool,
    /// Why this side has broken the game off, until the friend has been told.
    refusal: Option<Invalid>,
    told: Told,
}

/// What has been said on this connection.
#[derive(Default)]
struct Told {
    introduction: bool,
    /// How many moves the friend has or is about to get. It is unknown until they have said what they have.
    moves: Option<usize>,
    has_their_end: bool,
    resignation: bool,
    attempt: bool,
    /// As much of the friend's attempt as has come.
    their_attempt: String,
    settled: bool,
    rematch: bool,
}

impl Peer {
    pub fn new(is_host: bool, number: u32, line: LineState) -> Self {
        Self {
            is_host,
            line,
            number,
            wants_rematch: false,
            friend_wants_rematch: false,
            next_game: None,
            confirmed: 0,
            attempt: None,
            awaits_attempt: false,
            friend_is_settled: false,
            refusal: None,
            told: Told::default(),
        }
    }

    /// Whether both sides have said that they have the whole game, so that neither has a reason to wait for the other.
    pub fn is_settled(&self) -> bool {
        (self.told.settled && self.friend_is_settled) || self.next_game.is_some()
    }

    pub fn has_told_of_resigning(&self) -> bool {
        self.told.resignation
    }

    /// Takes in one event of the link.
    pub fn hear(&mut self, event: LinkEvent, own: &Playthrough, theirs: &Playthrough) -> Option<Heard> {
        match event {
            LinkEvent::Up(_) => {
                self.line = LineState::Up;
                self.told = Told::default();
            }
            LinkEvent::Down => self.line = LineState::Down,
            LinkEvent::Trouble(cause) => self.line = LineState::Failing(cause),
            LinkEvent::Left => self.line = LineState::Left,
            LinkEvent::Failed(cause) => self.line = LineState::Broken(cause),
            LinkEvent::Received(message) => match self.read(message, own, theirs) {
                Ok(heard) => return heard,
                Err(cause) => self.break_off(cause),
            },
        }
        None
    }

    fn read(&mut self, message: Message, own: &Playthrough, theirs: &Playthrough) -> Result<Option<Heard>, Invalid> {
        let number = self.number;
        match message {
            Message::Deal { game, setup } if game > number => {
                if self.is_host || !own.closed || setup.score_group() != dealt(own.setup()).score_group() {
                    return Err(invalid!("a new game was dealt that was not agreed"));
                }
                self.next_game = Some((game, *setup));
            }
            Message::Resign { game } if game == number => return Ok(Some(Heard::Resignation)),
            Message::Attempt { game, part, last }
                if game == number && self.told.their_attempt.len() < LONGEST_ATTEMPT =>
            {
                self.told.their_attempt += &part;
                if last {
                    self.awaits_attempt = false;
                    return Ok(Some(Heard::Attempt(std::mem::take(&mut self.told.their_attempt))));
                }
            }
            // A move can cross a resignation on its way.
            Message::Moves { .. } if theirs.closed && own.header.forfeit.is_some() => {}
            Message::Have { game, count } if game == number => self.note_count(count, own)?,
            Message::Moves { game, first, moves, position, untimed } if game == number => {
                let known = theirs.round.steps().len();
                // After a cut, moves can come twice, or ahead of those that are about to be sent again.
                let new_moves = known.checked_sub(first).and_then(|repeated| moves.get(repeated..)).unwrap_or_default();
                if new_moves.is_empty() {
                    return Ok(None);
                }
                let moves = check_moves(theirs.state(), new_moves, position)?;
                if own.setup().is_match() {
                    self.confirmed = known + 1;
                    self.told.moves = Some(known + 1);
                }
                return Ok(Some(Heard::Moves { moves, is_untimed: untimed }));
            }
            Message::Settled { game } if game == number => self.friend_is_settled = true,
            Message::Rematch { game } if game == number => self.friend_wants_rematch = true,
            _ => {}
        }
        Ok(None)
    }

    fn note_count(&mut self, count: usize, own: &Playthrough) -> Result<(), Invalid> {
        let order = own.setup().turn_order();
        let made = own.round.steps().len();
        let has_lost_own_move = count > order.next_own(made);
        let friend_has_lost_one = (count..made).any(|index| !order.is_own(index));
        if (has_lost_own_move || friend_has_lost_one) && own.header.forfeit.is_none() {
            return Err(invalid!("one side's save lacks moves that the other has seen"));
        }
        self.confirmed = count.min(made);
        self.told.moves = Some(count.min(made));
        Ok(())
    }

    /// Ends the game for both sides.
    pub fn break_off(&mut self, cause: Invalid) {
        self.refusal = Some(cause.clone());
        self.line = LineState::Broken(cause);
    }

    /// Returns whatever the friend has yet to be told, and takes it that this is sent.
    pub fn speak(&mut self, own: &Playthrough, theirs: &Playthrough) -> Vec<Message> {
        let mut messages = Vec::from_iter(self.refusal.take().map(|cause| Message::Refuse { why: cause.0 }));
        if self.line != LineState::Up {
            return messages;
        }
        let game = self.number;
        if !self.told.introduction && self.is_host {
            messages.push(Message::Deal { game, setup: Box::new(dealt(own.setup())) });
        }
        if !self.told.introduction || (theirs.closed && !self.told.has_their_end) {
            messages.push(Message::Have { game, count: theirs.round.steps().len() });
            self.told.introduction = true;
            self.told.has_their_end = theirs.closed;
        }
        messages.extend(self.tell_moves(own));
        if let Some(token) = self.attempt.as_ref().filter(|_| !self.told.attempt) {
            let part = |text: &[u8], last| Message::Attempt { game, part: String::from_utf8_lossy(text).into(), last };
            messages.extend(token.as_bytes().chunks(LETTERS_PER_MESSAGE).map(|text| part(text, false)));
            messages.push(part(b"", true));
            self.told.attempt = true;
        }
        let is_complete = own.closed && (own.setup().is_match() || self.told.attempt);
        if is_complete && own.header.forfeit == Some(Forfeit::Own) && !self.told.resignation {
            messages.push(Message::Resign { game });
            self.told.resignation = true;
        }
        let has_all = theirs.closed && !self.awaits_attempt && self.confirmed >= own.round.steps().len();
        let both_have_all = is_complete && (has_all || own.header.forfeit.is_some());
        if both_have_all && !self.told.settled {
            messages.push(Message::Settled { game });
            self.told.settled = true;
        }
        if self.wants_rematch && !self.told.rematch {
            messages.push(Message::Rematch { game });
            self.told.rematch = true;
        }
        if self.is_host && self.wants_rematch && self.friend_wants_rematch && self.is_settled() {
            self.next_game = Some((game + 1, own.setup().next_deal()));
        }
        messages
    }

    fn tell_moves(&mut self, own: &Playthrough) -> Vec<Message> {
        let mut messages = Vec::new();
        let Some(first) = &mut self.told.moves else { return messages };
        for steps in own.round.steps()[*first..].chunks(MOVES_PER_MESSAGE) {
            let moves = steps.iter().map(|step| (step.time().as_millis() as u32, step.choice.to_string())).collect();
            let position = checksum(&own.round.state_at(*first + steps.len()), Seat::First);
            messages.push(Message::Moves {
                game: self.number,
                first: *first,
                moves,
                position,
                untimed: own.header.untimed,
            });
            *first += steps.len();
        }
        messages
    }
}

/// A setup as the host sends it. Each side names its own opponent.
pub fn dealt(setup: &Setup) -> Setup {
    if setup.is_match() { setup.clone().with_kind(SetupKind::Match(Opponent::Human)) } else { setup.clone() }
}

/// Plays the friend's moves on a copy of their position, and compares where they lead with what the friend has.
fn check_moves(before: &GameState, moves: &[(u32, String)], position: u32) -> Result<Vec<TimedMove>, Invalid> {
    let friends_seat = if before.as_match().is_some() { Seat::Second } else { Seat::First };
    let mut state = before.clone();
    let mut checked = Vec::new();
    for (millis, text) in moves {
        let illegal = || invalid!("the move {} breaks the rules", quoted(text));
        let choice = state.read_move(text).map_err(|_| illegal())?;
        let is_in_turn = state.status() == Status::Playing && state.seat_to_move() == friends_seat;
        if !is_in_turn || state.play(choice, &mut Events::ignored()).is_err() {
            return Err(illegal());
        }
        checked.push(TimedMove { choice, time: Duration::from_millis((*millis).into()) });
    }
    if checksum(&state, friends_seat) != position {
        return Err(invalid!("the two sides are in different positions"));
    }
    Ok(checked)
}

/// The CRC-32 of each board's cells and then its score, beginning with the side of the `sender`.
fn checksum(state: &GameState, sender: Seat) -> u32 {
    let sides = match state.as_match() {
        Some(game) => [sender, sender.other()].map(|seat| (state.board_of(seat), game.side(seat).score)).into(),
        // The board of Blind is face down.
        None => vec![(state.as_slide().map_or(state.board(), Rules::board), state.score())],
    };
    let mut hasher = crc32fast::Hasher::new();
    for (board, score) in sides {
        for cell in board.cells() {
            hasher.update(&cell.map_or(0, |tile| tile.kind() + 1).to_le_bytes());
        }
        hasher.update(&score.to_le_bytes());
    }
    hasher.finalize()
}
