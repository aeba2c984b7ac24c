//! Additive 6-6-3 pattern tables for the 4×4 board.
//!
//! An entry holds the moves that a group of tiles needs beyond its Manhattan distance. That excess is always even,
//! so half of it fits four bits. The index is just the tiles' cells, four bits each: sparse, but free to compute.

use crate::coach::JobHandle;
use memmap2::MmapMut;
use std::io;

/// The home cells of the tiles, in the order in which a packed position lists them: two groups of six, one of three.
pub const SLOTS: [u8; 15] = [0, 4, 5, 8, 9, 12, 6, 7, 10, 11, 13, 14, 1, 2, 3];

/// The width of the index of a group of six.
pub const GROUP_BITS: u8 = 24;
/// The bytes of the table of a group of six.
const LARGE: usize = 1 << (GROUP_BITS - 1);
/// The bytes of the table of the group of three.
const SMALL: usize = 1 << 11;
/// The placements of six tiles on sixteen cells, twice.
const PLACEMENTS: usize = 2 * 16 * 15 * 14 * 13 * 12 * 11;

const LEFT_EDGE: u16 = 0x1111;
const RIGHT_EDGE: u16 = 0x8888;

pub struct Tables(MmapMut);

/// Returns the half of `byte` that holds the entry at `address`.
#[inline]
pub fn entry(byte: u8, address: u32) -> u8 {
    byte >> (address % 2 * 4) & 15
}

impl Tables {
    pub const BYTES: usize = 2 * LARGE + SMALL;

    pub(super) fn blank() -> io::Result<Self> {
        let memory = MmapMut::map_anon(Self::BYTES.next_multiple_of(1 << 21))?;
        crate::platform::prefer_huge_pages(&memory);
        Ok(Self(memory))
    }

    pub fn build(job: &JobHandle) -> io::Result<Self> {
        let mut tables = Self::blank()?;
        let mut filled = 0;
        for (table, homes) in tables.bytes_mut().chunks_mut(LARGE).zip(SLOTS.chunks(6)) {
            fill(table, homes, |entries| {
                filled += entries;
                job.report(filled, PLACEMENTS);
            })?;
        }
        Ok(tables)
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.0[..Self::BYTES]
    }

    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.0[..Self::BYTES]
    }
}

#[inline]
pub const fn cell_distance(a: u8, b: u8) -> u8 {
    (a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)
}

/// Returns the cells next to any of `cells`, as bits.
fn around(cells: u16) -> u16 {
    cells << 4 | cells >> 4 | (cells & !RIGHT_EDGE) << 1 | (cells & !LEFT_EDGE) >> 1
}

/// Returns the cells that the gap can reach from `region` without moving a tile of the group.
fn flood(mut region: u16, free: u16) -> u16 {
    loop {
        let wider = region | around(region) & free;
        if wider == region {
            return region;
        }
        region = wider;
    }
}

/// Returns `count` zeros, or an error where an ordinary allocation would end the program.
fn zeros<T: Clone + Default>(count: usize) -> io::Result<Vec<T>> {
    let mut zeros = Vec::new();
    zeros.try_reserve_exact(count)?;
    zeros.resize(count, T::default());
    Ok(zeros)
}

/// Fills one table by breadth-first search back from the goal, counting only the group's moves. A state is the group's
/// cells and the region that holds the gap. `advance` is told how many entries each depth has filled.
fn fill(table: &mut [u8], homes: &[u8], mut advance: impl FnMut(usize)) -> io::Result<()> {
    let cells_of = |index: usize| (0..homes.len()).map(move |slot| (index >> (4 * slot) & 15) as u8);
    let occupied = |index: usize| cells_of(index).fold(0_u16, |cells, cell| cells | 1 << cell);
    // For each index, the cells where the gap has been.
    let mut reached: Vec<u16> = zeros(2 * table.len())?;
    // A frontier is one bit for each index. It never grows, and going through it in order keeps the cache warm.
    let mut frontier: Vec<u64> = zeros(reached.len() / 64)?;
    let mut next: Vec<u64> = zeros(frontier.len())?;
    let goal = homes.iter().rev().fold(0, |index, &home| index << 4 | usize::from(home));
    reached[goal] = flood(1 << 15, !occupied(goal));
    frontier[goal / 64] = 1 << (goal % 64);
    let mut depth = 0;
    while frontier.iter().any(|&word| word != 0) {
        depth += 1;
        let mut filled = 0;
        for (nth, word) in frontier.iter_mut().enumerate() {
            for index in bits(std::mem::take(word)).map(|bit| 64 * nth + bit) {
                let taken = occupied(index);
                // Each move changes the parity of the distance, so no move of this depth has added to this region.
                let region = reached[index];
                for (slot, from) in cells_of(index).enumerate() {
                    let gap = 1 << from;
                    for to in bits((around(gap) & region).into()) {
                        let moved = index ^ (usize::from(from) ^ to) << (4 * slot);
                        if reached[moved] & gap != 0 {
                            continue;
                        }
                        if reached[moved] == 0 {
                            let distances = cells_of(moved).zip(homes).map(|(cell, &home)| cell_distance(cell, home));
                            table[moved / 2] |= ((depth - distances.sum::<u8>()) / 2).min(15) << (moved % 2 * 4);
                            filled += 1;
                        }
                        reached[moved] |= flood(gap, !(taken ^ gap ^ 1 << to));
                        next[moved / 64] |= 1 << (moved % 64);
                    }
                }
            }
        }
        advance(filled);
        std::mem::swap(&mut frontier, &mut next);
    }
    Ok(())
}

/// Returns the indices of the set bits, the lowest first.
fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then_some(word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}
