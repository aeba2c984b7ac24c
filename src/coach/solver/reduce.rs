//! Short solutions for boards beyond exact search: reduce to a 3×3 core, finish that optimally, and do it all again
//! with a wider beam while there is time.

use std::collections::HashMap;
use std::time::Instant;

use super::beam::{Beam, PartialSolution, Sameness, tile_hash};
use super::estimate::{BUILT_IN, MOVE, distance};
use super::frame::Frame;
use super::stage::{ReductionStage, StageAim, stages_of};
use super::{guided, homes, manhattan, sources};
use crate::coach::job::with_helper;
use crate::coach::{JobHandle, Limit};
use crate::engine::{Board, Direction, Pos, Size};
use crate::games::slide::{self, OuterLine, Region};

const CORE: Size = Size::new(3, 3);
const QUICK_WIDTH: usize = 3;
/// The most cells that a beam's boards may take together, which bounds its memory.
const MOST_CELLS: usize = 600_000;
/// The guided beam needs no copy of a board for each position, so it can be this many times wider.
const GUIDED_WIDTH: usize = 3;
/// The width of the beam times the cells of the region, in a search for one line.
const LINE_EFFORT: usize = 30_000;
/// The largest region in which a whole line is also searched for in one go.
const WHOLE_CELLS: usize = 36;

/// Returns a short solution. A second thread works on the transposed board, which leads its beams another way.
pub fn solve(board: &Board, limit: Limit) -> Vec<Direction> {
    let solve = |board: &Board| without_loops(board, &widening_passes(board, limit));
    match with_helper(|| solve(board), || solve(&transposed(board))) {
        (own, Some(other)) if other.len() < own.len() => other.into_iter().map(Direction::transposed).collect(),
        (own, _) => own,
    }
}

fn transposed(board: &Board) -> Board {
    let size = board.size();
    let mirror = |pos: Pos| Pos::new(pos.col, pos.row);
    let turned = Size::new(size.cols, size.rows);
    let kind = |pos| board[mirror(pos)].map_or(0, |tile| turned.index(mirror(slide::home(size, tile))) as u16 + 1);
    Board::from_kinds(turned, turned.positions().map(kind))
}

/// Returns the fewest moves that a beam of fixed width finds for one line, whatever becomes of the other tiles.
pub fn fewest_for_line(board: &Board, line: OuterLine, limit: Limit) -> Option<usize> {
    let size = board.size();
    let cells = line.region.extent().cells();
    let mut pass = ReductionPass::new(board, LINE_EFFORT / cells, Some(limit));
    for pos in size.positions().filter(|&pos| !line.region.contains(pos)) {
        pass.beam.set_locked(pos, true);
    }
    // The other tiles all get one name, so that the beam is not spent on their order.
    let other = size.index(line.at(0, 1)) as u16;
    let gap = size.cells() as u16 - 1;
    for tile in &mut pass.rivals[0].cells {
        if *tile != gap && line.rest().contains(size.pos((*tile).into())) {
            *tile = other;
        }
    }
    pass.beam.count_only(line.cells());
    let mut found = Vec::new();
    if cells <= WHOLE_CELLS {
        found = pass.beam.run(&pass.rivals, StageAim::Everything, pass.width, Sameness::Board, pass.limit);
    }
    for stage in stages_of(line) {
        pass.achieve(stage)?;
    }
    found.iter().chain(&pass.rivals).map(|solved| solved.length as usize).min()
}

/// Cuts out every stretch that returns to a position, as when one stage starts by undoing the end of the last.
fn without_loops(board: &Board, moves: &[Direction]) -> Vec<Direction> {
    let mut cells = homes(board);
    let sources = sources(board.size());
    let mut gap = board.size().index(slide::gap(board)) as u16;
    let mut hashes = vec![0];
    for &direction in moves {
        let source = sources[usize::from(gap)][direction as usize].unwrap_or(gap);
        let tile = cells[usize::from(source)];
        hashes.push(hashes[hashes.len() - 1] ^ tile_hash(tile, source) ^ tile_hash(tile, gap));
        cells.swap(gap.into(), source.into());
        gap = source;
    }
    let last_visits: HashMap<u64, usize> = hashes.iter().copied().zip(0..).collect();
    let mut kept = Vec::new();
    let mut at = last_visits[&hashes[0]];
    while at < moves.len() {
        kept.push(moves[at]);
        at = last_visits[&hashes[at + 1]];
    }
    kept
}

/// Solves with a narrow beam. This takes milliseconds and has no limit, so there is always an answer.
pub fn quick_pass(board: &Board) -> Vec<Direction> {
    ReductionPass::new(board, QUICK_WIDTH, None).solve().unwrap_or_default()
}

pub fn wide_pass(board: &Board, width: usize, limit: Limit) -> Option<Vec<Direction>> {
    ReductionPass::new(board, width, Some(limit)).solve()
}

/// Solves with ever wider beams while there is time, and returns the shortest solution.
fn widening_passes(board: &Board, limit: Limit) -> Vec<Direction> {
    let mut best = quick_pass(board);
    let mut width = 12;
    loop {
        let started = Instant::now();
        let Some(moves) = wide_pass(board, width, limit) else { return best };
        if moves.len() < best.len() {
            best = moves;
        }
        let affordable = 0.75 * limit.remaining().div_duration_f64(started.elapsed());
        // Time does not scale quite evenly with width, so a long leap is measured part of the way first.
        let growth = if affordable > 12.0 { (affordable / 8.0).min(16.0) } else { affordable };
        let wider = ((width as f64 * growth) as usize).min(MOST_CELLS / board.size().cells());
        if wider <= width {
            return best;
        }
        width = wider;
    }
}

/// One solution of the whole board, at one width of the beam.
struct ReductionPass<'a> {
    size: Size,
    beam: Beam,
    /// The best ways through the stages so far, the best first.
    rivals: Vec<PartialSolution>,
    width: usize,
    limit: Option<Limit<'a>>,
}

impl<'a> ReductionPass<'a> {
    fn new(board: &Board, width: usize, limit: Option<Limit<'a>>) -> Self {
        Self {
            size: board.size(),
            beam: Beam::new(board.size()),
            rivals: vec![PartialSolution::start(board)],
            width,
            limit,
        }
    }

    fn solve(mut self) -> Option<Vec<Direction>> {
        let mut region = Region::whole(self.size);
        let mut plan = Vec::new();
        while region.extent() != CORE {
            let line = OuterLine { region, is_row: region.extent().rows >= region.extent().cols };
            for (nth, stage) in stages_of(line).enumerate() {
                // The first stage of a line is paired with the region that is then left to solve.
                plan.push((stage, (nth == 0).then_some(region)));
            }
            region = line.rest();
        }
        for (done, &(stage, opens)) in plan.iter().enumerate() {
            if let Some(region) = opens
                && self.limit.is_some()
                && Frame::holds(region.extent())
                && let Some(moves) = self.finish_whole(region)
            {
                return Some(moves);
            }
            let later = plan[done + 1..].iter().filter(|(stage, _)| !matches!(stage.aim, StageAim::Pair(..)));
            self.beam.favour(later.filter_map(|(stage, _)| stage.aim.tiles()[0]));
            self.achieve(stage)?;
        }
        self.rivals.iter().take(16).filter_map(|rival| finish(rival, region)).min_by_key(Vec::len)
    }

    /// Solves a region in one go, which comes far closer to the optimum.
    fn finish_whole(&self, region: Region) -> Option<Vec<Direction>> {
        let frame = |rival: &PartialSolution| Frame::of(&rival.cells, region);
        let expected_length = |rival: &&PartialSolution| MOVE * rival.length + distance(&BUILT_IN.units(frame(rival)));
        let rival = self.rivals.iter().min_by_key(expected_length)?;
        let rest = guided::solve(frame(rival), region.extent(), GUIDED_WIDTH * self.width, self.limit?)?;
        Some([rival.moves(), rest].concat())
    }

    /// Takes the rivals through one stage, and locks the tiles that it places. Returns `None` if the search fails.
    fn achieve(&mut self, ReductionStage { aim, unless_home }: ReductionStage) -> Option<()> {
        let size = self.size;
        let is_home =
            |rival: &PartialSolution, tile: Pos| usize::from(rival.cells[size.index(tile)]) == size.index(tile);
        let skips = |rival: &PartialSolution| unless_home.is_some_and(|(a, b)| is_home(rival, a) && is_home(rival, b));
        if let StageAim::Pair(_, corner) = aim {
            self.beam.set_locked(corner, false);
        }
        if skips(&self.rivals[0]) {
            self.rivals.retain(skips);
        } else {
            self.rivals = self.search(aim)?;
        }
        match aim {
            StageAim::Place { at, .. } => self.beam.set_locked(at, true),
            StageAim::Pair(first, second) => {
                self.beam.set_locked(first, true);
                self.beam.set_locked(second, true);
            }
            StageAim::Approach { .. } | StageAim::Everything => {}
        }
        Some(())
    }

    /// Tries for the best result first, then falls back on ever wider beams of the kind that cannot get lost.
    fn search(&mut self, aim: StageAim) -> Option<Vec<PartialSolution>> {
        let best = self.limit.map(|_| (self.width, Sameness::Board));
        let sure = (0..8).map(|attempt| (QUICK_WIDTH << (2 * attempt), Sameness::Focus));
        for (width, sameness) in best.into_iter().chain(sure) {
            if self.limit.is_some_and(Limit::is_reached) {
                break;
            }
            let found = self.beam.run(&self.rivals, aim, width, sameness, self.limit);
            if !found.is_empty() {
                return Some(found);
            }
        }
        None
    }
}

/// Returns a rival's moves, followed by the shortest solution of its core.
fn finish(rival: &PartialSolution, core: Region) -> Option<Vec<Direction>> {
    let kinds = CORE.positions().map(|pos| {
        let cell = core.size.index(Pos::new(core.corner.row + pos.row, core.corner.col + pos.col));
        let home = core.size.pos(rival.cells[cell].into());
        (CORE.index(Pos::new(home.row - core.corner.row, home.col - core.corner.col)) as u16 + 1) % 9
    });
    let board = Board::from_kinds(CORE, kinds);
    let ending = manhattan::solve(&board, Limit::new(Limit::LONGEST, &JobHandle::default()));
    Some([rival.moves(), ending.moves?].concat())
}
