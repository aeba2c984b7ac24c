//! Playing a friend at another computer. `docs/protocol.md` specifies what is sent.
//!
//! A [`Challenge`] is a finished game as a message, and needs no network. An [`Invitation`] leads to a live game: read
//! [`Peer`] first, which says what two copies of a game tell each other, and then [`Link`], which carries that.
//! Sockets are opened only through a [`Network`], which a simulated screen lacks.

mod challenge;
mod channel;
mod dial;
mod hosting;
mod invitation;
mod keeper;
mod link;
mod listen;
mod message;
mod peer;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod ticket;
mod token;

pub use challenge::{Answer, Challenge, LONGEST_CHALLENGE};
pub use hosting::Hosting;
pub use invitation::{Address, Invitation};
pub use link::{Link, LinkEvent, Network};
pub use message::{Greeting, Message};
pub use peer::{FriendsMoves, LineState, Peer, TimedMove, dealt};
pub use ticket::{Role, Ticket};
pub use token::TokenKind;
