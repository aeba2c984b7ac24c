//! What every game is made of. Nothing here touches the terminal, the clock or a file.

mod board;
pub mod cascade;
mod event;
mod fall;
mod geometry;
mod level;

mod rng;
mod round;
mod rules;
mod setup;
pub mod text;
mod tile;

pub use board::{Board, Floor};
pub use event::{Event, Events, Points, Shift};
pub use geometry::{Direction, Pos, Size, Towards};
pub use level::{Goal, GoalProgress, Level, Obstacle};

pub use rng::{Rng, Seed, TileSupply};
pub use round::{LONGEST_CLOCK, Round};
pub use rules::{Refusal, Report, Rules, Status, StonesOverhead};
pub use setup::{FullColumn, Game, Mode, Opponent, PuzzleRef, Setup, SetupKind, is_default};
pub use text::Invalid;
pub(crate) use text::invalid;
pub use tile::{Piece, Power, Tile};
