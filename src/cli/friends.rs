//! `tilefall friends`, and the same things in line mode's menus.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::time::Duration;

use jiff::civil::Date;
use serde::Serialize;

use super::args::FriendsAction;
use super::{ascii_json, failure};
use crate::clock::Now;
use crate::engine::{PlayerId, PlayerName, Points, invalid};
use crate::files::{MEGABYTE, TextFile};
use crate::friend::{Chat, LONGEST_CHAT};
use crate::games::Daily;
use crate::plain::{ChoiceList, Console, table_in_words};
use crate::progress::{Entry, Friends, Row, Table, Tally};
use crate::route::{FriendMenu, MenuLine, MenuStep, Question, Route};
use crate::session::{Services, WHAT_IS_SHARED, as_path, join_folder, leave_folder, note_person, take_in_chat};
use crate::settings::{Config, Settings};
use crate::stop::Stop;
use crate::store::{Change, Note};

/// A command that is about the folders waits this long for one that is slow.
const FOLDER_PATIENCE: Duration = Duration::from_secs(3);

/// The JSON output. Scripts depend on these names.
#[derive(Serialize)]
struct TableJson {
    date: Date,
    players: Vec<PlayerJson>,
    day: BTreeMap<&'static str, Vec<EntryJson>>,
}

#[derive(Serialize)]
struct PlayerJson {
    id: PlayerId,
    name: PlayerName,
    you: bool,
    week: usize,
    won: usize,
    lost: usize,
    drawn: usize,
}

#[derive(Serialize)]
struct EntryJson {
    id: PlayerId,
    place: usize,
    score: Points,
    turns: u32,
    seconds: f64,
    assisted: bool,
    tries: Option<usize>,
}

fn as_json(table: &Table, own_name: PlayerName) -> TableJson {
    let player = |row: &Row| {
        let Tally { won, lost, drawn } = row.tally;
        let name = if row.is_you { own_name } else { row.name };
        PlayerJson { id: row.id, name, you: row.is_you, week: row.week, won, lost, drawn }
    };
    let entry = |(row, Entry { result, place, tries, .. }): (&Row, &Entry)| EntryJson {
        id: row.id,
        place: *place,
        score: result.score,
        turns: result.turns,
        seconds: result.time().as_secs_f64(),
        assisted: result.assisted,
        tries: tries.filter(|tries| tries.made_par).map(|tries| tries.used),
    };
    let column = |daily: Daily| (daily.key(), table.column(daily).into_iter().map(entry).collect());
    let day = Daily::all().map(column).collect();
    TableJson { date: table.date, players: table.rows.iter().map(player).collect(), day }
}

/// Reads the table, after a look at the shared folders.
pub fn read_table(date: Date, name: PlayerName, services: &Services, console: &mut Console) -> Table {
    console.warn(services.look_at_folders(name, FOLDER_PATIENCE, Now::read()));
    let table = Table::of(&Friends::read(&services.store.refresh_with_friends()), date, Now::read());
    console.warn(services.store.take_notices());
    table
}

pub fn run(
    action: Option<FriendsAction>,
    json: bool,
    date: Date,
    name: PlayerName,
    services: &Services,
    console: &mut Console,
) -> Result<(), Stop> {
    services.store.check_readable()?;
    let Some(action) = action else {
        let table = read_table(date, name, services, console);
        return console.say(if json { ascii_json(&as_json(&table, name)) } else { table_in_words(&table) });
    };
    let outcome = change(action, name, services, console)?;
    let unwritten = services.finish();
    console.warn(services.store.take_notices());
    if unwritten.is_empty() { console.say(outcome) } else { Err(failure(unwritten.join(" "))) }
}

/// Does what a subcommand asks, and returns the sentence that says so.
fn change(action: FriendsAction, name: PlayerName, services: &Services, console: &mut Console) -> Result<String, Stop> {
    let store = &services.store;
    let now = Now::read();
    let find = |text: &str| {
        let view = store.refresh_with_friends();
        Friends::read(&view).find(text).map(|friend| (friend.id, friend.label.clone()))
    };
    Ok(match action {
        FriendsAction::Add { text } => {
            let chat = Chat::read(&read_chats(&text)?, now);
            if chat.results.is_empty() && chat.unreadable == 0 {
                return Err(
                    invalid!("there is no day or challenge in that: each has a word that starts 'tilefall-'").into()
                );
            }
            take_in_chat(&chat, store, now).to_string()
        }
        FriendsAction::Join { folder } => {
            join_folder(&folder, store, now)?;
            console.warn(services.look_at_folders(name, FOLDER_PATIENCE, now));
            format!("Joined. {WHAT_IS_SHARED}")
        }
        FriendsAction::Leave { folder } => {
            leave_folder(&folder, store, now)?;
            "Left. The folder's files stay, and so do the results that you have read.".into()
        }
        FriendsAction::Rename { friend, name } => {
            let (id, label) = find(&friend)?;
            note_person(id, Note::Renamed(name.into()), store, now);
            format!("{label} is renamed.")
        }
        FriendsAction::Remove { friend } => {
            let (id, label) = find(&friend)?;
            note_person(id, Note::Removed, store, now);
            format!("{label} is removed. Add a message of theirs by itself to have them back.")
        }
        FriendsAction::Merge { friend, into } => {
            let (id, label) = find(&friend)?;
            let (kept, kept_label) = find(&into)?;
            note_person(id, Note::SameAs(kept), store, now);
            format!("{label} and {kept_label} are one friend now. Where both played a deal, the earlier game counts.")
        }
    })
}

/// Reads several files as one chat. Any other `words` are one argument that lacked its quotes.
fn read_chats(words: &[String]) -> Result<String, Stop> {
    if words.len() == 1 || !words.iter().all(|word| as_path(word).is_file()) {
        return read_chat(&words.join(" "));
    }
    let mut chats = String::new();
    for file in words {
        chats += &read_chat(file)?;
        chats.push('\n');
        if chats.len() as u64 > LONGEST_CHAT {
            return Err(invalid!("together the files are over the limit of {} MB", LONGEST_CHAT / MEGABYTE).into());
        }
    }
    Ok(chats)
}

/// Reads standard input for `-`, or else the file that `text` names, if there is one.
fn read_chat(text: &str) -> Result<String, Stop> {
    let path = as_path(text);
    if text == "-" {
        let mut bytes = Vec::new();
        io::stdin().take(LONGEST_CHAT + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > LONGEST_CHAT {
            return Err(invalid!("the chat is over the limit of {} MB", LONGEST_CHAT / MEGABYTE).into());
        }
        Ok(TextFile::decode(&bytes).text)
    } else if path.exists() || (path.extension().is_some() && !text.to_lowercase().contains("tilefall")) {
        let file = TextFile::read(&path, LONGEST_CHAT);
        Ok(file.map_err(|error| invalid!("cannot read {}: {error}", path.display()))?.text)
    } else {
        Ok(text.into())
    }
}

/// Offers a menu about friends, and returns where it leads, if anywhere.
pub fn choose(
    menu: &FriendMenu,
    settings: &Settings,
    services: &Services,
    console: &mut Console,
) -> Result<Option<Route>, Stop> {
    let page = menu.read(&services.store, settings)?;
    console.say(format!("{}\n{}", page.title, page.introduction))?;
    let mut list = ChoiceList::<MenuStep>::of("a choice");
    for MenuLine { label, remark, step } in page.entries {
        list.add(label.replace(" ·", ""), remark, step);
    }
    Ok(list.ask(console)?.take(&services.store, Now::read()))
}

pub fn ask(question: &Question, config: &Config, services: &Services, console: &mut Console) -> Result<(), Stop> {
    let (title, explanation) = question.in_words();
    console.say(explanation)?;
    let answer = console.ask(&format!("{title}: "))?;
    let store = &services.store;
    match *question {
        Question::OwnName => {
            let mut after = config.settings.clone();
            after.name = answer.into();
            store.change(Change::Settings {
                file: config.file.clone(),
                before: config.settings.clone().into(),
                after: after.into(),
            });
        }
        Question::FriendsName(id, _) => note_person(id, Note::Renamed(answer.into()), store, Now::read()),
        Question::Folder => {
            let joined =
                change(FriendsAction::Join { folder: as_path(&answer) }, config.settings.name, services, console)?;
            console.say(joined)?;
        }
    }
    Ok(())
}
