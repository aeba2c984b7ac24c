//! What the two sides of a live game say to each other, as JSON.

use serde::{Deserialize, Serialize};

use super::ticket::{Pass, Ticket};
use crate::engine::text::printable;
use crate::engine::{Invalid, PlayerId, PlayerName, Setup};

/// The bytes of one message.
pub const LONGEST_MESSAGE: usize = 16 * 1024;

/// `game` counts the games of one invitation from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Message {
    /// The first message of each side, the guest's first.
    Hello {
        name: PlayerName,
        /// The low bits of `long_pass`, which are all that release 1.1 knows of.
        pass: u32,
        /// In hexadecimal.
        long_pass: Option<String>,
        id: Option<PlayerId>,
    },
    /// Shows that the line is alive.
    Ping,
    /// From the host: the game to play.
    Deal {
        game: u32,
        setup: Box<Setup>,
    },
    /// How many of the receiver's moves the sender has. In a match it counts the moves of both.
    Have {
        game: u32,
        count: usize,
    },
    /// The sender's moves from the index `first`, each after its clock in milliseconds. `position` is a checksum of
    /// where they lead.
    Moves {
        game: u32,
        first: usize,
        moves: Vec<(u32, String)>,
        position: u32,
        untimed: bool,
    },
    /// The sender gives the game up.
    Resign {
        game: u32,
    },
    /// A part of the sender's finished race as a challenge, which says how it counts.
    Attempt {
        game: u32,
        part: String,
        last: bool,
    },
    /// The sender has all of a finished game, and knows that the receiver has too.
    Settled {
        game: u32,
    },
    Rematch {
        game: u32,
    },
    Leave,
    /// The sender cannot go on, and closes the line.
    Refuse {
        why: String,
    },
    /// A type that a later release has added. It is passed over.
    #[serde(other)]
    Unknown,
}

/// Who is at the other end, as their `hello` says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Greeting {
    pub name: PlayerName,
    pub id: Option<PlayerId>,
    pub pass: Pass,
}

impl Message {
    pub(super) fn hello(own: &Ticket) -> Self {
        let Pass(pass) = own.pass;
        Self::Hello { name: own.name, pass: pass as u32, long_pass: Some(format!("{pass:x}")), id: own.player }
    }

    pub(super) fn greeting(self) -> Option<Greeting> {
        let Self::Hello { name, pass, long_pass, id } = self else { return None };
        let pass = long_pass.map_or(Some(pass.into()), |digits| u128::from_str_radix(&digits, 16).ok())?;
        Some(Greeting { name, id, pass: Pass(pass) })
    }

    pub fn write(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }

    pub fn read(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok()
    }

    /// Makes the words of a refusal safe to show.
    pub fn cause(why: &str) -> Invalid {
        const LONGEST: usize = 120;
        Invalid(printable(why).chars().take(LONGEST).collect())
    }

    pub fn is_too_long(&self) -> bool {
        self.write().len() > LONGEST_MESSAGE
    }
}
