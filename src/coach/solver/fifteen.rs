//! IDA* for the 4×4 board, on the pattern tables of the position and of its mirror image.
//!
//! A recursive search spends its time waiting: for a table entry, then on a mispredicted branch. This one takes
//! nodes off a stack in batches, fetches the entries of a whole batch in one tight loop so that the cache misses
//! overlap, and keeps or drops each child without branching.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::packed::{Geometry, Node, Step};
use super::patterns::{Tables, cell_distance, entry};
use super::search::{Exact, homes};
use crate::coach::Limit;
use crate::engine::Board;

const BATCH: usize = 64;
/// Room for a batch's children, and a power of two so that indices need no bounds checks.
const MOST_CHILDREN: usize = 4 * BATCH;
/// No 4×4 board needs more moves.
const LONGEST: usize = 80;
const BATCHES_BETWEEN_CHECKS: u32 = 256;
const MET_BITS: u32 = 16;
/// Nearly every board is done within this many nodes. It then needs no second thread, and always gets the same moves.
const NODES_ALONE: u64 = 4_000_000;
/// The nodes that a thread takes from the shared ones at a time.
const PORTION: usize = 4;

enum Pass {
    Found(u128),
    Exhausted,
    Stopped,
    /// It has gone on long enough to be worth sharing, and these nodes are left.
    Unfinished(Vec<Node>),
}

/// A step from one node of a batch, on its way to becoming a node.
#[derive(Clone, Copy, Default)]
struct Child {
    places: u64,
    mirrored: u64,
    entries: u64,
    step: Step,
    parent: u8,
    home: u8,
    detours: i8,
}

struct Search<'a> {
    geometry: &'a Geometry,
    tables: &'a [u8],
    goal: u64,
    stack: Vec<Node>,
    /// Positions met lately, each with the detours that it had left: meeting one again with no more is pointless.
    met: Vec<u64>,
    nodes: u64,
    limit: Limit<'a>,
    batch: Box<Batch>,
}

/// The scratch space of one batch.
struct Batch {
    parents: [Node; BATCH],
    steps: [(u8, Step); MOST_CHILDREN],
    children: [Child; MOST_CHILDREN],
    addresses: [[u32; 2]; MOST_CHILDREN],
    fetched: [[u8; 2]; MOST_CHILDREN],
    survivors: [u8; MOST_CHILDREN],
    slots: [(u32, u64); MOST_CHILDREN],
}

impl Batch {
    /// Lists the steps from the first `parents`, and gives their number.
    fn list_steps(&mut self, parents: usize, geometry: &Geometry) -> usize {
        let mut count = 0;
        for (parent, node) in (0..).zip(&self.parents[..parents]) {
            let (choices, number) = geometry.choices(node.situation);
            self.steps[count..count + 4].copy_from_slice(&choices.map(|step| (parent, step)));
            count += number;
        }
        count
    }

    /// Takes the first `count` steps, and gives the number of children that stay within the bound.
    fn weigh(&mut self, count: usize, geometry: &Geometry, tables: &[u8]) -> usize {
        for ((child, addresses), &(parent, step)) in
            self.children.iter_mut().zip(&mut self.addresses).zip(&self.steps[..count])
        {
            let node = &self.parents[usize::from(parent) % BATCH];
            let home = node.home_at(step.source);
            let [slot, mirrored_slot] = geometry.slots(home);
            let places = slot.moved(node.places, step.gap ^ step.source);
            let mirrored = mirrored_slot.moved(node.mirrored, step.mirrored_change);
            let detours = node.detours - geometry.leads_away(step, home);
            *child = Child { places, mirrored, entries: node.entries, step, parent, home, detours };
            *addresses = [slot.address(places), mirrored_slot.address(mirrored)];
        }
        for (fetched, addresses) in self.fetched.iter_mut().zip(&self.addresses[..count]) {
            *fetched = addresses.map(|address| tables[address as usize / 2]);
        }
        let mut kept = 0;
        for nth in 0..count.min(MOST_CHILDREN) {
            let child = &mut self.children[nth];
            let [slot, mirrored_slot] = geometry.slots(child.home);
            let [own, mirrored] = [0, 1].map(|side| entry(self.fetched[nth][side], self.addresses[nth][side]));
            child.entries = mirrored_slot.with_entry(slot.with_entry(child.entries, own), mirrored);
            self.survivors[kept % MOST_CHILDREN] = nth as u8;
            kept += usize::from(Node::needed_detours(child.entries) <= child.detours);
        }
        kept
    }
}

impl<'a> Search<'a> {
    fn new(geometry: &'a Geometry, tables: &'a [u8], limit: Limit<'a>) -> Self {
        let batch = Box::new(Batch {
            parents: [Node::default(); BATCH],
            steps: [Default::default(); MOST_CHILDREN],
            children: [Child::default(); MOST_CHILDREN],
            addresses: [[0; 2]; MOST_CHILDREN],
            fetched: [[0; 2]; MOST_CHILDREN],
            survivors: [0; MOST_CHILDREN],
            slots: [(0, 0); MOST_CHILDREN],
        });
        let goal = geometry.root(0..16, tables).places;
        Self { geometry, tables, goal, stack: Vec::new(), met: vec![0; 1 << MET_BITS], nodes: 0, limit, batch }
    }

    /// Searches below `roots`, until `should_yield` says so at one of its checks.
    fn pass(&mut self, roots: &[Node], should_yield: impl Fn(u64) -> bool) -> Pass {
        let mut top = roots.len();
        self.stack.resize(self.stack.len().max(top), Node::default());
        self.stack[..top].copy_from_slice(roots);
        for round in 1_u32.. {
            if round.is_multiple_of(BATCHES_BETWEEN_CHECKS) {
                if self.limit.is_reached() {
                    break;
                }
                if should_yield(self.nodes) {
                    return Pass::Unfinished(self.stack[..top].to_vec());
                }
            }
            let taken = top.min(BATCH);
            top -= taken;
            self.batch.parents[..taken].copy_from_slice(&self.stack[top..top + taken]);
            if let Some(solved) = self.batch.parents[..taken].iter().find(|node| node.places == self.goal) {
                return Pass::Found(solved.path);
            }
            let count = self.batch.list_steps(taken, self.geometry);
            let kept = self.batch.weigh(count, self.geometry, self.tables);
            top = self.push_new(kept, top);
            self.nodes += count as u64;
            if top == 0 {
                return Pass::Exhausted;
            }
        }
        Pass::Stopped
    }

    /// Takes portions of `shared` until there are none. Whoever finds the goal or reaches the limit ends it for both.
    fn help(&mut self, shared: &Mutex<Vec<Node>>, is_over: &AtomicBool) -> Pass {
        loop {
            let mut left = shared.lock().unwrap_or_else(PoisonError::into_inner);
            let rest = left.len().saturating_sub(PORTION);
            let portion = left.split_off(rest);
            drop(left);
            if portion.is_empty() || is_over.load(Relaxed) {
                return Pass::Exhausted;
            }
            let outcome =
                if self.limit.is_reached() { Pass::Stopped } else { self.pass(&portion, |_| is_over.load(Relaxed)) };
            if matches!(outcome, Pass::Found(_) | Pass::Stopped) {
                is_over.store(true, Relaxed);
                return outcome;
            }
        }
    }

    /// Finishes a pass on two threads.
    fn share(&mut self, nodes: Vec<Node>) -> Pass {
        let (shared, is_over) = (Mutex::new(nodes), AtomicBool::new(false));
        let mut helper = Self::new(self.geometry, self.tables, self.limit);
        let outcomes = std::thread::scope(|scope| {
            let other = scope.spawn(|| helper.help(&shared, &is_over));
            (self.help(&shared, &is_over), other.join().unwrap_or(Pass::Stopped))
        });
        self.nodes += helper.nodes;
        match outcomes {
            (found @ Pass::Found(_), _) | (_, found @ Pass::Found(_)) => found,
            (Pass::Exhausted, Pass::Exhausted) => Pass::Exhausted,
            _ => Pass::Stopped,
        }
    }

    /// Pushes those of the first `kept` survivors that have not been met, and gives the new top of the stack.
    fn push_new(&mut self, kept: usize, mut top: usize) -> usize {
        if self.stack.len() < top + MOST_CHILDREN {
            self.stack.resize(top + MOST_CHILDREN, Node::default());
        }
        let (met, stack, batch) = (&mut self.met[..1 << MET_BITS], &mut self.stack[..], &mut *self.batch);
        for (slot, &nth) in batch.slots.iter_mut().zip(&batch.survivors[..kept]) {
            let index = batch.children[usize::from(nth)].places.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MET_BITS);
            *slot = (index as u32, met[index as usize]);
        }
        for (&(index, known), &nth) in batch.slots.iter().zip(&batch.survivors[..kept]) {
            let Child { places, mirrored, entries, step, parent, home, detours } = batch.children[usize::from(nth)];
            let parent = &batch.parents[usize::from(parent) % BATCH];
            stack[top] = Node { places, mirrored, entries, detours, ..parent.after(step, home) };
            let is_news = (known >> 4 != places) | ((known & 15) < detours as u64);
            met[index as usize % (1 << MET_BITS)] = if is_news { places << 4 | detours.min(15) as u64 } else { known };
            top += usize::from(is_news);
        }
        top
    }
}

pub fn solve(board: &Board, tables: &Tables, limit: Limit) -> Exact {
    let (geometry, tables, homes) = (&Geometry::new(), tables.bytes(), homes(board));
    let tiles = (0..).zip(&homes).filter(|&(_, &home)| home != 15);
    let distance: usize = tiles.map(|(cell, &home)| usize::from(cell_distance(cell, home as u8))).sum();
    let (mut root, mut search) = (geometry.root(homes, tables), Search::new(geometry, tables, limit));
    loop {
        let at_least = distance + 2 * root.detours as usize;
        let mut outcome = search.pass(&[root], |nodes| nodes > NODES_ALONE);
        if let Pass::Unfinished(nodes) = outcome {
            outcome = search.share(nodes);
        }
        let moves = match outcome {
            Pass::Found(path) => Some(geometry.moves(root, path, at_least)),
            Pass::Exhausted if at_least + 2 <= LONGEST => {
                root.detours += 1;
                continue;
            }
            _ => None,
        };
        return Exact { moves, at_least, nodes: search.nodes };
    }
}
