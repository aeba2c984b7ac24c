//! IDA* for the 4×4 board, on the pattern tables of the position and of its mirror image.
//!
//! A recursive search spends its time waiting: for a table entry, then on a mispredicted branch. This one takes
//! nodes off a stack in batches and keeps or drops each child without branching, so the look-ups overlap.

use super::patterns::{Lookup, SLOTS, Tables, cell_distance};
use super::{Exact, TABLE_SIZE, homes, sources};
use crate::coach::Limit;
use crate::engine::{Board, Direction};

const BATCH: usize = 64;
/// No 4×4 board needs more moves.
const LONGEST: usize = 80;
/// Each level of the search leaves at most one batch of children on the stack.
const STACK: usize = (LONGEST + 2) * 3 * BATCH;
const BATCHES_BETWEEN_CHECKS: u32 = 256;
/// Stands for the previous gap at the start.
const NOWHERE: usize = 16;

const fn mirror(cell: u8) -> u8 {
    cell % 4 * 4 + cell / 4
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// The choice made at each step, in base 3: 80 of them just fit.
    path: u128,
    /// Four bits a cell: the home of its tile, or 0 for the gap.
    cells: u64,
    /// Four bits a slot: the cell of its tile, in the position and in its mirror image.
    places: u64,
    mirrored: u64,
    /// How many moves away from home the bound still allows.
    detours: i8,
    /// An index into `Geometry::choices`.
    situation: u16,
}

#[derive(Clone, Copy, Default)]
struct Step {
    gap: u8,
    source: u8,
    mirrored_change: u8,
    choice: u8,
}

struct Geometry {
    /// By gap and previous gap: the steps that do not go straight back, and their number.
    choices: Vec<([Step; 4], usize)>,
    /// By a tile's home: where its cell is kept in `places` and in `mirrored`.
    shifts: [(u8, u8); 16],
    /// By gap and source: the homes, as bits, that the step leads away from.
    away: [u16; 256],
}

fn situation(gap: u8, previous_gap: usize) -> u16 {
    previous_gap as u16 * 16 + u16::from(gap)
}

impl Geometry {
    fn new() -> Self {
        let mut choices = vec![([Step::default(); 4], 0); (NOWHERE + 1) * 16];
        let mut away = [0; 256];
        for (gap, sources) in (0..).zip(sources(TABLE_SIZE)) {
            for source in sources.into_iter().flatten().map(|source| source as u8) {
                let leads_away = |&home: &u8| cell_distance(gap, home) > cell_distance(source, home);
                away[usize::from(gap * 16 + source)] = (0..16).filter(leads_away).map(|home| 1 << home).sum();
                for previous in (0..=NOWHERE).filter(|&previous| previous != usize::from(source)) {
                    let (steps, count) = &mut choices[usize::from(situation(gap, previous))];
                    steps[*count] =
                        Step { gap, source, mirrored_change: mirror(gap) ^ mirror(source), choice: *count as u8 };
                    *count += 1;
                }
            }
        }
        let shift = |home: u8| SLOTS.iter().position(|&slot| slot == home).unwrap_or(15) as u8 * 4;
        Self { choices, shifts: std::array::from_fn(|home| (shift(home as u8), shift(mirror(home as u8)))), away }
    }

    fn root(&self, homes: impl IntoIterator<Item = u16>) -> Node {
        let mut node = Node::default();
        for (cell, home) in (0_u8..).zip(homes) {
            if home == 15 {
                node.situation = situation(cell, NOWHERE);
                continue;
            }
            let (shift, mirrored_shift) = self.shifts[usize::from(home)];
            node.cells |= u64::from(home) << (4 * cell);
            node.places |= u64::from(cell) << shift;
            node.mirrored |= u64::from(mirror(cell)) << mirrored_shift;
        }
        node
    }

    #[inline(always)]
    fn child(&self, node: &Node, step: Step) -> Node {
        let home = node.cells >> (4 * step.source) & 15;
        let (shift, mirrored_shift) = self.shifts[home as usize];
        Node {
            path: node.path * 3 + u128::from(step.choice),
            cells: node.cells ^ home << (4 * step.source) ^ home << (4 * step.gap),
            places: node.places ^ u64::from(step.gap ^ step.source) << shift,
            mirrored: node.mirrored ^ u64::from(step.mirrored_change) << mirrored_shift,
            detours: node.detours - (self.away[usize::from(step.gap << 4 | step.source)] >> home & 1) as i8,
            situation: situation(step.source, step.gap.into()),
        }
    }

    /// Spells out a path of `length` choices. Only the first can be a fourth choice, and it takes what is left.
    fn moves(&self, root: Node, path: u128, length: usize) -> Vec<Direction> {
        let mut at = root.situation;
        let step = |nth: usize| {
            let digits = path / 3_u128.pow((length - 1 - nth) as u32);
            let step = self.choices[usize::from(at)].0[if nth == 0 { digits } else { digits % 3 } as usize];
            at = situation(step.source, step.gap.into());
            TABLE_SIZE.pos(step.source.into()).direction_to(TABLE_SIZE.pos(step.gap.into()))
        };
        (0..length).filter_map(step).collect()
    }
}

enum Pass {
    Found(u128),
    Exhausted,
    Stopped,
}

struct Search<'a> {
    geometry: &'a Geometry,
    tables: Lookup<'a>,
    goal: u64,
    stack: Vec<Node>,
    nodes: u64,
    limit: Limit<'a>,
}

impl Search<'_> {
    fn needed_detours(tables: Lookup, node: &Node) -> i8 {
        tables.detours(node.places).max(tables.detours(node.mirrored)) as i8
    }

    fn pass(&mut self, root: Node) -> Pass {
        let (geometry, tables, stack) = (self.geometry, self.tables, &mut self.stack[..]);
        let mut batch = [Node::default(); BATCH];
        let mut steps = [(0_u8, Step::default()); 4 * BATCH];
        let mut children = [Node::default(); 4 * BATCH];
        let mut fits = [false; 4 * BATCH];
        stack[0] = root;
        let mut top = 1;
        for round in 1_u32.. {
            let taken = top.min(BATCH);
            top -= taken;
            batch[..taken].copy_from_slice(&stack[top..top + taken]);
            let mut count = 0;
            for (parent, node) in (0..).zip(&batch[..taken]) {
                if node.places == self.goal {
                    return Pass::Found(node.path);
                }
                let (choices, number) = &geometry.choices[usize::from(node.situation)];
                steps[count..count + 4].copy_from_slice(&choices.map(|step| (parent, step)));
                count += number;
            }
            for (child, &(parent, step)) in children.iter_mut().zip(&steps[..count]) {
                *child = geometry.child(&batch[usize::from(parent) % BATCH], step);
            }
            for (fits, child) in fits.iter_mut().zip(&children[..count]) {
                *fits = Self::needed_detours(tables, child) <= child.detours;
            }
            for (child, fits) in children[..count].iter().zip(fits) {
                stack[top] = *child;
                top += usize::from(fits);
            }
            self.nodes += count as u64;
            if top == 0 {
                return Pass::Exhausted;
            }
            if round.is_multiple_of(BATCHES_BETWEEN_CHECKS) && self.limit.is_reached() {
                break;
            }
        }
        Pass::Stopped
    }
}

pub fn solve(board: &Board, tables: &Tables, limit: Limit) -> Exact {
    let Some(tables) = tables.lookup() else { return Exact { moves: None, at_least: 0, nodes: 0 } };
    let geometry = Geometry::new();
    let homes = homes(board);
    let tiles = (0..).zip(&homes).filter(|&(_, &home)| home != 15);
    let distance: usize = tiles.map(|(cell, &home)| usize::from(cell_distance(cell, home as u8))).sum();
    let mut root = geometry.root(homes);
    root.detours = Search::needed_detours(tables, &root);
    let goal = geometry.root(0..16).places;
    let mut search = Search { geometry: &geometry, tables, goal, stack: vec![Node::default(); STACK], nodes: 0, limit };
    loop {
        let at_least = distance + 2 * root.detours as usize;
        let moves = match search.pass(root) {
            Pass::Found(path) => Some(geometry.moves(root, path, at_least)),
            Pass::Exhausted if at_least + 2 <= LONGEST => {
                root.detours += 1;
                continue;
            }
            Pass::Exhausted | Pass::Stopped => None,
        };
        return Exact { moves, at_least, nodes: search.nodes };
    }
}
