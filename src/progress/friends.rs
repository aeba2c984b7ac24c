//! The results between the player and each friend, worked out from the games that both have played.
//!
//! Nothing here depends on the order in which games arrived, or on how often, so two friends who have the same games
//! come to mirror images.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::Timestamp;
use jiff::civil::Date;

use super::{People, Tally, Tries, table};
use crate::engine::text::quoted;
use crate::engine::{Invalid, PlayerId, PlayerName, Setup, invalid};
use crate::games::record::Forfeit;
use crate::store::{FriendGame, FriendResult, Meeting, Summary, View};

/// A finished game: one from the player's history, or one that was `sent`.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub result: &'a Summary,
    pub sent: Option<&'a FriendGame>,
    /// The result of a daily puzzle, of which this is the last try that counts.
    pub tries: Option<Tries>,
}

impl Attempt<'_> {
    /// Orders two results of one daily, with `Greater` for the better.
    pub(super) fn rank(&self, other: &Self) -> Ordering {
        match (self.tries, other.tries) {
            (Some(own), Some(theirs)) => own.merit().cmp(&theirs.merit()),
            _ => table::rank(self.result, other.result),
        }
    }

    /// Of two games on a deal, the one with the lower key counts. The last field parts two that began together.
    pub(super) fn precedence(&self) -> impl Ord + use<> {
        let header = &self.result.header;
        (header.daily.is_none(), header.started, self.result.figure())
    }
}

/// One result against a friend.
#[derive(Clone, Copy)]
pub struct Encounter<'a> {
    pub own: &'a Summary,
    /// Absent in a match, and where the friend's game never arrived.
    pub theirs: Option<Attempt<'a>>,
    pub result: FriendResult,
}

pub struct Person<'a> {
    pub id: PlayerId,
    pub name: PlayerName,
    /// The name, with part of the identity if another has the same.
    pub label: String,
    /// The one game on each deal that counts.
    pub first_attempts: HashMap<&'a Setup, Attempt<'a>>,
    /// Their daily puzzles whose result is in.
    pub puzzles: BTreeMap<Date, Attempt<'a>>,
    /// Their tries at daily puzzles, until those have been counted.
    tries: Vec<Attempt<'a>>,
    pub encounters: Vec<Encounter<'a>>,
}

impl<'a> Person<'a> {
    fn new(id: PlayerId, name: PlayerName) -> Self {
        Self {
            id,
            name,
            label: name.to_string(),
            first_attempts: HashMap::new(),
            puzzles: BTreeMap::new(),
            tries: Vec::new(),
            encounters: Vec::new(),
        }
    }

    fn add_game(&mut self, game: Attempt<'a>) {
        if game.result.header.is_daily_puzzle() {
            self.tries.push(game);
        } else if !game.result.header.retry && !game.result.setup().is_match() {
            let first = self.first_attempts.entry(game.result.setup()).or_insert(game);
            if game.precedence() < first.precedence() {
                *first = game;
            }
        }
    }

    fn count_tries(&mut self) {
        for (date, (tries, games)) in Tries::settled(std::mem::take(&mut self.tries), |game| game.result) {
            self.puzzles.extend(games.last().map(|&last| (date, Attempt { tries: Some(tries), ..last })));
        }
    }

    /// The player's record against this friend.
    pub fn tally(&self) -> Tally {
        let count = |result| self.encounters.iter().filter(|encounter| encounter.result == result).count();
        Tally { won: count(FriendResult::Won), lost: count(FriendResult::Lost), drawn: count(FriendResult::Drawn) }
    }

    /// Such as `Against Ann: 2 won, 1 lost`, once a game counts.
    pub fn record_in_words(&self) -> Option<String> {
        (!self.encounters.is_empty()).then(|| format!("Against {}: {}", self.label, self.tally()))
    }
}

pub struct Friends<'a> {
    pub you: Person<'a>,
    pub all: BTreeMap<PlayerId, Person<'a>>,
    people: People,
}

impl<'a> Friends<'a> {
    /// The view has to come from [`Store::refresh_with_friends`](crate::store::Store::refresh_with_friends).
    pub fn read(view: &'a View) -> Self {
        let people = People::read(view);
        let all = people.friends().map(|id| (id, Person::new(id, people.name(id).unwrap_or_default()))).collect();
        let you = Person { label: "You".into(), ..Person::new(people.you, PlayerName::default()) };
        let mut friends = Self { you, all, people };
        for game in view.friend_games.iter() {
            if let Some(person) = friends.meet(game.from, PlayerName::default()) {
                person.add_game(Attempt { result: &game.result, sent: Some(game), tries: None });
            }
        }
        // Alone, only the dailies matter, and a long history is passed over quickly.
        let matters = |game: &&Summary| game.header.daily.is_some() || game.header.friend.is_some();
        for result in view.history.iter().filter(|game| !view.friend_games.is_empty() || matters(game)) {
            friends.you.add_game(Attempt { result, sent: None, tries: None });
        }
        friends.add_stored_results(view);
        friends.add_results_on_deals();
        friends.add_results_of_puzzles();
        friends.add_live_results(view);
        friends.tell_namesakes_apart();
        friends
    }

    /// Returns the person with this identity, who is new if need be, unless they have been removed.
    fn meet(&mut self, id: PlayerId, name: PlayerName) -> Option<&mut Person<'a>> {
        let id = self.people.person(id);
        if id == self.you.id {
            return Some(&mut self.you);
        }
        if self.people.is_removed(id) {
            return None;
        }
        let person = self.all.entry(id).or_insert_with(|| Person::new(id, name));
        if self.people.name(id).is_none() && person.name.is_empty() {
            person.name = name;
            person.label = name.to_string();
        }
        Some(person)
    }

    /// Release 1.1 stored its verdicts and not the games. Each of the player's games counted once against a friend, and
    /// so did each challenge.
    fn add_stored_results(&mut self, view: &'a View) {
        let mut own_games = HashSet::new();
        let mut challenges = HashSet::new();
        for Meeting { started, friend, challenge, result } in view.entries() {
            let Ok(index) = view.history.binary_search_by_key(&started, |game| game.header.started) else { continue };
            // Both are used up, even if the other keeps this meeting from counting.
            let is_new_game = own_games.insert((friend, started));
            let is_new_challenge = challenge.is_none_or(|challenge| challenges.insert(challenge));
            if let Some(person) =
                self.meet(PlayerId::of_name(friend), friend).filter(|_| is_new_game && is_new_challenge)
            {
                person.encounters.push(Encounter { own: &view.history[index], theirs: None, result });
            }
        }
    }

    /// Each deal on which both have a first attempt gives one result, unless it has a stored one.
    fn add_results_on_deals(&mut self) {
        for friend in self.all.values_mut() {
            let stored: HashSet<&Setup> = friend.encounters.iter().map(|encounter| encounter.own.setup()).collect();
            for (deal, &theirs) in &friend.first_attempts {
                if let Some(own) = self.you.first_attempts.get(deal).filter(|_| !stored.contains(deal)) {
                    let result = own.result.against_friend(theirs.result).0.into();
                    friend.encounters.push(Encounter { own: own.result, theirs: Some(theirs), result });
                }
            }
        }
    }

    fn add_results_of_puzzles(&mut self) {
        self.you.count_tries();
        for friend in self.all.values_mut() {
            friend.count_tries();
            for (date, &theirs) in &friend.puzzles {
                if let Some(own) = self.you.puzzles.get(date) {
                    let result = own.rank(&theirs).into();
                    friend.encounters.push(Encounter { own: own.result, theirs: Some(theirs), result });
                }
            }
        }
    }

    /// A match is its own result. So is a race that one side gave up, for as long as the other's game is unknown.
    fn add_live_results(&mut self, view: &'a View) {
        for own in view.history.iter() {
            let Some((id, name)) = own.header.friend_with_id() else { continue };
            let deal = own.setup();
            let is_first = self.you.first_attempts.get(deal).is_some_and(|first| std::ptr::eq(first.result, own));
            let has_won = match own.header.forfeit {
                _ if deal.is_match() => own.won,
                Some(forfeit) if is_first => forfeit == Forfeit::Friend,
                _ => continue,
            };
            if let Some(friend) = self.meet(id, name).filter(|friend| !friend.first_attempts.contains_key(deal)) {
                let result = if has_won { Ordering::Greater } else { Ordering::Less };
                friend.encounters.push(Encounter { own, theirs: None, result: result.into() });
            }
        }
    }

    fn tell_namesakes_apart(&mut self) {
        let mut labels: Vec<String> = self.all.values().map(|friend| friend.label.to_lowercase()).collect();
        labels.push(self.you.label.to_lowercase());
        for friend in self.all.values_mut() {
            let label = friend.label.to_lowercase();
            if labels.iter().filter(|other| **other == label).count() > 1 {
                friend.label += &format!(" {}", friend.id.short());
            }
        }
    }

    /// The friend who has this identity, among others perhaps.
    pub fn get(&self, id: PlayerId) -> Option<&Person<'a>> {
        self.all.get(&self.people.person(id))
    }

    /// Finds a friend by their name, their label or their identity.
    pub fn find(&self, text: &str) -> Result<&Person<'a>, Invalid> {
        let wanted = text.trim().to_lowercase();
        let is_meant = |friend: &&Person| {
            let spellings = [friend.name.to_string(), friend.label.clone(), friend.id.to_string(), friend.id.short()];
            spellings.iter().any(|spelling| spelling.to_lowercase() == wanted)
        };
        match self.all.values().filter(is_meant).collect::<Vec<_>>()[..] {
            [friend] => Ok(friend),
            [] => Err(invalid!("no friend is called {}: 'tilefall friends' lists them", quoted(text))),
            [first, ..] => {
                Err(invalid!("several friends are called {}: say which, as in {}", quoted(text), quoted(&first.label)))
            }
        }
    }

    /// The result of each of the player's games that has one, by when the game was started. Where it counts against
    /// several friends, the one whom it was played against comes first.
    pub fn results_by_game(&self) -> HashMap<Timestamp, (PlayerName, FriendResult)> {
        let mut results = HashMap::new();
        for friend in self.all.values() {
            for Encounter { own, result, .. } in &friend.encounters {
                let was_played_against =
                    own.header.friend_with_id().is_some_and(|(id, _)| self.people.person(id) == friend.id);
                if was_played_against || !results.contains_key(&own.header.started) {
                    results.insert(own.header.started, (friend.name, *result));
                }
            }
        }
        results
    }
}
