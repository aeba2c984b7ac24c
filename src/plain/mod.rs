//! Line mode: the same games as a dialogue, with no escape codes.
//!
//! Read [`play`] and its `Conversation` first: they ask for moves on a [`Console`] and send them to a controller.
//! `dialogue.rs` chooses what to say in each mode, and the words are in `drop.rs`, `swap.rs` and `slide.rs`.

mod choices;
mod console;
mod dialogue;
mod drill;
mod drop;
mod friend;
mod game;
mod narration;
mod puzzle;
mod slide;
mod swap;
mod table;

pub use choices::ChoiceList;
pub use console::{Console, InputLine, Lines, ask_dimension};
pub use dialogue::position;
pub use friend::{invite, join, network, take_challenge};
pub use game::play;
pub use narration::replay;
pub use table::table_in_words;
