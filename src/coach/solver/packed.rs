//! A 4×4 position in a few machine words, and the tables that move it.

use super::patterns::{GROUP_BITS, SLOTS, cell_distance, entry};
use super::{TABLE_SIZE, sources};
use crate::engine::Direction;

/// The previous gap of the starting position.
const NOWHERE: usize = 16;

const fn mirror(cell: u8) -> u8 {
    cell % 4 * 4 + cell / 4
}

#[derive(Clone, Copy, Default)]
pub struct PackedNode {
    /// The choice made at each step, in base 3: 80 of them just fit.
    pub path: u128,
    /// Four bits a cell: the home of its tile, or 0 for the gap.
    pub cells: u64,
    /// Four bits a slot: the cell of its tile.
    pub places: u64,
    /// The `places` of the mirror image.
    pub mirrored: u64,
    /// A byte for each group's table entry: the position's in the low half, its mirror image's in the high one.
    pub entries: u64,
    /// How many moves away from home the bound still allows.
    pub detours: i8,
    /// The gap and the previous gap.
    pub situation: u16,
}

/// One move of the tile on `source` into `gap`.
#[derive(Clone, Copy, Default)]
pub struct PackedStep {
    pub gap: u8,
    pub source: u8,
    /// The gap XOR the source, in the mirror image.
    pub mirrored_change: u8,
    /// The step's digit in a path.
    choice: u8,
}

/// Where one tile is kept in a node.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    place_shift: u8,
    group_shift: u8,
    entry_shift: u8,
    group: u8,
}

#[inline]
fn situation(gap: u8, previous_gap: usize) -> u16 {
    previous_gap as u16 * 16 + u16::from(gap)
}

impl Slot {
    fn of(home: u8, side: u8) -> Self {
        let slot = SLOTS.iter().position(|&slot| slot == home).unwrap_or(0) as u8;
        let group = slot / 6;
        Self { place_shift: 4 * slot, group_shift: GROUP_BITS * group, entry_shift: 32 * side + 8 * group, group }
    }

    /// Returns `places` with this tile moved. `change` is the tile's old cell XOR its new one.
    #[inline]
    pub fn moved(self, places: u64, change: u8) -> u64 {
        places ^ u64::from(change) << self.place_shift
    }

    /// Returns where the entry of this tile's group is in the tables, in half bytes.
    #[inline]
    pub fn address(self, places: u64) -> u32 {
        u32::from(self.group) << GROUP_BITS | (places >> self.group_shift) as u32 & ((1 << GROUP_BITS) - 1)
    }

    /// Returns `entries` with the entry of this tile's group replaced.
    #[inline]
    pub fn with_entry(self, entries: u64, entry: u8) -> u64 {
        entries & !(0xff << self.entry_shift) | u64::from(entry) << self.entry_shift
    }
}

impl PackedNode {
    #[inline]
    pub fn home_at(&self, cell: u8) -> u8 {
        (self.cells >> (4 * cell) & 15) as u8
    }

    /// Returns the larger of the two sums of entries. One multiplication adds up the bytes of both halves.
    #[inline]
    pub fn needed_detours(entries: u64) -> i8 {
        let sums = entries.wrapping_mul(0x01_0101);
        ((sums >> 16) as i8).max((sums >> 48) as i8)
    }

    /// Returns the node with its path, cells and gap moved on by a step. The other fields are the caller's to update.
    #[inline]
    pub fn after(&self, step: PackedStep, home: u8) -> Self {
        Self {
            path: self.path * 3 + u128::from(step.choice),
            cells: self.cells ^ u64::from(home) << (4 * step.source) ^ u64::from(home) << (4 * step.gap),
            situation: situation(step.source, step.gap.into()),
            ..*self
        }
    }
}

/// What the search needs to know of each step, worked out in advance.
pub struct StepTables {
    /// By situation: the steps that do not go straight back, and their number.
    choices: Vec<([PackedStep; 4], usize)>,
    /// By a tile's home: its slot in the position and in the mirror image.
    slots: [[Slot; 2]; 16],
    /// By gap and source: the homes, as bits, that the step leads away from.
    away: [u16; 256],
}

impl StepTables {
    pub fn new() -> Self {
        let mut choices = vec![([PackedStep::default(); 4], 0); (NOWHERE + 1) * 16];
        let mut away = [0; 256];
        for (gap, sources) in (0..).zip(sources(TABLE_SIZE)) {
            for source in sources.into_iter().flatten().map(|source| source as u8) {
                let leads_away = |&home: &u8| cell_distance(gap, home) > cell_distance(source, home);
                away[usize::from(gap * 16 + source)] = (0..16).filter(leads_away).map(|home| 1 << home).sum();
                for previous in (0..=NOWHERE).filter(|&previous| previous != usize::from(source)) {
                    let (steps, count) = &mut choices[usize::from(situation(gap, previous))];
                    steps[*count] =
                        PackedStep { gap, source, mirrored_change: mirror(gap) ^ mirror(source), choice: *count as u8 };
                    *count += 1;
                }
            }
        }
        let slots = std::array::from_fn(|home| [Slot::of(home as u8, 0), Slot::of(mirror(home as u8), 1)]);
        Self { choices, slots, away }
    }

    #[inline]
    pub fn choices(&self, situation: u16) -> &([PackedStep; 4], usize) {
        &self.choices[usize::from(situation)]
    }

    #[inline]
    pub fn slots(&self, home: u8) -> [Slot; 2] {
        self.slots[usize::from(home) % 16]
    }

    /// Returns 1 if the step takes its tile further from home, and 0 if nearer.
    #[inline]
    pub fn leads_away(&self, step: PackedStep, home: u8) -> i8 {
        (self.away[usize::from(step.gap << 4 | step.source)] >> home & 1) as i8
    }

    /// Returns the node of a board, with just the detours that the tables say it needs.
    pub fn root(&self, homes: impl IntoIterator<Item = u16>, tables: &[u8]) -> PackedNode {
        let mut node = PackedNode::default();
        for (cell, home) in (0_u8..).zip(homes) {
            if home == 15 {
                node.situation = situation(cell, NOWHERE);
                continue;
            }
            let [slot, mirrored_slot] = self.slots(home as u8);
            node.cells |= u64::from(home) << (4 * cell);
            node.places = slot.moved(node.places, cell);
            node.mirrored = mirrored_slot.moved(node.mirrored, mirror(cell));
        }
        for home in 0..15 {
            for (slot, places) in self.slots(home).into_iter().zip([node.places, node.mirrored]) {
                let address = slot.address(places);
                node.entries = slot.with_entry(node.entries, entry(tables[address as usize / 2], address));
            }
        }
        PackedNode { detours: PackedNode::needed_detours(node.entries), ..node }
    }

    /// Decodes a path of `length` choices. Only the first step can have four choices, so it takes the whole leading
    /// part.
    pub fn moves(&self, root: PackedNode, path: u128, length: usize) -> Vec<Direction> {
        let mut at = root.situation;
        let mut moves = Vec::new();
        for nth in 0..length {
            let digits = path / 3_u128.pow((length - 1 - nth) as u32);
            let choice = if nth == 0 { digits } else { digits % 3 };
            let (steps, _) = self.choices(at);
            let step = steps[choice as usize];
            at = situation(step.source, step.gap.into());
            let from = TABLE_SIZE.pos(step.source.into());
            let to = TABLE_SIZE.pos(step.gap.into());
            moves.extend(from.direction_to(to));
        }
        moves
    }
}
