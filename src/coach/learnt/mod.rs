//! The coach's learnt judgement of a position. `workshop::trainer` makes its weights.
//!
//! Read [`Model`] first. A game describes a position as [`Features`], the [`Network`] of its model scores them, and a
//! [`Curve`] corrects the score.

mod model;
pub mod network;
mod windows;

pub use model::{BoardKind, Calibration, Curve, MODELS, Model, Weights};
pub use network::{Features, Network};
pub use windows::{Window, WindowScanner};
