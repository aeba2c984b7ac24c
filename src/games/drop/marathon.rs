//! Marathon: rows rise on a countdown that shortens, and chains score steeply.
//!
//! Seeds and records depend on every number here. Other numbers would be another mode.

use crate::engine::{Board, Points, Pos, Rng, Tile, cascade};

pub(super) const PREVIEW: usize = 3;
pub const CLEAR_BONUS: Points = 500;
const RISES_PER_LEVEL: u32 = 3;
const FIRST_COUNTDOWN: u32 = 14;

/// Returns a line's worth in a step of a cascade: 10, 40, 90 and so on.
pub(super) fn multiplier(step: u32) -> Points {
    10 * Points::from(step).pow(2)
}

/// The level, and the drops left until the next row rises. Both follow from the number of drops alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub level: u32,
    pub countdown: u32,
}

impl Pace {
    pub fn after(mut drops: u32) -> Self {
        let mut level = 1;
        while drops >= RISES_PER_LEVEL * Self::period_at(level) {
            drops -= RISES_PER_LEVEL * Self::period_at(level);
            level += 1;
        }
        let period = Self::period_at(level);
        Self { level, countdown: period - drops % period }
    }

    fn period_at(level: u32) -> u32 {
        (FIRST_COUNTDOWN + 1).saturating_sub(level).max(1)
    }

    /// Returns the drops from one rise to the next.
    pub fn period(self) -> u32 {
        Self::period_at(self.level)
    }

    /// Returns the types that the level adds: one more on every second level.
    pub fn added_types(self) -> u8 {
        (self.level / 2).min(26) as u8
    }
}

/// Pushes a row in from below, and returns it. The row makes no line, unless there are too few types to avoid one.
pub(super) fn push_row(board: &mut Board, types: u8, rng: &mut Rng) -> Vec<Tile> {
    let size = board.size();
    board.lift();
    let mut row = Vec::new();
    for pos in (0..size.cols).map(|col| Pos::new(size.rows - 1, col)) {
        let quiet = cascade::quiet_tiles(board, pos, types);
        let tile = rng.pick(&quiet).unwrap_or_else(|| rng.tile(types));
        board[pos] = Some(tile);
        row.push(tile);
    }
    row
}
