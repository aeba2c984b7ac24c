//! The parts that several screens share.

mod bars;
mod confetti;
mod footer;
mod goals;
mod help_page;
mod large_text;
mod logo;
mod medals;
mod meter;
mod notices;
mod picker;
mod plaque;
mod preview;
mod tip;
mod trophies;

pub use bars::Bars;
pub use confetti::Confetti;
pub use footer::{BACK, Button, Footer, draw_tips};
pub use goals::{draw_goals, goals_in_brief};
pub use help_page::{HelpRow, draw_help_rows, help_rows};
pub use large_text::{draw_large, draw_tile_word};
pub use logo::{logo, logo_height};
pub use medals::draw_medals;
pub use meter::Meter;
pub use notices::Notices;
pub use picker::{Picker, PickerRow, Value};
pub use plaque::{Plaque, PlaqueGrid};
pub use preview::Preview;
pub use tip::{ARROWS, COLUMNS, LEFT_RIGHT, PAGES, PUSHES, Tip, UP_DOWN};
pub use trophies::draw_trophies;
