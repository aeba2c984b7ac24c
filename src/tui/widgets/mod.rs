//! The parts that several screens share.

mod chart;
mod confetti;
mod footer;
mod list;
mod logo;
mod meter;

pub use chart::Chart;
pub use confetti::Confetti;
pub use footer::{Footer, KeyTip, tips};
pub use list::{Entry, List, Value};
pub use logo::{logo, logo_height};
pub use meter::{Meter, meter};
