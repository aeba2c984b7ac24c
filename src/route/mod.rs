//! What the player asks for next, by a command, a menu or a paste. Either front end can be given a [`Route`].

mod friend_menu;

use jiff::civil::Date;

use crate::engine::{Game, Invalid, PlayerId, PlayerName, Seed, Setup};
use crate::friend::{Challenge, Chat, Invitation, Ticket};
use crate::games::record::Record;
use crate::games::{Daily, Variant};
use crate::jobs::Task;
use crate::session::WHAT_IS_SHARED;
use crate::session::{Drill, Launch, Pasted};
use crate::store::Summary;
pub use friend_menu::{FriendMenu, MenuLine, MenuPage, MenuStep};

/// Names a screen, with what it needs to open. Line mode has a dialogue for each that a command can lead to.
pub enum Route {
    Home,
    /// The level and the size of a mode's board.
    Board(&'static Variant),
    /// A friend's code, with what has been pasted so far.
    Code(String),
    Game(Launch),
    /// A day's games, and the friends' table.
    Daily {
        date: Date,
        chosen: Option<Daily>,
    },
    /// The table, after taking in the results in a chat.
    TakeIn(Box<Chat>),
    /// The message with a day's results, to send to friends.
    WriteDay(Date),
    Menu(FriendMenu),
    Ask(Question),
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
    /// The challenge to beat a record, to send to a friend.
    WriteChallenge(Record),
    /// A friend's challenge.
    Challenge(Box<Challenge>),
    /// The wait for a friend to come and play this game.
    Invite(Setup),
    /// The same wait on the invitation of a game that the guest has left before it began.
    InviteAgain(Setup, Box<Ticket>),
    /// The invitation with which a friend can take up the game in play.
    ShowInvitation(Box<Invitation>),
    /// A friend's invitation, which the player has yet to accept.
    Join(Box<Invitation>),
    /// A record in the history, which has yet to be read.
    Filed(Box<Summary>, RecordPurpose),
    /// The list of lessons and practice, opened at one game's lessons.
    Learn(Option<Game>),
    Practice,
    Drill(Drill),
    Help(&'static Variant),
    /// The help for the game in hand.
    GameHelp(Setup),
    LiveHelp(Setup),
    DailyHelp,
    Saves,
    Scores,
    Settings,
    /// Whatever a paste turns out to be, if reading it takes long.
    Pending(Box<Task<Result<Route, Invalid>>>),
}

/// What is asked for in a text field.
pub enum Question {
    OwnName,
    FriendsName(PlayerId, PlayerName),
    Folder,
}

impl Question {
    /// What is asked for, and what comes of it.
    pub fn in_words(&self) -> (&'static str, String) {
        match self {
            Self::OwnName => {
                ("Your name", "Friends see it beside your results. You can leave it empty, or change it later.".into())
            }
            Self::FriendsName(..) => {
                ("Your name for them", "Only you see it. Leave it empty for the name that they chose.".into())
            }
            Self::Folder => (
                "A folder to share",
                format!("It can be synced, on a network, or common to this computer's users. {WHAT_IS_SHARED}"),
            ),
        }
    }
}

impl Route {
    /// Whether this is the first step of showing the player's name to a friend.
    pub fn shares(&self) -> bool {
        matches!(self, Self::WriteChallenge(_) | Self::WriteDay(_) | Self::Invite(_) | Self::Ask(Question::Folder))
    }

    pub fn deal(setup: Setup) -> Self {
        Self::Game(Launch::Deal(setup))
    }

    /// Invites a friend to a fresh deal of a game.
    pub fn invite(setup: Setup) -> Self {
        Self::Invite(setup.with_seed(Seed::fresh()))
    }

    /// Whether Back then leads to the screen that asked, rather than to the menu.
    pub fn opens_on_top(&self) -> bool {
        matches!(
            self,
            Self::Replay { .. }
                | Self::Review(_)
                | Self::Game(Launch::TakeOver { .. })
                | Self::WriteChallenge(_)
                | Self::WriteDay(_)
                | Self::Menu(_)
                | Self::Ask(_)
                | Self::Drill(_)
                | Self::Help(_)
                | Self::GameHelp(_)
                | Self::LiveHelp(_)
                | Self::ShowInvitation(_)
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
            Self::Race => Route::Game(Launch::race(record)),
            Self::Challenge => Route::WriteChallenge(record),
        }
    }
}

impl From<Pasted> for Route {
    fn from(pasted: Pasted) -> Self {
        match pasted {
            Pasted::Code(setup) | Pasted::Board(setup) => Self::deal(setup),
            Pasted::Race(ghost) => Self::Game(Launch::race(*ghost)),
            Pasted::Replay(record) => Self::Replay { record: *record, made: None },
            Pasted::Challenge(challenge) => Self::Challenge(challenge),
            Pasted::Chat(chat) => Self::TakeIn(chat),
            Pasted::Invitation(invitation) => Self::Join(invitation),
        }
    }
}
