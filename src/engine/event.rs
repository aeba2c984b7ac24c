//! What a move did, step by step. Animation and line mode both read these.

use super::{Board, Pos, Tile};

pub type Points = u64;

/// A tile's move between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub from: Pos,
    pub to: Pos,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Landed {
        tile: Tile,
        at: Pos,
    },
    Swapped(Pos, Pos),
    /// Tiles slid towards the gap, the nearest first.
    Slid(Vec<Shift>),
    /// These cells turned to asterisks in step `step` of a cascade.
    Marked {
        cells: Vec<Pos>,
        points: Points,
        step: u32,
    },
    /// The asterisks went, and left these behind: special tiles, or what was only damaged.
    Cleared {
        cells: Vec<Pos>,
        forged: Vec<(Pos, Tile)>,
    },
    /// Tiles fell, the lowest of each column first.
    Fell(Vec<Shift>),
    Refilled(Vec<(Pos, Tile)>),
    /// Tiles turned into others where they stood.
    Turned(Vec<(Pos, Tile)>),
    /// This row pushed the others up from below.
    Rose(Vec<Tile>),
    /// The board was replaced for free.
    Redealt {
        board: Board,
        why: &'static str,
    },
    /// The board was replaced at once by another, which can be of another size.
    Replaced(Board),
    /// A level is passed, and its `spare` moves turn into `points`. All later events of the move are the finale's.
    Finale {
        spare: u32,
        points: Points,
    },
    /// News, with the points that it brings.
    Announced {
        news: String,
        points: Points,
    },
}

impl Event {
    /// Turns the board before this event into the board after it.
    pub fn apply(&self, board: &mut Board) {
        match self {
            Self::Landed { tile, at } => board[*at] = Some(*tile),
            Self::Swapped(a, b) => board.swap(*a, *b),
            Self::Slid(shifts) | Self::Fell(shifts) => {
                for shift in shifts {
                    board.swap(shift.from, shift.to);
                }
            }
            Self::Cleared { cells, forged } => {
                for &pos in cells {
                    board.clear(pos);
                }
                for &(pos, tile) in forged {
                    board[pos] = Some(tile);
                }
            }
            Self::Refilled(tiles) | Self::Turned(tiles) => {
                for &(pos, tile) in tiles {
                    board[pos] = Some(tile);
                }
            }
            Self::Rose(row) => {
                board.lift();
                let bottom = board.size().rows - 1;
                for (col, &tile) in (0..).zip(row) {
                    board[Pos::new(bottom, col)] = Some(tile);
                }
            }
            Self::Redealt { board: dealt, .. } | Self::Replaced(dealt) => board.clone_from(dealt),
            Self::Marked { .. } | Self::Finale { .. } | Self::Announced { .. } => {}
        }
    }

    pub fn points(&self) -> Points {
        match self {
            Self::Marked { points, .. } | Self::Finale { points, .. } | Self::Announced { points, .. } => *points,
            _ => 0,
        }
    }
}

/// Collects events. Searches and loading ignore them, and then never pay to build them.
#[derive(Debug)]
pub struct Events(Option<Vec<Event>>);

impl Events {
    pub fn kept() -> Self {
        Self(Some(Vec::new()))
    }

    #[inline]
    pub fn ignored() -> Self {
        Self(None)
    }

    #[inline]
    pub fn are_kept(&self) -> bool {
        self.0.is_some()
    }

    #[inline]
    pub fn emit(&mut self, event: impl FnOnce() -> Event) {
        if let Some(events) = &mut self.0 {
            events.push(event());
        }
    }

    pub fn into_vec(self) -> Vec<Event> {
        self.0.unwrap_or_default()
    }
}
