//! The player's record against each friend.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;

use jiff::Timestamp;

use crate::engine::PlayerName;
use crate::store::{FriendResult, Meeting, Summary, View};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FriendTally {
    won: u32,
    lost: u32,
    drawn: u32,
}

impl fmt::Display for FriendTally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} won, {} lost", self.won, self.lost)?;
        if self.drawn > 0 { write!(f, ", {} drawn", self.drawn) } else { Ok(()) }
    }
}

/// Each of the player's games counts once against a friend, and so does each of that friend's challenges.
#[derive(Default)]
pub struct Friends {
    pub tallies: BTreeMap<PlayerName, FriendTally>,
    /// The first result that counts for each game, by when that was started.
    results: HashMap<Timestamp, (PlayerName, FriendResult)>,
}

impl Friends {
    pub fn read(view: &View) -> Self {
        let history = &view.history;
        let meetings: Vec<Meeting> = view.entries();
        let as_meeting = |game: &Summary| {
            let result = if game.won { FriendResult::Won } else { FriendResult::Lost };
            Some(Meeting { started: game.header.started, friend: game.setup().friend()?, challenge: None, result })
        };
        let finished: HashSet<Timestamp> = history.iter().map(|game| game.header.started).collect();
        let races = meetings.into_iter().filter(|meeting| finished.contains(&meeting.started));

        let mut friends = Self::default();
        let mut own_games = HashSet::new();
        let mut challenges = HashSet::new();
        for Meeting { started, friend, challenge, result } in history.iter().filter_map(as_meeting).chain(races) {
            // Both are used up, even if the other keeps this meeting from counting.
            let is_new_game = own_games.insert((friend, started));
            let is_new_challenge = challenge.is_none_or(|challenge| challenges.insert(challenge));
            if is_new_game && is_new_challenge {
                friends.add(started, friend, result);
            }
        }
        friends
    }

    fn add(&mut self, started: Timestamp, friend: PlayerName, result: FriendResult) {
        self.results.entry(started).or_insert((friend, result));
        let tally = self.tallies.entry(friend).or_default();
        match result {
            FriendResult::Won => tally.won += 1,
            FriendResult::Lost => tally.lost += 1,
            FriendResult::Drawn => tally.drawn += 1,
        }
    }

    pub fn friend_in(&self, game: &Summary) -> Option<PlayerName> {
        self.results.get(&game.header.started).map(|&(friend, _)| friend).or(game.header.friend())
    }

    /// How a game ended against a friend, if it counts for that.
    pub fn result_of(&self, game: &Summary) -> Option<FriendResult> {
        self.results.get(&game.header.started).map(|&(_, result)| result)
    }

    /// Such as `Against Ann: 2 won, 1 lost`, once a game counts.
    pub fn record_in_words(&self, friend: PlayerName) -> Option<String> {
        self.tallies.get(&friend).map(|tally| format!("Against {friend}: {tally}"))
    }
}
