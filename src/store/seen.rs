//! The other games in which the player has met a deal.

use super::folder::{Access, DataFolder, HISTORY, SAVES, SHELVED, read_record};
use super::journal::Journal;
use super::{history, index, saves};
use crate::games::record::Header;

/// A game in which the player has met a deal.
pub struct SeenDeal {
    pub header: Header,
    pub had_hint: bool,
    pub is_finished: bool,
}

/// Finds every other game, saved, shelved or finished, on the deal of `own`.
pub fn games_on_same_deal(folder: &DataFolder, own: &Journal) -> Vec<SeenDeal> {
    let deal = &own.record().header.setup;
    let mut found = Vec::new();
    for (path, bytes) in [SAVES, SHELVED].into_iter().flat_map(|subfolder| folder.newest_first(subfolder)) {
        if Some(&*path) != own.path()
            && matches!(saves::peek(&path, bytes), Ok(Ok(save)) if save.header.setup.is_same_deal(deal))
            && let Ok(record) = read_record(&path)
            // An earlier copy of this very game has shown the player nothing more.
            && !own.record().text.starts_with(&record.text)
        {
            found.push(SeenDeal { had_hint: record.has_hint(), is_finished: record.has_end(), header: record.header });
        }
    }
    // Moves wait while this runs, so a long history is only searched, as long as its index is complete.
    let finished = index::search(folder, deal.seed, folder.records_in(HISTORY).count())
        .unwrap_or_else(|| history::read(folder, Access::Repair));
    for result in finished.into_iter().filter(|result| result.setup().is_same_deal(deal)) {
        found.push(SeenDeal { had_hint: result.hinted, is_finished: true, header: result.header });
    }
    found
}
