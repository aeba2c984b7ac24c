//! What every game is made of. Nothing here touches the terminal, the clock or a file.

mod board;
pub mod cascade;
mod dice;
mod event;
mod geometry;
mod names;
pub mod record;
mod round;
mod rules;
mod setup;
pub mod text;

pub use board::{Board, Power, Tile};
pub use dice::{Dice, Seed, Supply};
pub use event::{Event, Events, Shift};
pub use geometry::{Direction, Pos, Size, Towards};
pub use names::{Game, Mode};
pub use round::{LONGEST_CLOCK, Round, Step};
pub use rules::{Refusal, Report, Rules, Status};
pub use setup::{FullColumn, Points, PuzzleRef, Setup};
pub use text::Invalid;
pub(crate) use text::invalid;
