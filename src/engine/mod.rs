//! What every game is made of. Nothing here touches the terminal, the clock or a file.

mod board;
pub mod cascade;
mod dice;
mod event;
mod fall;
mod geometry;
mod level;
mod names;
mod opponent;
pub mod record;
mod round;
mod rules;
mod setup;
pub mod text;
mod tile;

pub use board::{Board, Floor};
pub use dice::{Dice, Seed, Supply};
pub use event::{Event, Events, Points, Shift};
pub use geometry::{Direction, Pos, Size, Towards};
pub use level::{Goal, Level, Obstacle, Standing};
pub use names::{Game, Mode};
pub use opponent::Opponent;
pub use round::{LONGEST_CLOCK, Round, Step};
pub use rules::{Mover, Overhead, Refusal, Report, Rules, Split, SplitEnd, Status, Transcript};
pub use setup::{FullColumn, PuzzleRef, Setup};
pub use text::Invalid;
pub(crate) use text::invalid;
pub use tile::{Piece, Power, Tile};
