//! What a finished game becomes for a friend, and what a friend's challenge becomes for the player.

use super::{Launch, Lead, check_raceable};
use crate::clock::Now;
use crate::engine::text::{Precision, counted};
use crate::engine::{Invalid, PlayerName, invalid};
use crate::friend::{Answer, Challenge, LONGEST_CHALLENGE};
use crate::games::record::{Header, Playthrough, Record};
use crate::games::titles;
use crate::progress::Friends;
use crate::store::{Change, EXTENSION, Meeting, Store, Summary, View};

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

/// Plays a record through, if it is one that a challenge can hold.
fn challenging_game(record: &Record) -> Result<Playthrough, Invalid> {
    check_raceable(&record.header.setup)?;
    let played = record.play().map_err(|error| invalid!("the game cannot be played through: {error}"))?;
    if played.closed { Ok(played) } else { Err(invalid!("the game is unfinished")) }
}

/// What a game answers, if it was a race against a challenge.
fn answer_of(header: &Header, view: &View) -> Option<Answer> {
    let meetings: Vec<Meeting> = view.entries();
    let to = meetings
        .iter()
        .find(|meeting| meeting.started == header.started && Some(meeting.friend) == header.friend())?
        .challenge?;
    let first = meetings.iter().find(|meeting| meeting.challenge == Some(to))?;
    Some(Answer { to, is_second_try: first.started != header.started })
}

pub enum WrittenChallenge {
    Message(String),
    /// It was too long for a chat. The sentence says where it is.
    Saved(String),
}

/// Writes the challenge to beat a finished game. If that game was a race against a challenge, this is the answer.
pub fn write_challenge(
    record: &Record,
    name: PlayerName,
    store: &Store,
    now: Now,
) -> Result<WrittenChallenge, Invalid> {
    let played = challenging_game(record)?;
    let message = Challenge::write(&played, name, answer_of(&played.header, &store.refresh()))?;
    if message.chars().count() <= LONGEST_CHALLENGE {
        return Ok(WrittenChallenge::Message(message));
    }
    let file_name = format!("challenge-{}.txt", readable_name(&Summary::of(&played), now));
    let path = store.export(&(message + "\n"), &file_name);
    let path = path.map_err(|error| invalid!("the challenge cannot be saved to send: {error}"))?;
    Ok(WrittenChallenge::Saved(format!("The challenge is too long for a chat. Saved to send: {}", path.display())))
}

/// A friend's challenge, with what it means for this player.
pub struct OpenedChallenge {
    pub name: PlayerName,
    pub title: String,
    pub theirs: Summary,
    /// The player's own game on this deal, if they have finished one.
    pub own: Option<Summary>,
    /// Who has won, if the player has a game to set against it.
    pub result: Option<Lead>,
    /// The record against this friend, in words.
    pub standing: Option<String>,
    /// It answers a challenge of the player's, so there is nothing left to play.
    pub is_answer: bool,
    /// The answer is not the friend's first race, which is the one that counts.
    is_second_try: bool,
    is_players_own: bool,
    pub race: Launch,
}

impl OpenedChallenge {
    /// Checks a challenge's moves. If the player has finished its deal, this decides the winner and keeps the result.
    pub fn open(challenge: Challenge, store: &Store) -> Result<Self, Invalid> {
        let Challenge { name, record, answers } = challenge;
        let theirs = Summary::of(&challenging_game(&record)?);
        let history = store.refresh().history.clone();
        let is_players_own = history.iter().any(|game| game.header.started == record.header.started);
        let mut on_this_deal = history.iter().filter(|game| !is_players_own && game.setup() == theirs.setup());
        let answered = on_this_deal.clone().find(|game| answers.is_some_and(|answer| answer.to == game.header.started));
        let own = answered.or_else(|| on_this_deal.next());
        let result = own.map(|own| Lead::against_friend(own, &theirs, name));
        let is_second_try = answered.and(answers).is_some_and(|answer| answer.is_second_try);
        if let (Some(own), Some(lead)) = (own, &result)
            && !is_second_try
        {
            let challenge = Some(record.header.started);
            let meeting = Meeting { started: own.header.started, friend: name, challenge, result: lead.order.into() };
            store.change(Change::entry(&meeting));
        }

        Ok(Self {
            name,
            title: titles::setup(theirs.setup()),
            own: own.cloned(),
            result,
            standing: Friends::read(&store.view()).record_in_words(name),
            is_answer: answered.is_some(),
            is_players_own,
            is_second_try,
            race: Launch::Race { ghost: Box::new(record), friend: (!is_players_own).then_some(name) },
            theirs,
        })
    }

    /// Such as `Ann challenges you`.
    pub fn heading(&self) -> String {
        if self.is_players_own {
            return "Your own challenge".into();
        }
        let who = self.name.as_subject();
        format!("{who} {} you", if self.is_answer { "answers" } else { "challenges" })
    }

    /// A line for the friend's result, and one for the player's if there is one.
    pub fn results_in_words(&self) -> Vec<String> {
        let line = |who: &str, game: &Summary| {
            let assisted = if game.assisted { " (assisted)" } else { "" };
            format!("{who}: {}{assisted}", game.in_words_as_best(Precision::Millis))
        };
        let own = self.own.as_ref().map(|own| line("You", own));
        let caveat = self.is_second_try.then(|| "This is a second try, and does not count.".into());
        std::iter::once(line(&self.name.to_string(), &self.theirs)).chain(own).chain(caveat).collect()
    }
}
