//! Keeps two copies of a live game in step.
//!
//! Nothing relies on a message arriving. On each new connection both sides say how many moves they have, and get the
//! rest. A message leaves only after the store has written what came before it, so a kill cannot take back a move that
//! the friend has seen.

use std::time::Duration;

use super::{Link, LinkEvent, Message, Ticket};
use crate::engine::text::quoted;
use crate::engine::{Events, Invalid, Opponent, Rules, Setup, SetupKind, Status, invalid};
use crate::games::record::Playthrough;
use crate::games::{GameState, Move, Seat};
use crate::store::Store;

/// Few enough for one message.
const MOVES_PER_MESSAGE: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LineState {
    Up,
    /// The friend is expected back.
    Down,
    Left,
    /// The two sides cannot go on together, for this cause.
    Broken(Invalid),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedMove {
    pub choice: Move,
    pub time: Duration,
}

/// What a session has to act on.
#[derive(Debug, PartialEq)]
pub enum Heard {
    /// The friend's next moves, which have been checked.
    Moves { moves: Vec<TimedMove>, is_untimed: bool },
    /// A rematch. In a match, the opponent is yet to be named.
    NewGame { number: u32, setup: Box<Setup> },
}

/// The friend in a live game. Its methods take the player's `own` game and `theirs`, which in a match is the same.
pub struct Peer {
    link: Link,
    pub ticket: Ticket,
    store: Store,
    line: LineState,
    /// Why the line stays down, once that is known.
    trouble: Option<Invalid>,
    has_connected: bool,
    game: GameProgress,
    told: Told,
}

/// What is known of the game in play.
#[derive(Default)]
struct GameProgress {
    number: u32,
    /// How many of the player's moves the friend is known to have.
    confirmed: usize,
    friend_is_settled: bool,
    wants_rematch: bool,
    friend_wants_rematch: bool,
}

/// What has been said of this game on this connection.
#[derive(Default)]
struct Told {
    introduction: bool,
    /// How many moves the friend has or is about to get. It is unknown until they have said what they have.
    moves: Option<usize>,
    has_their_end: bool,
    settled: bool,
    rematch: bool,
}

impl Peer {
    pub fn new(mut link: Link, ticket: Ticket, line: LineState, number: u32, store: &Store) -> Self {
        link.outbox.outlives_link = true;
        let game = GameProgress { number, ..GameProgress::default() };
        let has_connected = line == LineState::Up;
        Self { link, ticket, has_connected, store: store.clone(), line, trouble: None, game, told: Told::default() }
    }

    pub fn line(&self) -> &LineState {
        &self.line
    }

    pub fn has_connected(&self) -> bool {
        self.has_connected
    }

    pub fn trouble(&self) -> Option<&Invalid> {
        self.trouble.as_ref()
    }

    /// Whether the program is ending without the player having chosen to leave.
    pub fn is_being_killed(&self) -> bool {
        self.link.outbox.is_being_killed()
    }

    /// Whether the friend may lack some of the player's moves, with no line to send them on.
    pub fn is_cut_off(&self, own: &Playthrough) -> bool {
        self.line == LineState::Down && self.game.confirmed < own.round.steps().len()
    }

    /// Notes on the ticket that this game is in the history, so that the invitation cannot start it again.
    pub fn note_filed(&mut self) {
        self.ticket.finished = self.game.number;
        self.ticket.keep(&self.store);
    }

    /// Whether nothing more will come from the friend.
    pub fn is_gone(&self) -> bool {
        matches!(self.line, LineState::Left | LineState::Broken(_))
    }

    /// Whether both sides know that the game is complete, so that neither has a reason to wait for the other.
    pub fn is_settled(&self, own: &Playthrough, theirs: &Playthrough) -> bool {
        self.is_complete(own, theirs) && self.game.friend_is_settled
    }

    /// Whether the game is over for both, and both have all of it.
    fn is_complete(&self, own: &Playthrough, theirs: &Playthrough) -> bool {
        own.closed && theirs.closed && self.game.confirmed >= own.round.steps().len()
    }

    pub fn ask_for_rematch(&mut self) {
        self.game.wants_rematch = true;
    }

    pub fn wants_rematch(&self) -> bool {
        self.game.wants_rematch
    }

    pub fn friend_wants_rematch(&self) -> bool {
        self.game.friend_wants_rematch
    }

    /// Waits until there may be something to hear, or for `limit`.
    pub fn wait(&mut self, limit: Duration) {
        self.link.wait(limit);
    }

    /// Reads what has arrived, up to the first thing that the session has to act on.
    pub fn listen(&mut self, own: &Playthrough, theirs: &Playthrough) -> Option<Heard> {
        while !self.is_gone()
            && let Some(event) = self.link.poll()
        {
            match event {
                LinkEvent::Up { .. } => {
                    self.line = LineState::Up;
                    self.trouble = None;
                    self.has_connected = true;
                    self.told = Told::default();
                }
                LinkEvent::Down => self.line = LineState::Down,
                LinkEvent::Trouble(cause) => self.trouble = Some(cause),
                LinkEvent::Left => self.line = LineState::Left,
                LinkEvent::Failed(cause) => self.line = LineState::Broken(cause),
                LinkEvent::Received(message) => match self.hear(message, own, theirs) {
                    Ok(None) => {}
                    Ok(heard) => return heard,
                    Err(cause) => self.break_off(cause),
                },
            }
        }
        let is_agreed = self.game.wants_rematch && self.game.friend_wants_rematch;
        if self.ticket.is_host() && is_agreed && self.line == LineState::Up && self.is_settled(own, theirs) {
            return Some(self.begin(self.game.number + 1, own.setup().next_deal()));
        }
        None
    }

    fn hear(&mut self, message: Message, own: &Playthrough, theirs: &Playthrough) -> Result<Option<Heard>, Invalid> {
        let number = self.game.number;
        match message {
            Message::Deal { game, setup } if game > number => {
                if self.ticket.is_host() || !own.closed || setup.score_group() != dealt(own.setup()).score_group() {
                    return Err(invalid!("a new game was dealt that was not agreed"));
                }
                return Ok(Some(self.begin(game, *setup)));
            }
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
                    self.game.confirmed = known + 1;
                    self.told.moves = Some(known + 1);
                }
                return Ok(Some(Heard::Moves { moves, is_untimed: untimed }));
            }
            Message::Settled { game } if game == number => self.game.friend_is_settled = true,
            Message::Rematch { game } if game == number => self.game.friend_wants_rematch = true,
            _ => {}
        }
        Ok(None)
    }

    fn note_count(&mut self, count: usize, own: &Playthrough) -> Result<(), Invalid> {
        let order = own.setup().turn_order();
        let made = own.round.steps().len();
        let has_lost_own_move = count > order.next_own(made);
        let friend_has_lost_one = (count..made).any(|index| !order.is_own(index));
        if has_lost_own_move || friend_has_lost_one {
            return Err(invalid!("one side's save lacks moves that the other has seen"));
        }
        self.game.confirmed = count.min(made);
        self.told.moves = Some(count.min(made));
        Ok(())
    }

    fn begin(&mut self, number: u32, setup: Setup) -> Heard {
        self.game = GameProgress { number, ..GameProgress::default() };
        self.told = Told::default();
        Heard::NewGame { number, setup: Box::new(setup) }
    }

    /// Ends the game for both sides.
    pub fn break_off(&mut self, cause: Invalid) {
        self.send(Message::Refuse { why: cause.0.clone() });
        self.line = LineState::Broken(cause);
        self.close();
    }

    /// Sends whatever the friend has yet to be told.
    pub fn speak(&mut self, own: &Playthrough, theirs: &Playthrough) {
        if self.line != LineState::Up {
            return;
        }
        let game = self.game.number;
        if !self.told.introduction && self.ticket.is_host() {
            self.send(Message::Deal { game, setup: Box::new(dealt(own.setup())) });
        }
        if !self.told.introduction || (theirs.closed && !self.told.has_their_end) {
            self.send(Message::Have { game, count: theirs.round.steps().len() });
            self.told.introduction = true;
            self.told.has_their_end = theirs.closed;
        }
        self.send_moves(own);
        if self.is_complete(own, theirs) && !self.told.settled {
            self.send(Message::Settled { game });
            self.told.settled = true;
        }
        if self.game.wants_rematch && !self.told.rematch {
            self.send(Message::Rematch { game });
            self.told.rematch = true;
        }
    }

    fn send_moves(&mut self, own: &Playthrough) {
        let Some(mut first) = self.told.moves else { return };
        for steps in own.round.steps()[first..].chunks(MOVES_PER_MESSAGE) {
            let moves = steps.iter().map(|step| (step.time().as_millis() as u32, step.choice.to_string())).collect();
            let position = checksum(&own.round.state_at(first + steps.len()), Seat::First);
            self.send(Message::Moves { game: self.game.number, first, moves, position, untimed: own.header.untimed });
            first += steps.len();
        }
        self.told.moves = Some(first);
    }

    fn send(&self, message: Message) {
        let outbox = self.link.outbox.clone();
        self.store.write(move |_| outbox.send(message));
    }

    /// The goodbye follows the last move. The store's thread waits for it to arrive, since quitting waits for that.
    fn close(&self) {
        let outbox = self.link.outbox.clone();
        let is_up = self.line != LineState::Down;
        self.store.write(move |_| {
            let wait_for_goodbye = outbox.close();
            if is_up {
                wait_for_goodbye();
            }
        });
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.close();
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
