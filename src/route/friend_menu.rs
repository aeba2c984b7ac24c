//! The menus about friends. Each is a list of entries, which either front end shows in its own way.

use std::cmp::Reverse;
use std::path::PathBuf;

use jiff::Timestamp;

use super::{Question, RecordPurpose, Route};
use crate::clock::Now;
use crate::engine::text::{Precision, counted};
use crate::engine::{Game, Invalid, Mode, PlayerId, PlayerName, Seed, invalid};
use crate::friend::SharedGame;
use crate::games::{standard, titles, variants};
use crate::progress::{Encounter, Friends, Person};
use crate::session::{Launch, check_raceable, note_person};
use crate::settings::Settings;
use crate::store::{Change, FolderNote, FriendGame, Note, Store, View};

const RECENT_GAMES: usize = 20;

#[derive(Clone)]
pub enum FriendMenu {
    /// Every friend, and the ways to find more.
    All,
    Friend(PlayerId),
    /// What can be done with a game of a friend's, on a deal that the player has played too.
    Game(Box<FriendGame>),
    Merge(PlayerId),
    Remove(PlayerId),
    /// The games to invite a friend to.
    Invite,
}

pub struct MenuPage {
    pub title: String,
    pub introduction: String,
    pub entries: Vec<MenuLine>,
    /// The index of the entry that starts a second group.
    pub second_group: Option<usize>,
}

pub struct MenuLine {
    pub label: String,
    pub remark: String,
    pub step: MenuStep,
}

pub enum MenuStep {
    Go(Route),
    Note(PlayerId, Note),
    LeaveFolder(PathBuf),
    Back,
}

impl MenuStep {
    /// Returns where to go, or `None` if the menu has done its work.
    pub fn take(self, store: &Store, now: Now) -> Option<Route> {
        match self {
            Self::Go(route) => return Some(route),
            Self::Note(id, note) => note_person(id, note, store, now),
            Self::LeaveFolder(folder) => {
                store.change(Change::entry(&FolderNote { folder, when: now.timestamp, joined: false }));
            }
            Self::Back => {}
        }
        None
    }
}

impl MenuPage {
    fn new(title: impl Into<String>, introduction: impl Into<String>) -> Self {
        Self { title: title.into(), introduction: introduction.into(), entries: Vec::new(), second_group: None }
    }

    fn add(&mut self, label: impl Into<String>, remark: impl Into<String>, step: MenuStep) {
        self.entries.push(MenuLine { label: label.into(), remark: remark.into(), step });
    }

    fn link(&mut self, label: impl Into<String>, remark: impl Into<String>, route: Route) {
        self.add(label, remark, MenuStep::Go(route));
    }

    fn start_second_group(&mut self) {
        self.second_group = Some(self.entries.len()).filter(|&count| count > 0);
    }
}

impl FriendMenu {
    /// Fails if the menu is about somebody who is no longer a friend of their own.
    pub fn read(&self, store: &Store, settings: &Settings) -> Result<MenuPage, Invalid> {
        let view = store.refresh_with_friends();
        let friends = Friends::read(&view);
        let find = |id| friends.all.get(id).ok_or_else(|| invalid!("that friend has been merged or removed"));
        match self {
            Self::All => Ok(all_friends(&friends, &view, settings.name)),
            Self::Friend(id) => Ok(friend_page(find(id)?, &friends, &view)),
            Self::Game(game) => game_page(game, friends.get(game.from).map_or("Friend", |friend| &friend.label)),
            Self::Merge(id) => Ok(merge_page(find(id)?, &friends)),
            Self::Remove(id) => Ok(removal_page(find(id)?)),
            Self::Invite => Ok(invitation_page(&view, settings)),
        }
    }
}

fn by_name<'a>(friends: &'a Friends) -> Vec<&'a Person<'a>> {
    let mut people: Vec<&Person> = friends.all.values().collect();
    people.sort_by_key(|friend| friend.label.to_lowercase());
    people
}

/// A friend's games that the player has yet to race. The table has the dailies.
fn open_challenges<'a>(friend: &Person<'a>, friends: &Friends) -> impl Iterator<Item = &'a FriendGame> {
    let unplayed = friend.first_attempts.iter().filter(|(deal, _)| !friends.you.first_attempts.contains_key(*deal));
    unplayed.filter_map(|(_, theirs)| theirs.sent).filter(|game| game.result.header.daily.is_none())
}

fn all_friends(friends: &Friends, view: &View, own_name: PlayerName) -> MenuPage {
    let mut page = MenuPage::new("Friends", "Paste a friend's day or challenge, and they appear here.");
    for friend in by_name(friends) {
        let waiting = match open_challenges(friend, friends).count() {
            0 => String::new(),
            count => format!("{} to beat · ", counted(count, "challenge")),
        };
        page.link(&friend.label, format!("{waiting}{}", friend.tally()), Route::Menu(FriendMenu::Friend(friend.id)));
    }
    page.start_second_group();
    page.link("Open what a friend sent", "a chat, a challenge or a code", Route::Code(String::new()));
    page.link("Invite to a live game", "", Route::Menu(FriendMenu::Invite));
    page.link("Join a shared folder", "results come with no pasting", Route::Ask(Question::Folder));
    for folder in view.shared_folders() {
        page.add("Leave the folder", folder.to_string_lossy(), MenuStep::LeaveFolder(folder.clone()));
    }
    let name = if own_name.is_empty() { "none yet" } else { own_name.as_str() };
    page.link("Your name", name, Route::Ask(Question::OwnName));
    page
}

fn friend_page(friend: &Person, friends: &Friends, view: &View) -> MenuPage {
    let record = if friend.encounters.is_empty() {
        "No results yet: play the same daily, or send a challenge.".into()
    } else {
        format!("Your record: {}.", friend.tally())
    };
    let mut page = MenuPage::new(&friend.label, record);
    let mut latest_first = view.history.iter().rev().filter(|game| check_raceable(game.setup()).is_ok());
    match latest_first.find(|game| game.header.daily.is_none() && !friend.first_attempts.contains_key(game.setup())) {
        Some(game) => {
            let remark = format!("to beat your last {}", variants::variant_of(game.setup()).title());
            page.link("Challenge", remark, Route::Filed(Box::new(game.clone()), RecordPurpose::Challenge));
        }
        None => {
            let arcade = standard(Game::Swap, Mode::Arcade).with_seed(Seed::fresh());
            page.link("Challenge", "play an Arcade for them to beat", Route::deal(arcade));
        }
    }
    page.link("Invite", "to a live game", Route::Menu(FriendMenu::Invite));
    page.link("Rename", "", Route::Ask(Question::FriendsName(friend.id, friend.name)));
    page.link("Merge", "with the same person elsewhere", Route::Menu(FriendMenu::Merge(friend.id)));
    page.link("Remove", "", Route::Menu(FriendMenu::Remove(friend.id)));
    page.start_second_group();

    let mut games: Vec<_> = friend.encounters.iter().map(encounter_line).collect();
    games.extend(open_challenges(friend, friends).filter_map(|game| challenge_line(game, friend)));
    games.sort_by_key(|(started, _)| Reverse(*started));
    page.entries.extend(games.into_iter().take(RECENT_GAMES).map(|(_, line)| line));
    page
}

/// The line for a game that both have played, with when it was started.
fn encounter_line(encounter: &Encounter) -> (Timestamp, MenuLine) {
    let own = encounter.own;
    let verdict = encounter.result.to_string();
    let (remark, route) = match encounter.theirs.and_then(|theirs| theirs.sent) {
        Some(theirs) => (
            match encounter.theirs.and_then(|theirs| theirs.tries) {
                Some(tries) => format!("{verdict}, theirs: {}", tries.in_words()),
                None => format!("{verdict}, {} to {}", own.marked_figure(), theirs.result.marked_figure()),
            },
            Route::Menu(FriendMenu::Game(Box::new(theirs.clone()))),
        ),
        None => (verdict, Route::Filed(Box::new(own.clone()), RecordPurpose::Replay)),
    };
    (own.header.started, MenuLine { label: titles::game(&own.header), remark, step: MenuStep::Go(route) })
}

/// The line for a challenge that the player has yet to race. Its board stays hidden until then.
fn challenge_line(game: &FriendGame, friend: &Person) -> Option<(Timestamp, MenuLine)> {
    let ghost = Box::new(SharedGame::record_of(game).ok()?);
    let step = MenuStep::Go(Route::Game(Launch::Race { ghost, friend: Some((friend.id, friend.name)) }));
    let remark = format!("to beat: {}", game.result.in_words_as_best(Precision::Tenths));
    Some((game.result.header.started, MenuLine { label: titles::game(&game.result.header), remark, step }))
}

fn game_page(game: &FriendGame, friend: &str) -> Result<MenuPage, Invalid> {
    let record = SharedGame::record_of(game)?;
    let result = format!("{friend}: {}.", game.result.in_words_marked(Precision::Tenths));
    let mut page = MenuPage::new(titles::game(&game.result.header), result);
    page.link("Replay", "", RecordPurpose::Replay.route(record.clone()));
    page.link("Review", "", RecordPurpose::Review.route(record.clone()));
    if check_raceable(&record.header.setup).is_ok() {
        page.link("Race it", "a later try counts for nobody", RecordPurpose::Race.route(record));
    }
    Ok(page)
}

fn merge_page(friend: &Person, friends: &Friends) -> MenuPage {
    let question = format!(
        "Who is the same person as {}? It cannot be undone. Where both played a deal, the earlier game counts.",
        friend.label
    );
    let mut page = MenuPage::new(format!("Merge {}", friend.label), question);
    page.add("Nobody", "", MenuStep::Back);
    for other in by_name(friends).into_iter().filter(|other| other.id != friend.id) {
        page.add(&other.label, other.tally().to_string(), MenuStep::Note(friend.id, Note::SameAs(other.id)));
    }
    if friends.you.id != PlayerId::UNKNOWN {
        page.add("You", "on another computer", MenuStep::Note(friend.id, Note::SameAs(friends.you.id)));
    }
    page
}

fn removal_page(friend: &Person) -> MenuPage {
    let effect = "Their games leave your table. Paste a message of theirs by itself to have them back.";
    let mut page = MenuPage::new(format!("Remove {}?", friend.label), effect);
    page.add("No, keep them", "", MenuStep::Back);
    page.add("Yes, remove them", "", MenuStep::Note(friend.id, Note::Removed));
    page
}

fn invitation_page(view: &View, settings: &Settings) -> MenuPage {
    let mut page = MenuPage::new("Invite a friend", "Versus is a match. Any other game is a race on one deal.");
    for variant in variants::games().flat_map(variants::dealt) {
        let board = view.choices.board(settings.setup(variant.game(), variant.mode));
        page.link(variant.title(), variant.tagline, Route::invite(board));
    }
    page
}
