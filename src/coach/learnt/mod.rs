//! The coach's learnt judgement of a position. `workshop::trainer` makes its weights.

mod curve;
mod features;
mod model;
pub mod network;
mod windows;

pub use curve::Curve;
pub use features::Features;
pub use model::{BoardKind, Calibration, MODELS, Model, Weights};
pub use network::Network;
pub use windows::{Kinds, Window};
