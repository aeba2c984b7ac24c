//! What every game is made of. Nothing here touches the terminal, the clock or a file.
//!
//! Read [`Rules`] first: every mode implements it. A [`Setup`] describes a game, [`Rules::deal`] turns it into a state,
//! and a [`Round`] keeps the moves made from there, for undo and redo. Each move tells what it did as [`Event`]s.
//!
//! ```
//! use std::time::Duration;
//! use tilefall::workshop::{Event, Events, Game, GameState, Mode, Round, Rules, Setup, Size};
//!
//! // A game of Drop with two As on the bottom row, and a third to come.
//! let setup = Setup {
//!     board: Some("..../AA..".into()),
//!     tiles: Some("A".into()),
//!     ..Setup::new(Game::Drop, Mode::Classic, Size::new(2, 4), 3)
//! };
//! let mut round = Round::new(GameState::deal(&setup, &mut Events::ignored())?);
//!
//! // Dropping it into column 3 makes a line, which is worth a point.
//! let choice = round.state().read_move("3")?;
//! let mut events = Events::kept();
//! let report = round.play(choice, Duration::ZERO, &mut events)?;
//! assert_eq!(report.points, 1);
//! assert!(round.state().board().is_empty());
//!
//! // The events are what a front end animates or narrates.
//! let events = events.into_vec();
//! assert!(matches!(events[..], [Event::Landed { .. }, Event::Marked { .. }, Event::Cleared { .. }, ..]));
//!
//! // Undo restores the whole state, with the tiles to come.
//! assert!(round.undo());
//! assert_eq!(round.state(), round.start());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
pub mod cascade;
mod event;
mod geometry;
mod name;
mod opponent;
mod rng;
mod round;
mod rules;
mod setup;
pub mod text;
mod tile;

pub use board::{Board, Floor};
pub use event::{Event, Events, Points, Shift};
pub use geometry::{Direction, Pos, Size, Towards};
pub use name::{PlayerId, PlayerName};
pub use opponent::{Opponent, TurnOrder};
pub use rng::{Rng, Seed, TileSupply};
pub use round::{LONGEST_CLOCK, MOST_MOVES, Round, Step};
pub use rules::{Refusal, Report, Rules, Status};
pub use setup::{FullColumn, Game, Goal, GoalProgress, Level, Mode, Obstacle, PuzzleRef, Setup, SetupKind, is_default};
pub use text::Invalid;
pub(crate) use text::invalid;
pub use tile::{Piece, Power, Tile};
