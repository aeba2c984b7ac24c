//! Where a screen can ask to go. No screen builds another.

use crate::engine::{Game, Seed};
use crate::games::Variant;
use crate::games::daily::Daily;
use crate::games::record::Record;
use crate::session::{Drill, Launch};
use jiff::civil::Date;

pub enum Route {
    Home,
    /// The level and the size of a mode's board.
    Board(&'static Variant),
    /// A friend's code, with what has been pasted so far.
    Code(String),
    Game(Launch),
    /// The game that was left for the menu, or else the latest save.
    Continue,
    Daily(Daily, Date),
    /// A recorded game, played on after so many moves.
    TakeOver {
        record: Record,
        made: usize,
    },
    Calendar {
        date: Date,
        chosen: Option<Game>,
    },
    Puzzles(Game),
    /// The opponents of a mode with matches.
    Ladder(&'static Variant),
    /// The map, at a level. Without a seed, each game gets a fresh one.
    Levels {
        chosen: Option<u16>,
        seed: Option<Seed>,
    },
    /// It waits after `made` moves if that is given, and else plays from the start.
    Replay {
        record: Record,
        made: Option<usize>,
    },
    Review(Record),
    /// The lessons, at those of one game, and practice.
    Learn(Option<Game>),
    Practice,
    Drill(Drill),
    Help(&'static Variant),
    DailyHelp,
    Saves,
    Scores,
    Settings,
}

impl Route {
    /// Whether Back then leads to the screen that asked, rather than to the menu.
    pub fn opens_on_top(&self) -> bool {
        matches!(self, Self::Replay { .. } | Self::Review(_) | Self::Drill(_) | Self::Help(_) | Self::DailyHelp)
    }
}

pub enum Nav {
    Stay,
    Go(Route),
    /// Opens a screen in place of this one.
    Replace(Route),
    Back,
    Quit,
}
