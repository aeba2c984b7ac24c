//! What a front end can ask of a game, and what it is given to show.

use std::time::Duration;

use crate::engine::Event;
use crate::games::{GameState, Move};
use crate::store::Summary;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Play(Move),
    /// Takes back the last move, with a bot's reply to it. In a game without moves, it takes back the reset.
    Undo,
    Redo,
    /// Starts another game, and puts this one aside for undo.
    Restart(Restart),
    /// Ends a try at a rated or a daily puzzle, as a miss.
    GiveUp,
    /// The player is about to be shown a hint.
    Hint,
    /// The player is about to be shown the review, with better moves for this deal.
    Review,
    /// Stops the clock, unless a friend's runs on.
    Pause,
    Unpause,
    /// Keeps this game, and those that follow it, from setting a best time.
    LeaveUntimed,
    /// Agrees to play a live friend again.
    Rematch,
    /// Gives a live game up.
    Resign,
    /// Takes the win from a live friend who is not there to finish.
    Claim,
    /// Has [`Controller::leave`](super::Controller::leave) remove a match whose other side is not there.
    CallOff,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restart {
    NewDeal,
    SameDeal,
}

/// What has happened. The game already stands as it does afterwards.
#[derive(Debug, PartialEq)]
pub enum Update {
    /// A move was made on the player's board. `rival` names whoever made it, unless they are at this keyboard.
    Moved {
        before: Box<GameState>,
        choice: Move,
        events: Vec<Event>,
        rival: Option<String>,
    },
    MoveUndone,
    /// An undo has opened a finished game again. Its result is kept, and what follows is a game of its own.
    Reopened,
    ResetUndone,
    /// Another game has taken the place of this one.
    Restarted {
        earlier: Box<Summary>,
        was_over: bool,
    },
    RematchBegun,
    /// One side has given a live game up.
    Forfeited,
    /// A game that had to wait for it has gone to the history.
    Filed,
}

/// Why a command was turned down. A swap that bounces back has events all the same.
#[derive(Debug, PartialEq)]
pub struct Refused {
    pub why: String,
    pub events: Vec<Event>,
}

impl<T: Into<String>> From<T> for Refused {
    fn from(why: T) -> Self {
        Self { why: why.into(), events: Vec::new() }
    }
}

/// What a game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GamePhase {
    /// A live race starts after this long.
    Countdown(Duration),
    OwnTurn,
    /// The move of a bot, or of a friend in a live match.
    RivalsTurn,
    /// The player has finished a live race, and the friend has not.
    FriendPlaysOn,
    /// The game is over for everyone, and is yet to be filed.
    Settling,
    Filed,
}
