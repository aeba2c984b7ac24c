//! Every time that the player has met a deal: in a game of their own, or by watching another's.

use jiff::Timestamp;

use super::{Journal, Save, View, Watched};
use crate::engine::Setup;
use crate::games::is_same_deal;
use crate::games::record::Header;

/// One meeting with a deal.
pub struct SeenDeal {
    pub header: Header,
    /// When the player was shown the way, if this meeting was a hint on a puzzle or the watching of a record.
    pub shown_at: Option<Timestamp>,
    pub is_finished: bool,
}

impl View {
    /// Finds every saved, shelved, finished or watched game on a deal, but for the player's `own` game in play.
    pub fn times_seen(&self, deal: &Setup, own: Option<&Journal>) -> Vec<SeenDeal> {
        let mut found = Vec::new();
        for save in self.saves.iter().chain(&self.shelved) {
            if is_same_deal(&save.header.setup, deal) && !own.is_some_and(|own| self.is_copy_of(save, own)) {
                found.push(SeenDeal { header: save.header.clone(), shown_at: None, is_finished: save.is_finished });
            }
        }
        // To deal every finished game again would take long, so only those that name this seed or a board are tried.
        let could_be_alike = |setup: &Setup| setup.seed == deal.seed || setup.board.is_some();
        for result in
            self.history.iter().filter(|game| could_be_alike(game.setup()) && is_same_deal(game.setup(), deal))
        {
            found.push(SeenDeal { header: result.header.clone(), shown_at: None, is_finished: true });
        }
        for Watched { setup, when } in self.entries() {
            if is_same_deal(&setup, deal) {
                found.push(SeenDeal { header: Header::new(setup, when), shown_at: Some(when), is_finished: false });
            }
        }
        found
    }

    /// Whether a save is this very game, or an earlier copy of it, which has shown the player nothing more.
    fn is_copy_of(&self, save: &Save, own: &Journal) -> bool {
        save.name() == own.name() || self.read_record(&save.path).is_ok_and(|copy| own.starts_with(&copy.text))
    }
}
