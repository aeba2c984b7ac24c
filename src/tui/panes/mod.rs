//! The arrangement that playing, replaying and reviewing share: a board with its panes around it.

mod areas;
mod log;
mod side;
mod status;

pub use areas::Areas;
pub use side::Panes;
pub use status::draw_status;
