//! The screens before and after a game with a friend: a challenge to send, one that has come, and the lobby.

mod lobby;
mod page;
mod received;
mod sent;

pub use lobby::LobbyScreen;
pub use received::ReceivedChallenge;
pub use sent::SendScreen;
