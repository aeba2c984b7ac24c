//! What the player sends to friends: a record as a file, a challenge, or the games of a day.

use std::fmt;

use jiff::civil::Date;

use super::check_raceable;
use crate::clock::Now;
use crate::engine::text::counted;
use crate::engine::{Invalid, PlayerName, invalid};
use crate::friend::{Challenge, LONGEST_CHAT_MESSAGE, Results, Sender, SharedGame};
use crate::games::record::{GhostId, Header, Playthrough, Record};
use crate::progress::{Dailies, Emoji, Tries};
use crate::store::{EXTENSION, Store, Summary, View};

/// Such as `drop-marathon-700-points-2027-03-04`.
fn readable_name(result: &Summary, now: Now) -> String {
    let setup = result.setup();
    let date = now.local(result.header.started).date();
    let figure = counted(result.figure(), result.unit()).replace(' ', "-");
    format!("{}-{}-{figure}-{date}", setup.game.name(), setup.mode.name())
}

/// Saves a copy of a record under a readable name. Returns a sentence that says where it is, or why that failed.
pub fn save_for_a_friend(record: &Record, store: &Store, now: Now) -> Result<String, String> {
    let result = record.play().map(|played| Summary::of(&played));
    let result = result.map_err(|error| format!("That game cannot be read: {error}."))?;
    match store.export(&record.text, &format!("{}.{EXTENSION}", readable_name(&result, now))) {
        Ok(path) => Ok(format!("Saved to send: {}", path.display())),
        Err(error) => Err(format!("The game cannot be saved to send: {error}.")),
    }
}

pub enum Written {
    Message(String),
    /// It was too long for a chat. The sentence says where it is.
    Saved(String),
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Message(text) | Self::Saved(text)) = self;
        f.write_str(text)
    }
}

impl Written {
    fn of(message: String, file_name: &str, store: &Store) -> Result<Self, Invalid> {
        if message.chars().count() <= LONGEST_CHAT_MESSAGE {
            return Ok(Self::Message(message));
        }
        let path = store.export(&(message + "\n"), &format!("{file_name}.txt"));
        let path = path.map_err(|error| invalid!("the message cannot be saved to send: {error}"))?;
        Ok(Self::Saved(format!("The message is too long for a chat. Saved to send: {}", path.display())))
    }
}

pub(super) fn own_sender(name: PlayerName, store: &Store, now: Now) -> Result<Sender, Invalid> {
    Ok(Sender { id: store.identity()?.id, name, when: now.timestamp })
}

/// Reads the player's first attempt at the deal of a game, unless that is this very game.
pub(super) fn earlier_attempt(header: &Header, view: &View) -> Option<Playthrough> {
    let attempts = view.history.iter().filter(|game| game.header.setup == header.setup && !game.header.retry);
    let precedence = |header: &Header| (header.retry, header.daily.is_none(), header.started);
    let first = attempts.min_by_key(|game| precedence(&game.header))?;
    if precedence(&first.header) < precedence(header) { view.read_played(first) } else { None }
}

/// Writes the challenge to beat a finished game. If that game was a race against a challenge, this is the answer.
pub fn write_challenge(record: &Record, name: PlayerName, store: &Store, now: Now) -> Result<Written, Invalid> {
    check_raceable(&record.header.setup)?;
    let played = record.play().map_err(|error| invalid!("the game cannot be played through: {error}"))?;
    if !played.closed {
        return Err(invalid!("the game is unfinished"));
    }
    let sender = own_sender(name, store, now)?;
    let view = store.refresh();
    let header = &played.header;
    let mut challenge = Challenge::new(&played, earlier_attempt(header, &view).as_ref(), sender, now);
    if let (Some(GhostId::Record(checksum)), Some(_), None) = (header.ghost, &header.friend, header.live) {
        challenge.answers = view.read_ghost(checksum).map(|ghost| ghost.header.started);
    }
    let file_name = format!("challenge-{}", readable_name(&Summary::of(&played), now));
    Written::of(challenge.write(&played)?, &file_name, store)
}

/// Returns the games behind each of the player's daily results, the earliest first. A puzzle's tries travel together,
/// so that a friend never counts too few.
pub(super) fn daily_results(history: &[Summary]) -> Vec<Vec<&Summary>> {
    let games = history.iter().filter(|game| game.header.is_first_daily_attempt() && !game.setup().is_puzzle());
    let puzzles = Tries::settled(history, |game| game).into_values().map(|(_, tries)| tries);
    let mut results: Vec<_> = games.map(|game| vec![game]).chain(puzzles).collect();
    results.sort_by_key(|games| games[0].header.started);
    results
}

pub(super) fn shared<'a>(
    games: impl IntoIterator<Item = &'a Summary>,
    name: PlayerName,
    view: &View,
    now: Now,
) -> Vec<SharedGame> {
    games.into_iter().filter_map(|game| view.read_played(game)).map(|game| SharedGame::of(&game, name, now)).collect()
}

/// Writes the card of a day, which spoils nothing, and the token of its games.
pub fn write_day(date: Date, name: PlayerName, store: &Store, now: Now) -> Result<Written, Invalid> {
    let view = store.refresh();
    let played = daily_results(&view.history).into_iter().flatten().filter(|game| game.header.daily == Some(date));
    let games = shared(played, name, &view, now);
    if games.is_empty() {
        return Err(invalid!("you have finished no daily of {date}: play one first"));
    }
    let token = Results { sender: own_sender(name, store, now)?, games }.write()?;
    let card = Dailies::of(&view.history, now).card(date, Emoji::With).join("\n");
    Written::of(format!("{card}\n{token}"), &format!("day-{date}"), store)
}
