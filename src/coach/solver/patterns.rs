//! Additive 6-6-3 pattern tables for the 4×4 board.
//!
//! An entry holds the moves that a group of tiles needs beyond its Manhattan distance. That excess is always even,
//! so half of it fits four bits. The index is just the tiles' cells, four bits each: sparse, but free to compute.

use crate::coach::JobHandle;
use memmap2::{MmapMut, MmapOptions};
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::Builder;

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

/// The memory that a build takes at its peak, beside the tables.
const BYTES_TO_BUILD: usize = 160 << 20;
/// The address space that the tables have to leave, since the program ends if an ordinary allocation fails. It is this
/// much because an allocator can reserve 64 MB for each thread.
const BYTES_TO_SPARE: usize = 320 << 20;

const LEFT_EDGE: u16 = 0x1111;
const RIGHT_EDGE: u16 = 0x8888;

pub struct Tables(MmapMut);

/// Returns the half of `byte` that holds the entry at `address`.
#[inline]
pub fn entry(byte: u8, address: u32) -> u8 {
    byte >> (address % 2 * 4) & 15
}

/// Fails unless `bytes` of address space can be had with some to spare.
fn check_room(bytes: usize) -> io::Result<()> {
    MmapOptions::new().len(bytes + BYTES_TO_SPARE).no_reserve_swap().map_anon().map(drop)
}

impl Tables {
    pub const BYTES: usize = 2 * LARGE + SMALL;

    pub(super) fn check_room_to_build() -> io::Result<()> {
        check_room(Self::BYTES + BYTES_TO_BUILD)
    }

    pub(super) fn blank() -> io::Result<Self> {
        check_room(Self::BYTES)?;
        let memory = MmapMut::map_anon(Self::BYTES.next_multiple_of(1 << 21))?;
        crate::platform::prefer_huge_pages(&memory);
        Ok(Self(memory))
    }

    pub fn build(job: &JobHandle) -> io::Result<Self> {
        let mut tables = Self::blank()?;
        let (first, rest) = tables.bytes_mut().split_at_mut(LARGE);
        let (second, third) = rest.split_at_mut(LARGE);
        let filled = AtomicUsize::new(0);
        let advance = |entries| job.report(filled.fetch_add(entries, Relaxed) + entries, PLACEMENTS);
        std::thread::scope(|scope| {
            let other = Builder::new().spawn_scoped(scope, || fill(first, &SLOTS[..6], &advance))?;
            fill(second, &SLOTS[6..12], &advance)?;
            fill(third, &SLOTS[12..], &advance)?;
            other.join().map_err(|_| io::ErrorKind::Other)?
        })?;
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

/// Fills one table by breadth-first search back from the goal, counting only the group's moves. A state is the group's
/// cells and the region that holds the gap.
fn fill(table: &mut [u8], homes: &[u8], advance: &(impl Fn(usize) + Sync)) -> io::Result<()> {
    let cells_of = |index: u32| (0..homes.len()).map(move |slot| (index >> (4 * slot) & 15) as u8);
    let occupied = |index: u32| cells_of(index).fold(0_u16, |cells, cell| cells | 1 << cell);
    let goal = homes.iter().rev().fold(0, |index, &home| index << 4 | u32::from(home));
    let mut reached: Vec<u16> = Vec::new();
    reached.try_reserve_exact(table.len() * 2)?;
    reached.resize(table.len() * 2, 0);
    reached[goal as usize] = flood(1 << 15, !occupied(goal));
    let mut frontier = vec![(goal, reached[goal as usize])];
    let mut steps = Vec::new();
    for depth in 1_u8.. {
        let mut next = Vec::new();
        // Listing a batch of steps before looking any up lets their cache misses overlap.
        for batch in frontier.chunks(256) {
            steps.clear();
            for &(index, region) in batch {
                let taken = occupied(index);
                for (slot, from) in cells_of(index).enumerate() {
                    let mut targets = around(1 << from) & region;
                    while targets != 0 {
                        let to = targets.trailing_zeros();
                        targets &= targets - 1;
                        let moved = index ^ (u32::from(from) ^ to) << (4 * slot);
                        let gap = 1_u16 << from;
                        let free = !(taken ^ 1 << from ^ 1 << to);
                        steps.push((moved, gap, free));
                    }
                }
            }
            let mut kept = 0;
            for at in 0..steps.len() {
                let (index, gap, _) = steps[at];
                steps[kept] = steps[at];
                kept += usize::from(reached[index as usize] & gap == 0);
            }
            next.try_reserve(kept)?;
            let mut filled = 0;
            for &(index, gap, free) in &steps[..kept] {
                let seen = &mut reached[index as usize];
                if *seen & gap != 0 {
                    continue;
                }
                if *seen == 0 {
                    let distance: u8 = cells_of(index).zip(homes).map(|(cell, &home)| cell_distance(cell, home)).sum();
                    table[index as usize / 2] |= ((depth - distance) / 2).min(15) << (index % 2 * 4);
                    filled += 1;
                }
                let region = flood(gap, free);
                *seen |= region;
                next.push((index, region));
            }
            advance(filled);
        }
        if next.is_empty() {
            break;
        }
        frontier = next;
    }
    Ok(())
}
