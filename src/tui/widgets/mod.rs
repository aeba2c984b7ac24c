//! The parts that several screens share.
//!
//! Read [`Picker`] and [`Footer`] first: most screens are a list above a footer.

mod awards;
mod charts;
mod footer;
mod illustrations;
mod large_text;
mod notices;
mod picker;
mod plaque;
mod text_field;

pub use awards::{Confetti, draw_medals, draw_trophies};
pub use charts::{Bars, Meter};
pub use footer::{ARROWS, BACK, Button, COLUMNS, Footer, INVITE, LEFT_RIGHT, PAGES, PUSHES, Tip, UP_DOWN, draw_tips};
pub use illustrations::{HelpRow, Preview, draw_goal_picture, draw_goals, draw_help_rows, help_rows};
pub use large_text::{draw_large, draw_logo, draw_tile_word, logo_height};
pub use notices::NoticeBar;
pub use picker::{Picker, PickerRow, Value};
pub use plaque::{Plaque, PlaqueGrid};
pub use text_field::draw_text_field;
