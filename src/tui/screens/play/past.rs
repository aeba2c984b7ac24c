//! What the history says about the game in play.

use std::time::Duration;

use crate::games::record::Header;
use crate::games::split_times;
use crate::jobs::Task;
use crate::progress::{Average, Bests, Dailies, Friends, Ladder, Person, PuzzleStakes, ScoreGroup, Table, Tally};
use crate::session::{BRIEF_WAIT, Field};
use crate::tui::context::Context;

const RECENT_SOLVES: usize = 12;

/// All of this is worked out once, since a frame must not cost more with a long history.
pub struct Past {
    /// The other games on this board.
    pub score_group: ScoreGroup,
    pub bests: Bests,
    pub dailies: Dailies,
    pub ladder: Ladder,
    /// The averages include this game, once it is finished.
    pub averages: [Average; 4],
    /// The times of the last solves, the newest first and this one included. A failed one has none.
    pub recent_times: Vec<Option<Duration>>,
    /// The clock at each split of the fastest game.
    pub best_splits: Vec<Duration>,
    /// The record against this game's friend.
    pub standing: Option<Tally>,
    /// The friends who have played this daily.
    pub field: Field,
    /// The player's place in this daily and in its week, once it is finished.
    pub place: Option<[String; 2]>,
    stakes: Option<PuzzleStakes>,
}

impl Past {
    /// Reads the history in the background.
    pub fn look_up(header: &Header, context: &Context) -> Task<Self> {
        let header = header.clone();
        let now = context.now;
        let name = context.settings().name;
        let services = context.services.clone();
        context.fetch(move |view| {
            if header.daily.is_some() {
                services.look_at_folders(name, BRIEF_WAIT, now);
            }
            let has_company = header.daily.is_some() || header.friend.is_some();
            let view_with_friends = has_company.then(|| services.store.refresh_with_friends());
            let friends = view_with_friends.as_deref().map(Friends::read);
            let friend = header.friend_with_id().and_then(|(id, _)| friends.as_ref()?.get(id));
            let standing = friend.filter(|friend| !friend.encounters.is_empty()).map(Person::tally);
            let field = friends.as_ref().map_or_else(Field::default, |friends| Field::of(&header, friends));
            let place = friends.and_then(|friends| Table::place_in_words(&header, &friends, now));
            let mut score_group = ScoreGroup::of(&view.history, &header.setup);
            let averages = score_group.averages();
            let recent_times = score_group.recent_times(RECENT_SOLVES);
            score_group.games.retain(|game| game.header.started != header.started);
            let fastest = score_group.fastest().and_then(|game| view.read_played(game));
            let best_splits = fastest.map_or(Vec::new(), |played| split_times(&played.round));
            let stakes = PuzzleStakes::of(&view.history, &header);
            Self {
                bests: score_group.bests(),
                score_group,
                dailies: Dailies::of(&view.history, now),
                ladder: Ladder::of(&view.history),
                averages,
                recent_times,
                best_splits,
                standing,
                field,
                place,
                stakes,
            }
        })
    }

    /// The stakes of a try at a puzzle. Just after a retry, those that have been read are still of the try before.
    pub fn stakes_of(&self, header: &Header) -> Option<&PuzzleStakes> {
        self.stakes.as_ref().filter(|stakes| stakes.started == header.started)
    }
}
