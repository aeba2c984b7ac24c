//! Beam search for one stage of a reduction.
//!
//! While it hauls one tile, the gap shifts many others. The beam prefers the routes that leave those nearer home,
//! which is where the saving over a tile-by-tile method comes from.

use std::rc::Rc;

use super::stage::StageAim;
use super::{homes, sources};
use crate::coach::Limit;
use crate::engine::{Board, Direction, Pos, Size};

// Costs are in 128ths of a tile that is one cell from home. These were tuned on random boards from 5×5 to 24×24.
const STRAIN_UNIT: f64 = 16.0;
/// The exponent is above 1, so that bringing a distant tile closer counts for more.
const STRAIN_EXPONENT: f64 = 1.2;
const TILE_WEIGHT: i32 = 8;
/// The extra weights of the tiles that are wanted next, in order.
const FAVOURS: [i32; 7] = [4, 3, 2, 2, 1, 1, 1];
const MOVE_COST: i32 = 192;
/// The search goes on for this many layers after the first arrival, in case a tidier one follows.
const LINGER: i32 = 6;

/// The moves of one stage, linked to the stage before. Rival solutions share their common past.
struct Leg {
    before: Option<Rc<Leg>>,
    moves: Vec<Direction>,
}

/// A board part-way through its solution.
#[derive(Clone)]
pub struct PartialSolution {
    pub cells: Vec<u16>,
    pub length: i32,
    past: Option<Rc<Leg>>,
}

impl PartialSolution {
    pub fn start(board: &Board) -> Self {
        Self { cells: homes(board), length: 0, past: None }
    }

    pub fn moves(&self) -> Vec<Direction> {
        let legs: Vec<&Rc<Leg>> = std::iter::successors(self.past.as_ref(), |leg| leg.before.as_ref()).collect();
        legs.iter().rev().flat_map(|leg| leg.moves.iter().copied()).collect()
    }
}

/// What makes two positions the same to the search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sameness {
    /// Compare all the tiles. This has the best results, but the beam can wander and fail.
    Board,
    /// Compare only the gap and the stage's tiles. A beam that is wide enough then cannot fail.
    Focus,
}

#[derive(Clone, Copy)]
struct BeamNode {
    hash: u64,
    /// The cost of the moves before this stage, in the units of `disorder`.
    handicap: i32,
    /// The sum of the strain of all the tiles.
    disorder: i32,
    /// The index of the node's cells in `Beam::boards`. A child uses its parent's until it is kept.
    slot: u32,
    /// The index of the node's last move in `Beam::trail`. A child uses its parent's until it is kept.
    trail: u32,
    gap: u16,
    previous_gap: u16,
    /// Where the stage's tiles are.
    focus: [Pos; 2],
    direction: Direction,
}

/// A link in a route: the index of the start that it leaves from, or the index of the link before and a move.
#[derive(Clone, Copy)]
enum Trail {
    Start(u32),
    Step(u32, Direction),
}

pub struct Beam {
    size: Size,
    /// The position of each cell index.
    places: Vec<Pos>,
    sources: Vec<[Option<u16>; 4]>,
    locked: Vec<bool>,
    /// The cost of a tile that is so many rows and columns from home.
    strain: [[i32; 32]; 32],
    weights: Vec<i32>,
    /// The cells of every node in the layer, one board after another.
    boards: Vec<u16>,
    trail: Vec<Trail>,
    /// Positions met, by hash. A collision only forgets one, and each run has its own salt, so it is never cleared.
    seen: Vec<u64>,
    salt: u64,
}

fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (value ^ value >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

pub fn tile_hash(tile: u16, cell: u16) -> u64 {
    mix(u64::from(tile) << 16 | u64::from(cell) | 1 << 40)
}

impl Beam {
    pub fn new(size: Size) -> Self {
        let strain = |down: usize, right: usize| {
            ((down as f64).hypot(right as f64).powf(STRAIN_EXPONENT) * STRAIN_UNIT).round() as i32
        };
        Self {
            size,
            places: size.positions().collect(),
            sources: sources(size),
            locked: vec![false; size.cells()],
            strain: std::array::from_fn(|down| std::array::from_fn(|right| strain(down, right))),
            weights: vec![TILE_WEIGHT; size.cells()],
            boards: Vec::new(),
            trail: Vec::new(),
            seen: Vec::new(),
            salt: 0,
        }
    }

    pub fn set_locked(&mut self, pos: Pos, locked: bool) {
        self.locked[self.size.index(pos)] = locked;
    }

    /// Makes the search ignore all but these tiles from now on.
    pub fn count_only(&mut self, tiles: impl Iterator<Item = Pos>) {
        self.weights.fill(0);
        for tile in tiles {
            self.weights[self.size.index(tile)] = TILE_WEIGHT;
        }
    }

    /// Makes the tiles that are wanted soon count for more than the rest.
    pub fn favour(&mut self, upcoming: impl Iterator<Item = Pos>) {
        self.weights.fill(TILE_WEIGHT);
        for (tile, favour) in upcoming.zip(FAVOURS) {
            self.weights[self.size.index(tile)] += favour;
        }
    }

    /// Returns the weighted cost of `tile` being on `cell`.
    #[inline]
    fn strain(&self, tile: u16, cell: u16) -> i32 {
        let home = self.places[usize::from(tile)];
        let pos = self.places[usize::from(cell)];
        let down = usize::from(home.row.abs_diff(pos.row));
        let right = usize::from(home.col.abs_diff(pos.col));
        self.weights[usize::from(tile)] * self.strain[down % 32][right % 32]
    }

    /// Returns the range of `boards` that a slot takes.
    fn cells(&self, slot: u32) -> std::ops::Range<usize> {
        slot as usize * self.size.cells()..(slot as usize + 1) * self.size.cells()
    }

    fn root(&mut self, index: u32, start: &PartialSolution, aim: StageAim) -> BeamNode {
        self.boards.extend(&start.cells);
        self.trail.push(Trail::Start(index));
        let cell_of = |tile: usize| start.cells.iter().position(|&other| usize::from(other) == tile).unwrap_or(0);
        let gap = cell_of(self.size.cells() - 1) as u16;
        let off_board = Pos::new(u8::MAX, 0);
        let focus = aim.tiles().map(|tile| tile.map_or(off_board, |tile| self.places[cell_of(self.size.index(tile))]));
        let tiles = (0..).zip(&start.cells).filter(|&(cell, _)| cell != gap);
        BeamNode {
            hash: tiles.clone().fold(0, |hash, (cell, &tile)| hash ^ tile_hash(tile, cell)),
            handicap: start.length * MOVE_COST,
            disorder: tiles.map(|(cell, &tile)| self.strain(tile, cell)).sum(),
            slot: index,
            trail: index,
            gap,
            previous_gap: gap,
            focus,
            direction: Direction::Up,
        }
    }

    #[inline]
    fn child(&self, node: &BeamNode, direction: Direction, source: u16) -> BeamNode {
        let tile = self.boards[self.cells(node.slot).start + usize::from(source)];
        let from = self.places[usize::from(source)];
        let to = self.places[usize::from(node.gap)];
        let moved = |pos| if pos == from { to } else { pos };
        BeamNode {
            hash: node.hash ^ tile_hash(tile, source) ^ tile_hash(tile, node.gap),
            disorder: node.disorder + self.strain(tile, node.gap) - self.strain(tile, source),
            gap: source,
            previous_gap: node.gap,
            focus: [moved(node.focus[0]), moved(node.focus[1])],
            direction,
            ..*node
        }
    }

    /// Records a position as seen, and returns whether it was new.
    #[inline]
    fn is_new(&mut self, node: &BeamNode, sameness: Sameness) -> bool {
        let hash = match sameness {
            Sameness::Board => node.hash,
            Sameness::Focus => {
                let packed = |pos: Pos| u64::from(pos.row) << 8 | u64::from(pos.col);
                mix(packed(node.focus[0]) << 32 | packed(node.focus[1]) << 16 | u64::from(node.gap))
            }
        };
        let key = self.salt ^ hash;
        let index = (key >> 32) as usize & (self.seen.len() - 1);
        std::mem::replace(&mut self.seen[index], key) != key
    }

    /// Gives each chosen child a board of its own. The first child of a parent takes over the parent's.
    fn adopt(&mut self, children: &mut [BeamNode]) {
        let mut in_use = vec![false; (self.boards.len() / self.size.cells()).max(children.len())];
        self.boards.resize(in_use.len() * self.size.cells(), 0);
        let inherits: Vec<bool> =
            children.iter().map(|child| !std::mem::replace(&mut in_use[child.slot as usize], true)).collect();
        let free_slots = (0..).zip(in_use).filter(|&(_, used)| !used).map(|(slot, _)| slot);
        let siblings = children.iter_mut().zip(inherits).filter(|&(_, inherits)| !inherits);
        for ((child, _), slot) in siblings.zip(free_slots) {
            let parent = self.cells(child.slot);
            let own = self.cells(slot).start;
            self.boards.copy_within(parent, own);
            child.slot = slot;
        }
        for child in children {
            let cells = self.cells(child.slot);
            self.boards[cells].swap(child.gap.into(), child.previous_gap.into());
            self.trail.push(Trail::Step(child.trail, child.direction));
            child.trail = self.trail.len() as u32 - 1;
        }
    }

    /// Follows a node's trail back to its start, and returns that start with the new moves added.
    fn partial(&self, node: &BeamNode, starts: &[PartialSolution]) -> PartialSolution {
        let mut moves = Vec::new();
        let mut at = node.trail;
        let start = loop {
            match self.trail[at as usize] {
                Trail::Start(index) => break &starts[index as usize],
                Trail::Step(before, direction) => {
                    moves.push(direction);
                    at = before;
                }
            }
        };
        moves.reverse();
        let length = start.length + moves.len() as i32;
        let past = Some(Rc::new(Leg { before: start.past.clone(), moves }));
        PartialSolution { cells: self.boards[self.cells(node.slot)].to_vec(), length, past }
    }

    /// Returns the most promising ways to achieve `aim` from any of `starts`, the best first. The list is empty if the
    /// beam got lost or reached the limit.
    pub fn run(
        &mut self,
        starts: &[PartialSolution],
        aim: StageAim,
        width: usize,
        sameness: Sameness,
        limit: Option<Limit>,
    ) -> Vec<PartialSolution> {
        self.boards.clear();
        self.trail.clear();
        let seen_len = (width * 32).next_power_of_two().max(1024);
        self.seen.resize(self.seen.len().max(seen_len), 0);
        self.salt = mix(self.salt.wrapping_add(1));
        let mut layer: Vec<BeamNode> = (0..).zip(starts).map(|(index, start)| self.root(index, start, aim)).collect();
        let whole = matches!(aim, StageAim::Everything);
        let wanted = if whole { 1 } else { (width / 2).clamp(1, 512) };
        let mut layers_left = 12 * (i32::from(self.size.rows) + i32::from(self.size.cols)) + 150;
        let mut finished: Vec<(i32, PartialSolution)> = Vec::new();
        let mut children: Vec<BeamNode> = Vec::new();
        // Each rank has a cost in its high half, and an index into `children` in its low half.
        let mut ranking: Vec<u64> = Vec::new();
        for depth in 0.. {
            if layer.is_empty() || layers_left == 0 {
                break;
            }
            if limit.is_some_and(Limit::is_reached) {
                return Vec::new();
            }
            layers_left -= 1;
            children.clear();
            ranking.clear();
            for node in &layer {
                let to_go =
                    if whole { node.disorder } else { aim.estimate(self.places[usize::from(node.gap)], node.focus) };
                if to_go == 0 {
                    let cost = node.handicap + depth * MOVE_COST + node.disorder;
                    let place = finished.partition_point(|&(other, _)| other <= cost);
                    if place < wanted {
                        finished.insert(place, (cost, self.partial(node, starts)));
                        finished.truncate(wanted);
                    }
                    layers_left = layers_left.min(LINGER);
                    continue;
                }
                for (direction, source) in Direction::ALL.into_iter().zip(self.sources[usize::from(node.gap)]) {
                    let open = |&source: &u16| source != node.previous_gap && !self.locked[usize::from(source)];
                    let Some(source) = source.filter(open) else { continue };
                    let child = self.child(node, direction, source);
                    if self.is_new(&child, sameness) {
                        let estimate = aim.estimate(self.places[usize::from(source)], child.focus);
                        // The pull grows, so that a beam that dawdles among the other tiles still arrives.
                        let cost = child.handicap + child.disorder + (MOVE_COST + depth) * estimate;
                        ranking.push((cost as u64) << 32 | children.len() as u64);
                        children.push(child);
                    }
                }
            }
            if ranking.len() > width {
                ranking.select_nth_unstable(width);
                ranking.truncate(width);
            }
            layer.clear();
            layer.extend(ranking.iter().map(|&rank| children[rank as u32 as usize]));
            self.adopt(&mut layer);
        }
        finished.into_iter().map(|(_, partial)| partial).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_strain_is_rounded_so_that_the_last_bit_of_a_power_cannot_change_it() {
        let strain = Beam::new(Size::new(5, 5)).strain;
        // These are 128 exactly, and 36.76.
        assert_eq!((strain[4][4], strain[0][2]), (128, 37));
    }
}
