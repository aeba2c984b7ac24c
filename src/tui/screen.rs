//! What the application asks of a screen, and where a screen can ask to go. No screen builds another.

use std::path::PathBuf;
use std::time::Instant;

use jiff::civil::Date;
use ratatui::layout::Rect;

use super::context::Context;
use super::input::{Input, TextInput};
use super::ui::Ui;
use crate::engine::{Game, Pos, Seed, Setup};
use crate::friend::{Challenge, Hosting, Invitation};
use crate::games::Daily;
use crate::games::Variant;
use crate::games::record::Record;
use crate::session::{Drill, Launch, Unfinished};

pub trait Screen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav;

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context);

    /// The rows of `area` that the screen keeps for messages. A notice that fits goes there, so that nothing moves.
    fn message_row(&self, _area: Rect, _: &Context) -> Option<Rect> {
        None
    }

    /// Called when the pointer comes over another cell of a board. Returns whether that changes the picture.
    fn hover(&mut self, _from: Option<Pos>, _to: Pos, _: &mut Context) -> bool {
        false
    }

    /// Offers typed or pasted text before it is taken for keys. A screen that uses the text returns where to go.
    fn text_input(&mut self, _: TextInput, _: &mut Context) -> Option<Nav> {
        None
    }

    /// Lets time pass and collects background work. It runs before each input and each frame.
    fn tick(&mut self, _: &mut Context) {}

    /// Does what cannot wait while another screen lies on top. It runs before each frame.
    fn tick_covered(&mut self, _: &mut Context) {}

    /// The screen that is now ready to take the place of one that only stood in for it.
    fn successor(&mut self, _: &mut Context) -> Option<Box<dyn Screen>> {
        None
    }

    /// When the picture will next change by itself.
    fn next_frame(&self, _: &Context) -> Option<Instant> {
        None
    }

    /// Called when the screen has come back to the top.
    fn shown(&mut self, _: &mut Context) {}

    /// Called when the player can no longer see the screen.
    fn hidden(&mut self, _: &mut Context) {}

    /// Whether dropping this screen would leave a friend.
    fn has_friend_waiting(&self) -> bool {
        false
    }

    /// The game that would be lost if this screen were dropped.
    fn unfinished(&self) -> Option<Unfinished> {
        None
    }
}

/// Names a screen, with what it needs to open.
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
    /// A recorded game, which the player continues after `made` moves.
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
    /// A replay. It waits after `made` moves if that is given, and else plays from the start.
    Replay {
        record: Record,
        made: Option<usize>,
    },
    Review(Record),
    /// A race against the ghost of a record.
    Race(Record),
    /// The challenge to beat a record, to send to a friend.
    WriteChallenge(Record),
    /// A friend's challenge.
    Challenge(Box<Challenge>),
    /// The wait for a friend to come and play this game.
    Invite(Setup, Hosting),
    /// A friend's invitation, which the player has yet to accept.
    Join(Box<Invitation>),
    /// A record in the history, which has yet to be read.
    Filed(PathBuf, RecordPurpose),
    /// The list of lessons and practice, opened at one game's lessons.
    Learn(Option<Game>),
    Practice,
    Drill(Drill),
    Help(&'static Variant),
    /// The help for the game in hand.
    GameHelp(Setup),
    DailyHelp,
    Saves,
    Scores,
    Settings,
}

impl Route {
    /// Invites a friend to a fresh deal of a game, at the usual address.
    pub fn invite(setup: Setup) -> Self {
        Self::Invite(setup.with_seed(Seed::fresh()), Hosting::default())
    }

    /// Whether Back then leads to the screen that asked, rather than to the menu.
    pub fn opens_on_top(&self) -> bool {
        matches!(
            self,
            Self::Replay { .. }
                | Self::Review(_)
                | Self::WriteChallenge(_)
                | Self::Drill(_)
                | Self::Help(_)
                | Self::GameHelp(_)
                | Self::DailyHelp
                | Self::Filed(_, RecordPurpose::Replay | RecordPurpose::Review | RecordPurpose::Challenge)
        )
    }
}

/// What a record is read for.
#[derive(Clone, Copy)]
pub enum RecordPurpose {
    Replay,
    Review,
    Race,
    Challenge,
}

impl RecordPurpose {
    pub fn route(self, record: Record) -> Route {
        match self {
            Self::Replay => Route::Replay { record, made: None },
            Self::Review => Route::Review(record),
            Self::Race => Route::Race(record),
            Self::Challenge => Route::WriteChallenge(record),
        }
    }
}

/// Where a screen asks to go after an input.
pub enum Nav {
    Stay,
    Go(Route),
    /// Opens a screen in place of this one.
    Replace(Route),
    Back,
    Quit,
}
