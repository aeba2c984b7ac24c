//! Any game's board as a picture.

mod animation;
mod burst;
mod call_out;
mod effects;
pub mod font;
mod grid;
mod lanes;
mod obstacles;
mod pixels;
mod rulers;
mod scale;
mod scene;
mod shape;
mod sprite;
mod tile;

pub use animation::{Animation, Tempo};
pub use call_out::CallOut;
pub use effects::Effects;
pub use grid::Viewport;
pub use pixels::Pixels;
pub use scale::Scale;
pub use scene::{Scene, extent};
pub use sprite::{Art, Edge, Glow, Look, Marks, Popup, Sprite};
pub use tile::{Painter, TileFace};
