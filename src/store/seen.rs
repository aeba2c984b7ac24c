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
    pub had_hint: bool,
    pub is_finished: bool,
}

/// A replay or a review of a game that the player had not finished themselves.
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
                found.push(SeenDeal {
                    had_hint: record.has_hint(),
                    is_finished: record.has_end(),
                    header: record.header,
                });
            }
        }
        // Moves wait while this runs, so a long history is only searched, as long as its index is complete.
        let finished = history::search_index(folder, &names_of(deal), folder.records_in(HISTORY).count())
            .unwrap_or_else(|| history::read(folder, Access::Repair));
        for result in finished.into_iter().filter(|result| is_same_deal(result.setup(), deal)) {
            found.push(SeenDeal { had_hint: result.hinted, is_finished: true, header: result.header });
        }
        for Watched { setup, when } in self.entries_so_far() {
            if is_same_deal(&setup, deal) {
                // To watch a solution is to be shown the way.
                found.push(SeenDeal { header: Header::new(setup, when), had_hint: true, is_finished: false });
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
