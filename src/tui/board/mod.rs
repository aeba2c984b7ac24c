//! Draws any game's board.
//!
//! Read [`Scene`] first: it holds the [`Sprite`]s of one moment, lays them out on a grid at some [`Scale`], and hands
//! them to a [`Painter`]. An [`Animation`] makes the sprites while a move plays.

mod animation;
mod edges;
mod effects;
pub mod font;
mod grid;
mod painter;
mod pixels;
mod scale;
mod scene;
mod sprite;
mod tile;

pub use animation::{Animation, Tempo};
pub use effects::{CallOut, Effects};
pub use grid::Viewport;
pub use painter::Painter;
pub use pixels::Pixels;
pub use scale::Scale;
pub use scene::Scene;
pub use sprite::{Art, Edge, Glow, Look, Marks, Popup, Sprite};
pub use tile::TileFace;
