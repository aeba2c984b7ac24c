//! The screens about friends: their menus, a message to send, a challenge that has come, and the lobby.

mod lobby;
mod menu;
mod page;
mod question;
mod received;
mod sent;

pub use lobby::LobbyScreen;
pub use menu::FriendMenuScreen;
pub use question::QuestionScreen;
pub use received::ReceivedChallenge;
pub use sent::SendScreen;
