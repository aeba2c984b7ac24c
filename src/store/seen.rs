//! Every time that the player has met a deal: in a game of their own, or by watching another's.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::folder::{Access, HISTORY, SAVES, SHELVED, read_record};
use super::journal::Journal;
use super::ledger::LedgerEntry;
use super::{Store, history, saves};
use crate::engine::Setup;
use crate::games::record::Header;
use crate::games::{info, is_same_deal, opening_board};

/// One meeting with a deal.
pub struct SeenDeal {
    pub header: Header,
    /// When the player was shown the way, if this meeting was a hint on a puzzle or the watching of a record.
    pub shown_at: Option<Timestamp>,
    pub is_finished: bool,
}

/// A replay or a review of a game that the player had not finished themselves, or a hint on a puzzle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Watched {
    pub setup: Setup,
    pub when: Timestamp,
}

impl LedgerEntry for Watched {
    const FILE: &'static str = "watched-v1.jsonl";
}

impl Store {
    /// Finds every saved, shelved, finished or watched game on a deal, but for the player's `own` game in play.
    /// It reads files and waits for no writing, so call it within [`Store::write`].
    pub fn times_seen(&self, deal: &Setup, own: Option<&Journal>) -> Vec<SeenDeal> {
        let folder = self.folder();
        let mut found = Vec::new();
        for (path, bytes) in [SAVES, SHELVED].into_iter().flat_map(|subfolder| folder.newest_first(subfolder)) {
            if own.is_none_or(|own| Some(&*path) != own.path())
                && matches!(saves::peek(&path, bytes), Ok(Ok(save)) if is_same_deal(&save.header.setup, deal))
                && let Ok(record) = read_record(&path)
                // An earlier copy of this very game has shown the player nothing more.
                && own.is_none_or(|own| !own.record().text.starts_with(&record.text))
            {
                found.push(SeenDeal { shown_at: None, is_finished: record.has_end(), header: record.header });
            }
        }
        // Moves wait while this runs, so a long history is only searched, as long as its index is complete.
        let finished = history::search_index(folder, &names_of(deal), folder.records_in(HISTORY).count())
            .unwrap_or_else(|| history::read(folder, Access::Repair));
        for result in finished.into_iter().filter(|result| is_same_deal(result.setup(), deal)) {
            found.push(SeenDeal { shown_at: None, is_finished: true, header: result.header });
        }
        for Watched { setup, when } in self.entries_so_far() {
            if is_same_deal(&setup, deal) {
                found.push(SeenDeal { header: Header::new(setup, when), shown_at: Some(when), is_finished: false });
            }
        }
        found
    }
}

/// The JSON strings by which a record can name a deal: its seed, and its board as a player would paste it.
fn names_of(deal: &Setup) -> Vec<String> {
    let board = opening_board(deal).map(|board| info(deal.game).alphabet.write_board(&board));
    std::iter::once(deal.seed.0.to_string()).chain(board).map(|name| format!("\"{name}\"")).collect()
}
