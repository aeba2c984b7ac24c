//! IDA* for the 4×4 board, on the pattern tables of the position and of its mirror image.
//!
//! A recursive search spends its time waiting: for a table entry, then on a mispredicted branch. This one takes
//! nodes off a stack in batches, fetches the entries of a whole batch in one tight loop so that the cache misses
//! overlap, and keeps or drops each child without branching.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::packed::{PackedNode, PackedStep, StepTables};
use super::patterns::{Tables, cell_distance, entry};
use super::{ExactResult, homes};
use crate::coach::Limit;
use crate::coach::job::with_helper;
use crate::engine::Board;

const BATCH: usize = 64;
/// The room for a batch's children. It is a power of two, so that indices need no bounds checks.
const MOST_CHILDREN: usize = 4 * BATCH;
/// No 4×4 board needs more moves than this.
const LONGEST: usize = 80;
const BATCHES_BETWEEN_CHECKS: u32 = 256;
const SEEN_BITS: u32 = 16;
/// Nearly every board is solved within this many nodes, on one thread, and so always gets the same moves.
const NODES_ALONE: u64 = 4_000_000;
/// How many of the shared nodes a thread takes at a time.
const PORTION: usize = 4;

/// How one pass of IDA*, under one bound, ended.
enum PassOutcome {
    /// The goal was reached by this path.
    Found(u128),
    /// No solution lies within the bound.
    Exhausted,
    /// The limit was reached.
    Stopped,
    /// The pass was interrupted with these nodes left, as when it has gone on long enough to be worth sharing.
    Unfinished(Vec<PackedNode>),
}

/// A step from one node of a batch, on its way to becoming a node.
#[derive(Clone, Copy, Default)]
struct Child {
    places: u64,
    mirrored: u64,
    entries: u64,
    step: PackedStep,
    parent: u8,
    home: u8,
    detours: i8,
}

struct PatternSearch<'a> {
    step_tables: &'a StepTables,
    tables: &'a [u8],
    goal: u64,
    stack: Vec<PackedNode>,
    /// Recently seen positions, each with the detours that it had left. Searching one again with no more is pointless.
    seen: Vec<u64>,
    nodes: u64,
    limit: Limit<'a>,
    batch: Box<Batch>,
}

/// The scratch space of one batch.
struct Batch {
    parents: [PackedNode; BATCH],
    steps: [(u8, PackedStep); MOST_CHILDREN],
    children: [Child; MOST_CHILDREN],
    addresses: [[u32; 2]; MOST_CHILDREN],
    fetched: [[u8; 2]; MOST_CHILDREN],
    survivors: [u8; MOST_CHILDREN],
    slots: [(u32, u64); MOST_CHILDREN],
}

impl Batch {
    /// Lists the steps from the first `parents` nodes, and returns their number.
    fn list_steps(&mut self, parents: usize, step_tables: &StepTables) -> usize {
        let mut count = 0;
        for (parent, node) in (0..).zip(&self.parents[..parents]) {
            let (choices, number) = step_tables.choices(node.situation);
            for (nth, listed) in self.steps[count..count + 4].iter_mut().enumerate() {
                *listed = (parent, choices[nth]);
            }
            count += number;
        }
        count
    }

    /// Takes the first `count` steps, and returns the number of children that stay within the bound.
    fn evaluate_children(&mut self, count: usize, step_tables: &StepTables, tables: &[u8]) -> usize {
        for ((child, addresses), &(parent, step)) in
            self.children.iter_mut().zip(&mut self.addresses).zip(&self.steps[..count])
        {
            let node = &self.parents[usize::from(parent) % BATCH];
            let home = node.home_at(step.source);
            let [slot, mirrored_slot] = step_tables.slots(home);
            let places = slot.moved(node.places, step.gap ^ step.source);
            let mirrored = mirrored_slot.moved(node.mirrored, step.mirrored_change);
            let detours = node.detours - step_tables.leads_away(step, home);
            *child = Child { places, mirrored, entries: node.entries, step, parent, home, detours };
            *addresses = [slot.address(places), mirrored_slot.address(mirrored)];
        }
        for (fetched, addresses) in self.fetched.iter_mut().zip(&self.addresses[..count]) {
            *fetched = [tables[addresses[0] as usize / 2], tables[addresses[1] as usize / 2]];
        }
        let mut kept = 0;
        for nth in 0..count.min(MOST_CHILDREN) {
            let child = &mut self.children[nth];
            let [slot, mirrored_slot] = step_tables.slots(child.home);
            let own = entry(self.fetched[nth][0], self.addresses[nth][0]);
            let mirrored = entry(self.fetched[nth][1], self.addresses[nth][1]);
            child.entries = mirrored_slot.with_entry(slot.with_entry(child.entries, own), mirrored);
            self.survivors[kept % MOST_CHILDREN] = nth as u8;
            kept += usize::from(PackedNode::needed_detours(child.entries) <= child.detours);
        }
        kept
    }
}

impl<'a> PatternSearch<'a> {
    fn new(step_tables: &'a StepTables, tables: &'a [u8], limit: Limit<'a>) -> Self {
        let batch = Box::new(Batch {
            parents: [PackedNode::default(); BATCH],
            steps: [Default::default(); MOST_CHILDREN],
            children: [Child::default(); MOST_CHILDREN],
            addresses: [[0; 2]; MOST_CHILDREN],
            fetched: [[0; 2]; MOST_CHILDREN],
            survivors: [0; MOST_CHILDREN],
            slots: [(0, 0); MOST_CHILDREN],
        });
        let goal = step_tables.root(0..16, tables).places;
        Self { step_tables, tables, goal, stack: Vec::new(), seen: vec![0; 1 << SEEN_BITS], nodes: 0, limit, batch }
    }

    /// Searches below `roots`. At each check, `should_yield` is given the node count and may interrupt the search.
    fn pass(&mut self, roots: &[PackedNode], should_yield: impl Fn(u64) -> bool) -> PassOutcome {
        let mut top = roots.len();
        self.stack.resize(self.stack.len().max(top), PackedNode::default());
        self.stack[..top].copy_from_slice(roots);
        for round in 1_u32.. {
            if round.is_multiple_of(BATCHES_BETWEEN_CHECKS) {
                if self.limit.is_reached() {
                    break;
                }
                if should_yield(self.nodes) {
                    return PassOutcome::Unfinished(self.stack[..top].to_vec());
                }
            }
            let taken = top.min(BATCH);
            top -= taken;
            self.batch.parents[..taken].copy_from_slice(&self.stack[top..top + taken]);
            if let Some(solved) = self.batch.parents[..taken].iter().find(|node| node.places == self.goal) {
                return PassOutcome::Found(solved.path);
            }
            let count = self.batch.list_steps(taken, self.step_tables);
            let kept = self.batch.evaluate_children(count, self.step_tables, self.tables);
            top = self.push_new(kept, top);
            self.nodes += count as u64;
            if top == 0 {
                return PassOutcome::Exhausted;
            }
        }
        PassOutcome::Stopped
    }

    /// Searches portions of `shared` until none is left. A thread that finds the goal or reaches the limit stops both.
    fn help(&mut self, shared: &Mutex<Vec<PackedNode>>, is_over: &AtomicBool) -> PassOutcome {
        loop {
            let mut left = shared.lock().unwrap_or_else(PoisonError::into_inner);
            let rest = left.len().saturating_sub(PORTION);
            let portion = left.split_off(rest);
            drop(left);
            if portion.is_empty() || is_over.load(Relaxed) {
                return PassOutcome::Exhausted;
            }
            let outcome = if self.limit.is_reached() {
                PassOutcome::Stopped
            } else {
                self.pass(&portion, |_| is_over.load(Relaxed))
            };
            if matches!(outcome, PassOutcome::Found(_) | PassOutcome::Stopped) {
                is_over.store(true, Relaxed);
                return outcome;
            }
        }
    }

    /// Finishes a pass on two threads.
    fn share(&mut self, nodes: Vec<PackedNode>) -> PassOutcome {
        let shared = Mutex::new(nodes);
        let is_over = AtomicBool::new(false);
        let mut helper = Self::new(self.step_tables, self.tables, self.limit);
        let outcomes = with_helper(|| self.help(&shared, &is_over), || helper.help(&shared, &is_over));
        self.nodes += helper.nodes;
        match outcomes {
            (found @ PassOutcome::Found(_), _) | (_, Some(found @ PassOutcome::Found(_))) => found,
            (PassOutcome::Exhausted, Some(PassOutcome::Exhausted) | None) => PassOutcome::Exhausted,
            _ => PassOutcome::Stopped,
        }
    }

    /// Pushes each of the first `kept` survivors that has not been seen, and returns the new top of the stack.
    fn push_new(&mut self, kept: usize, mut top: usize) -> usize {
        if self.stack.len() < top + MOST_CHILDREN {
            self.stack.resize(top + MOST_CHILDREN, PackedNode::default());
        }
        let seen = &mut self.seen[..1 << SEEN_BITS];
        let stack = &mut self.stack[..];
        let batch = &mut *self.batch;
        for (slot, &nth) in batch.slots.iter_mut().zip(&batch.survivors[..kept]) {
            let index = batch.children[usize::from(nth)].places.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SEEN_BITS);
            *slot = (index as u32, seen[index as usize]);
        }
        for (&(index, known), &nth) in batch.slots.iter().zip(&batch.survivors[..kept]) {
            let Child { places, mirrored, entries, step, parent, home, detours } = batch.children[usize::from(nth)];
            let parent = &batch.parents[usize::from(parent) % BATCH];
            stack[top] = PackedNode { places, mirrored, entries, detours, ..parent.after(step, home) };
            let is_new = (known >> 4 != places) | ((known & 15) < detours as u64);
            seen[index as usize % (1 << SEEN_BITS)] = if is_new { places << 4 | detours.min(15) as u64 } else { known };
            top += usize::from(is_new);
        }
        top
    }
}

pub fn solve(board: &Board, tables: &Tables, limit: Limit) -> ExactResult {
    let step_tables = &StepTables::new();
    let tables = tables.bytes();
    let homes = homes(board);
    let tiles = (0..).zip(&homes).filter(|&(_, &home)| home != 15);
    let distance: usize = tiles.map(|(cell, &home)| usize::from(cell_distance(cell, home as u8))).sum();
    let mut root = step_tables.root(homes, tables);
    let mut search = PatternSearch::new(step_tables, tables, limit);
    loop {
        let at_least = distance + 2 * root.detours as usize;
        let mut outcome = search.pass(&[root], |nodes| nodes > NODES_ALONE);
        if let PassOutcome::Unfinished(nodes) = outcome {
            outcome = search.share(nodes);
        }
        let moves = match outcome {
            PassOutcome::Found(path) => Some(step_tables.moves(root, path, at_least)),
            PassOutcome::Exhausted if at_least + 2 <= LONGEST => {
                root.detours += 1;
                continue;
            }
            _ => None,
        };
        return ExactResult { moves, at_least, nodes: search.nodes };
    }
}
