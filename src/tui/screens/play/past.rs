//! What the history says about the game in play.

use crate::engine::record::Header;
use crate::progress::{Bests, Contest, Overview};
use crate::tui::context::Context;
use crate::tui::task::Task;

pub struct Past {
    /// The other games on this board.
    pub contest: Contest,
    /// Worked out once: a frame must not cost more with a long history.
    pub bests: Bests,
    pub overview: Overview,
}

pub fn look_up(header: &Header, context: &Context) -> Task<Past> {
    let header = header.clone();
    context.fetch(move |store| {
        let history = store.tidy();
        let overview = Overview::of(&history);
        let mut contest = Contest::of(history, &header.setup);
        contest.games.retain(|game| game.header.started != header.started);
        Past { bests: contest.bests(), contest, overview }
    })
}
