//! Takes in the games that friends have sent, by whatever way: each is replayed once, and then kept.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use jiff::Timestamp;

use super::{Launch, Lead, check_raceable};
use crate::clock::Now;
use crate::coach::for_each_number;
use crate::engine::text::Precision;
use crate::engine::{Invalid, PlayerId, PlayerName};
use crate::friend::{Challenge, Chat, Results, Sender};
use crate::games::titles;
use crate::progress::{Friends, People};
use crate::store::{Change, FriendGame, Note, PersonNote, Store, Summary, View};

const MOST_FRIENDS: usize = 200;

/// How the days and challenges of a chat or a folder were taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Intake {
    pub new: usize,
    pub known: usize,
    pub unreadable: usize,
    from_removed: usize,
    over_the_limit: usize,
}

impl fmt::Display for Intake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Days and challenges: {} new, {} known already, {} could not be read",
            self.new, self.known, self.unreadable
        )?;
        if self.from_removed > 0 {
            write!(f, ", {} from friends whom you removed", self.from_removed)?;
        }
        if self.over_the_limit > 0 {
            write!(f, ", {} refused since you have {MOST_FRIENDS} friends", self.over_the_limit)?;
        }
        f.write_str(".")
    }
}

/// Who has played each game that is known, and when it was started.
pub(super) fn known_games(view: &View) -> HashSet<(PlayerId, Timestamp)> {
    view.friend_games.iter().map(|game| (game.from, game.result.header.started)).collect()
}

fn is_own(started: Timestamp, view: &View) -> bool {
    view.history.binary_search_by_key(&started, |game| game.header.started).is_ok()
}

pub fn note_person(id: PlayerId, note: Note, store: &Store, now: Now) {
    store.change(Change::entry(&PersonNote { id, when: now.timestamp, note }));
}

/// Takes in what the player has pasted. A friend who was removed comes back if it is a message of theirs alone.
pub fn take_in_chat(chat: &Chat, store: &Store, now: Now) -> Intake {
    let returning = match &chat.results[..] {
        [Results { sender, .. }] if People::read(&store.refresh()).is_removed(sender.id) => Some(sender.id),
        _ => None,
    };
    if let Some(id) = returning {
        note_person(id, Note::Restored, store, now);
    }
    let mut intake = take_in(&chat.results, store);
    intake.unreadable += chat.unreadable;
    if returning.is_some() {
        intake.new += std::mem::take(&mut intake.known);
    }
    intake
}

pub(super) fn take_in(messages: &[Results], store: &Store) -> Intake {
    let view = store.refresh_with_friends();
    let people = People::read(&view);
    let mut known = known_games(&view);
    let is_new = |from: PlayerId, started: Option<Timestamp>| {
        started.is_none_or(|started| !known.contains(&(from, started)) && !is_own(started, &view))
    };
    // Replaying is most of the work, so it is shared among the cores.
    let checked: Vec<Result<Vec<FriendGame>, Invalid>> = for_each_number(messages.len() as u64, |index| {
        let Results { sender, games } = &messages[index as usize];
        let wanted = games.iter().filter(|game| is_new(sender.id, game.started()) && !people.is_removed(sender.id));
        wanted.map(|game| game.checked(sender.id)).collect()
    });

    let mut intake = Intake::default();
    let mut friends: HashSet<PlayerId> = people.friends().chain([people.you]).collect();
    let mut latest: BTreeMap<PlayerId, Sender> = BTreeMap::new();
    let mut kept = Vec::new();
    for (&Results { sender, ref games }, checked) in messages.iter().zip(checked) {
        let person = people.person(sender.id);
        let Ok(mut new_games) = checked else {
            intake.unreadable += 1;
            continue;
        };
        if people.is_removed(person) {
            intake.from_removed += 1;
        } else if games.iter().all(|game| game.started().is_some_and(|started| is_own(started, &view))) {
            intake.known += 1;
        } else if friends.len() > MOST_FRIENDS && !friends.contains(&person) {
            intake.over_the_limit += 1;
        } else {
            friends.insert(person);
            new_games.retain(|game| known.insert((game.from, game.result.header.started)));
            *(if new_games.is_empty() { &mut intake.known } else { &mut intake.new }) += 1;
            kept.append(&mut new_games);
            let newest = latest.entry(sender.id).or_insert(sender);
            if (sender.when, sender.name) > (newest.when, newest.name) {
                *newest = sender;
            }
        }
    }
    for Sender { id, name, when } in latest.into_values().filter(|sender| people.is_news(sender.id, sender.when)) {
        store.change(Change::entry(&PersonNote { id, when, note: Note::Called(name) }));
    }
    if !kept.is_empty() {
        store.change(Change::FriendGames(kept.into()));
    }
    intake
}

/// A friend's challenge, with what it means for this player.
pub struct OpenedChallenge {
    name: PlayerName,
    pub title: String,
    pub theirs: Summary,
    /// The two first attempts at this deal, the player's own last, as far as they exist and are not `theirs`.
    counting: Vec<(String, Summary)>,
    /// Who has won, if both have a first attempt.
    pub result: Option<Lead>,
    /// The record against this friend, in words.
    pub standing: Option<String>,
    /// It answers a challenge of the player's, so there is nothing left to play.
    pub is_answer: bool,
    is_later_try: bool,
    is_players_own: bool,
    pub race: Launch,
}

impl OpenedChallenge {
    /// Checks a challenge's moves, and keeps its games.
    pub fn open(challenge: Challenge, store: &Store, now: Now) -> Result<Self, Invalid> {
        let Sender { id, name, .. } = challenge.sender;
        let record = challenge.game.record()?;
        check_raceable(&record.header.setup)?;
        let theirs = challenge.game.checked(id)?.result;
        take_in_chat(&Chat { results: vec![challenge.results()], ..Chat::default() }, store, now);
        take_in(&challenge.beside, store);

        let view = store.view();
        let friends = Friends::read(&view);
        let is_players_own = id == friends.you.id || is_own(theirs.header.started, &view);
        let friend = friends.get(id).filter(|_| !is_players_own);
        let name = friend.map_or(name, |friend| friend.name);
        let their_first = friend.and_then(|friend| friend.first_attempts.get(theirs.setup())).map(|first| first.result);
        let own_first = friend.and(friends.you.first_attempts.get(theirs.setup())).map(|first| first.result);
        let is_later_try =
            friend.is_some() && their_first.is_none_or(|first| first.header.started != theirs.header.started);
        let earlier =
            their_first.filter(|_| is_later_try).map(|first| (format!("{name}'s first attempt"), first.clone()));
        Ok(Self {
            name,
            title: titles::game(&theirs.header),
            counting: earlier.into_iter().chain(own_first.map(|own| ("You".into(), own.clone()))).collect(),
            result: own_first.zip(their_first).map(|(own, theirs)| Lead::against_friend(own, theirs, name)),
            standing: friend.and_then(|friend| friend.record_in_words()),
            is_answer: !is_players_own && challenge.answers.is_some_and(|started| is_own(started, &view)),
            is_players_own,
            is_later_try,
            race: Launch::Race { ghost: Box::new(record), friend: (!is_players_own).then_some((id, name)) },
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

    /// A line for the friend's result, and one for each other game that decides who has won.
    pub fn results_in_words(&self) -> Vec<String> {
        let line = |who: &str, game: &Summary| {
            let assisted = if game.assisted { " (assisted)" } else { "" };
            format!("{who}: {}{assisted}", game.in_words_as_best(Precision::Millis))
        };
        let mut lines = vec![line(&self.name.to_string(), &self.theirs)];
        lines.extend(self.is_later_try.then(|| "That is a later try, and counts for nobody.".into()));
        lines.extend(self.counting.iter().map(|(who, game)| line(who, game)));
        lines
    }
}
