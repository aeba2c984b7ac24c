//! Each game on the full screen.

mod drop;
mod journey;
mod lookup;
mod playable;
mod showcase;
mod slide;
mod swap;
mod versus;

pub use lookup::{art, sample_board};
pub use playable::Playable;
pub use showcase::{Showcase, showcase};
