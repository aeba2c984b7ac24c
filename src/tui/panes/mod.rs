//! The arrangement that playing, replaying and lessons share: a board with its panes around it.
//!
//! [`Areas`] says where everything goes, and [`Panes`] draws what is beside the board.

mod areas;
mod goal;
mod messages;
mod side;

pub use areas::Areas;
pub use goal::{draw_aim, draw_mission};
pub use messages::{draw_call_out, draw_paged, draw_status};
pub use side::{LOWEST_LOG, Panes, draw_goals_pane, draw_meter, draw_next};
