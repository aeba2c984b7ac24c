//! Who is who among friends. An identity is a person, unless the player has merged it with another.

use std::collections::HashMap;

use jiff::Timestamp;

use crate::engine::{PlayerId, PlayerName};
use crate::store::{Note, PersonNote, View};

pub struct People {
    pub you: PlayerId,
    merged_into: HashMap<PlayerId, PlayerId>,
    /// What is known of each person, by the identity that stands for them.
    facts: HashMap<PlayerId, Facts>,
}

#[derive(Default)]
struct Facts {
    /// The latest name that they have given themselves.
    own_name: Option<(Timestamp, PlayerName)>,
    given_name: PlayerName,
    is_removed: bool,
}

impl People {
    pub fn read(view: &View) -> Self {
        let you = view.identity.map_or(PlayerId::UNKNOWN, |identity| identity.id);
        let mut people = Self { you, merged_into: HashMap::new(), facts: HashMap::new() };
        for PersonNote { id, when, note } in view.entries() {
            let facts = people.facts.entry(people.person(id)).or_default();
            match note {
                Note::Called(name) => facts.own_name = facts.own_name.max(Some((when, name))),
                Note::Renamed(name) => facts.given_name = name,
                Note::Removed => facts.is_removed = true,
                Note::Restored => facts.is_removed = false,
                Note::SameAs(other) => people.merge(id, other),
            }
        }
        people
    }

    fn merge(&mut self, id: PlayerId, other: PlayerId) {
        let mut pair = [self.person(id), self.person(other)];
        if pair[0] == self.you {
            pair.reverse();
        }
        let [merged, kept] = pair;
        if merged != kept {
            self.merged_into.insert(merged, kept);
            let merged = self.facts.remove(&merged).unwrap_or_default();
            let kept = self.facts.entry(kept).or_default();
            kept.own_name = kept.own_name.or(merged.own_name);
        }
    }

    /// The identity that stands for the person who has `id`.
    pub fn person(&self, mut id: PlayerId) -> PlayerId {
        while let Some(&kept) = self.merged_into.get(&id) {
            id = kept;
        }
        id
    }

    /// The name to show, unless the person is known only from old results.
    pub fn name(&self, id: PlayerId) -> Option<PlayerName> {
        let facts = self.facts.get(&self.person(id))?;
        if facts.given_name.is_empty() { facts.own_name.map(|(_, name)| name) } else { Some(facts.given_name) }
    }

    /// Whether a message sent `when` would tell more of a person's name than is known.
    pub fn is_news(&self, id: PlayerId, when: Timestamp) -> bool {
        self.facts.get(&self.person(id)).and_then(|facts| facts.own_name).is_none_or(|(known, _)| known < when)
    }

    pub fn is_removed(&self, id: PlayerId) -> bool {
        self.facts.get(&self.person(id)).is_some_and(|facts| facts.is_removed)
    }

    /// Everyone but the player who has been heard of, and not removed.
    pub fn friends(&self) -> impl Iterator<Item = PlayerId> {
        self.facts.keys().copied().filter(|&id| id != self.you && !self.is_removed(id))
    }
}
