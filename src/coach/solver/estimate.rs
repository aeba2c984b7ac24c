//! A small network that estimates the moves to the goal on a board of up to 5×5.
//!
//! Each tile on each cell adds a row of weights to the hidden units, so a move changes them by two rows.

use std::sync::LazyLock;

use super::frame::{Frame, TileMove};

pub const UNITS: usize = 64;
pub const ROWS: usize = Frame::CELLS * (Frame::CELLS - 1);
/// One move, in the units of the weights.
pub const MOVE: i32 = 64;

/// The sums of the hidden units.
pub type Units = [i16; UNITS];

pub struct Estimator {
    pub rows: Vec<Units>,
}

pub static BUILT_IN: LazyLock<Estimator> = LazyLock::new(|| {
    let (weights, _) = include_bytes!("../../../assets/weights/slide.bin").as_chunks::<2>();
    let (rows, _) = weights.as_chunks::<UNITS>();
    Estimator { rows: rows.iter().map(|row| row.map(i16::from_le_bytes)).collect() }
});

/// Returns the index of the weights for `tile` on `cell`.
#[inline]
pub fn row_of(tile: u8, cell: u8) -> usize {
    usize::from(tile) * Frame::CELLS + usize::from(cell)
}

/// Returns the estimate, in units of [`MOVE`]. The first half of the units add to it, and the second half subtract.
#[inline]
pub fn distance(units: &Units) -> i32 {
    let mut distance = 0;
    for unit in 0..UNITS / 2 {
        distance += i32::from(units[unit].max(0) - units[UNITS / 2 + unit].max(0));
    }
    distance
}

impl Estimator {
    pub fn units(&self, frame: Frame) -> Units {
        let mut units = [0_i16; UNITS];
        for (tile, cell) in frame.tiles() {
            for (unit, &weight) in units.iter_mut().zip(&self.rows[row_of(tile, cell)]) {
                *unit = unit.wrapping_add(weight);
            }
        }
        units
    }

    /// Returns the hidden units after one move.
    #[inline]
    pub fn after(&self, units: &Units, TileMove { tile, from, to }: TileMove) -> Units {
        let removed = &self.rows[row_of(tile, from)];
        let added = &self.rows[row_of(tile, to)];
        let mut after = *units;
        for unit in 0..UNITS {
            after[unit] = after[unit].wrapping_sub(removed[unit]).wrapping_add(added[unit]);
        }
        after
    }
}
