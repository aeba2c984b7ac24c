//! Playing a friend at another computer. `docs/protocol.md` specifies what is sent.
//!
//! A [`Challenge`] is a finished game as a message, a [`Chat`] has any number of them and of days, and a [`folder`] has
//! days as files. None needs a network. An [`Invitation`] leads to a live game: read
//! [`Peer`] first, which says what two copies of a game tell each other, and then [`Link`], which carries that.
//! Sockets are opened only through a [`Network`], which a simulated screen lacks.

mod challenge;
mod channel;
mod chat;
mod dial;
pub mod folder;
mod hosting;
mod invitation;
mod keeper;
mod link;
mod listen;
mod message;
mod peer;
mod shared_game;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod ticket;
mod token;

pub use challenge::{Challenge, LONGEST_CHAT_MESSAGE, Results, Sender};
pub use chat::{Chat, LONGEST_CHAT};
pub use hosting::Hosting;
pub use invitation::{Address, Invitation};
pub use link::{Link, LinkEvent, Network};
pub use message::{Greeting, Message};
pub use peer::{Heard, LineState, Peer, TimedMove, dealt};
pub use shared_game::SharedGame;
pub use ticket::{Absence, Role, Ticket};
pub use token::TokenKind;
