//! The arrangement that playing, replaying and reviewing share: a board with its panes around it.

mod areas;
mod call_out;
mod log;
mod medal;
mod next;
mod side;
mod splits;
mod status;

pub use areas::Areas;
pub use call_out::draw_call_out;
pub use next::draw_next;
pub use side::{FigureSize, Panes, draw_meter};
pub use status::draw_status;
