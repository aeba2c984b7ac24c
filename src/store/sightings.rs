//! The other games in which the player has met a deal.

use super::folder::{Access, DataFolder, HISTORY, SAVES, SHELVED, read_record};
use super::journal::Journal;
use super::{history, index, saves};
use crate::games::record::Header;

pub struct SeenDeal {
    pub header: Header,
    pub had_hint: bool,
    pub is_finished: bool,
}

/// What a player knew of a deal from other games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seen {
    pub has_seen_deal: bool,
    pub has_had_hint: bool,
    /// Another attempt at this daily game has the result that counts.
    pub is_practice: bool,
}

pub fn find(folder: &DataFolder, own: &Journal) -> Vec<SeenDeal> {
    let deal = &own.record().header.setup;
    let mut sightings = Vec::new();
    for (path, bytes) in [SAVES, SHELVED].into_iter().flat_map(|subfolder| folder.newest_first(subfolder)) {
        if Some(&*path) != own.path()
            && matches!(saves::peek(&path, bytes), Ok(Ok(save)) if save.header.setup.is_same_deal(deal))
            && let Ok(record) = read_record(&path)
            // An earlier copy of this very game has shown the player nothing more.
            && !own.record().text.starts_with(&record.text)
        {
            sightings.push(SeenDeal {
                had_hint: record.has_hint(),
                is_finished: record.has_end(),
                header: record.header,
            });
        }
    }
    // Moves wait while this runs, so a long history is only searched, as long as its index is complete.
    let finished = index::search(folder, deal.seed, folder.records_in(HISTORY).count())
        .unwrap_or_else(|| history::read(folder, Access::Repair));
    for result in finished.into_iter().filter(|result| result.setup().is_same_deal(deal)) {
        sightings.push(SeenDeal { had_hint: result.hinted, is_finished: true, header: result.header });
    }
    sightings
}
