//! Any game's board as a picture.

mod animation;
mod font;
mod grid;
mod lanes;
mod pixels;
mod scale;
mod scene;
mod sprite;
mod tile;

pub use animation::{Animation, Tempo};
pub use grid::Viewport;
pub use pixels::Pixels;
pub use scale::Scale;
pub use scene::{Scene, extent};
pub use sprite::{Art, Look, Marks, Popup, Sprite};
pub use tile::{Painter, TileFace};
