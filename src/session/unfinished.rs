//! A preview of an unfinished game, for the menus.

use crate::engine::{Board, Rules};
use crate::games::record::{Header, Playthrough};
use crate::games::{Clock, variant_of};
use crate::store::{Save, View};

/// The size in bytes of the longest record that is played through for a preview.
const QUICK_TO_LOAD: u64 = 16 * 1024;

#[derive(Clone)]
pub struct Unfinished {
    pub header: Header,
    /// Absent if the game is too long to load just for a preview.
    pub position: Option<PreviewedPosition>,
}

#[derive(Clone)]
pub struct PreviewedPosition {
    pub board: Board,
    pub turns: u32,
}

impl Unfinished {
    /// Previews a save, unless it turns out to be damaged.
    pub fn of_save(save: &Save, view: &View) -> Option<Self> {
        if save.bytes > QUICK_TO_LOAD {
            return Some(Self { header: save.header.clone(), position: None });
        }
        Some(Self::of(&view.read_preview(save)?))
    }

    pub fn of(played: &Playthrough) -> Self {
        let state = played.round.state();
        let position = PreviewedPosition { board: state.board().clone(), turns: state.turns() };
        Self { header: played.header.clone(), position: Some(position) }
    }

    /// Whether the tiles must be hidden, because the player could study them while the clock is stopped.
    pub fn is_face_down(&self) -> bool {
        variant_of(&self.header.setup).clock == Clock::Raced && self.turns() != Some(0)
    }

    pub fn board(&self) -> Option<&Board> {
        self.position.as_ref().map(|position| &position.board)
    }

    pub fn turns(&self) -> Option<u32> {
        self.position.as_ref().map(|position| position.turns)
    }
}
