//! Plain IDA* on Manhattan distance, for any size. It needs no tables, and is the benchmark's baseline.

use super::{ExactResult, homes, sources};
use crate::coach::Limit;
use crate::engine::{Board, Direction, Pos};
use crate::games::slide;

/// Beyond this depth the search could neither finish nor keep its recursion shallow.
const DEEPEST: usize = 200;
/// The search visits this many nodes whatever the limit says, which is enough for a nearly solved board.
const NODES_BETWEEN_CHECKS: u64 = 1 << 12;

struct ManhattanSearch<'a> {
    cells: Vec<u16>,
    places: Vec<Pos>,
    sources: Vec<[Option<u16>; 4]>,
    path: Vec<Direction>,
    nodes: u64,
    limit: Limit<'a>,
    stopped: bool,
}

pub fn solve(board: &Board, limit: Limit) -> ExactResult {
    let size = board.size();
    let distance = board.tiles().map(|(pos, tile)| usize::from(pos.distance(slide::home(size, tile)))).sum();
    let mut search = ManhattanSearch {
        cells: homes(board),
        places: size.positions().collect(),
        sources: sources(size),
        path: Vec::new(),
        nodes: 0,
        limit,
        stopped: false,
    };
    let gap = size.index(slide::gap(board));
    let mut bound = distance;
    while bound <= DEEPEST {
        if search.descend(gap, usize::MAX, distance, bound) {
            search.path.reverse();
            return ExactResult { moves: Some(search.path), at_least: bound, nodes: search.nodes };
        }
        if search.stopped {
            break;
        }
        // Every solution of a board has the same parity.
        bound += 2;
    }
    ExactResult { moves: None, at_least: bound, nodes: search.nodes }
}

impl ManhattanSearch<'_> {
    /// Returns whether the goal is within `moves_left`. If it is, the moves are added to `path`, the last first.
    fn descend(&mut self, gap: usize, previous_gap: usize, distance: usize, moves_left: usize) -> bool {
        if distance == 0 {
            return true;
        }
        for (direction, source) in Direction::ALL.into_iter().zip(self.sources[gap]) {
            let Some(source) = source.map(usize::from).filter(|&source| source != previous_gap) else { continue };
            self.nodes += 1;
            self.stopped |= self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) && self.limit.is_reached();
            let home = self.places[usize::from(self.cells[source])];
            let after = distance + usize::from(self.places[gap].distance(home))
                - usize::from(self.places[source].distance(home));
            if after >= moves_left || self.stopped {
                continue;
            }
            self.cells.swap(gap, source);
            if self.descend(source, gap, after, moves_left - 1) {
                self.path.push(direction);
                return true;
            }
            self.cells.swap(gap, source);
        }
        false
    }
}
