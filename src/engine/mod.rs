//! What every game is made of. Nothing here touches the terminal, the clock or a file.

mod board;
pub mod cascade;
mod event;
mod fall;
mod geometry;
mod level;

pub mod record;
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
pub use round::{LONGEST_CLOCK, Round, Step};
pub use rules::{Mover, Refusal, Report, Rules, Split, SplitEnd, Status, StonesOverhead, Transcript};
pub use setup::{FullColumn, Game, Mode, Opponent, PuzzleRef, Setup, SetupKind};
pub use text::Invalid;
pub(crate) use text::invalid;
pub use tile::{Piece, Power, Tile};
