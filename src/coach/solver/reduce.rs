//! Short solutions for boards beyond exact search: reduce to a 3×3 core, finish that optimally, and do it all again
//! with a wider beam while there is time.

use std::collections::HashMap;
use std::time::Instant;

use super::beam::{Beam, Partial, Sameness, tile_hash};
use super::estimate::{BUILT_IN, MOVE, distance};
use super::frame::Frame;
use super::search::{homes, sources};
use super::stage::{Aim, Stage, stages_of};
use super::{guided, manhattan};
use crate::coach::{JobHandle, Limit};
use crate::engine::{Board, Direction, Pos, Size};
use crate::games::slide;
use crate::games::slide::{OuterLine, Region};

const CORE: Size = Size::new(3, 3);
const QUICK_WIDTH: usize = 3;
/// Bounds the memory of a beam's boards, in cells.
const MOST_CELLS: usize = 600_000;
/// The guided beam needs no copy of a board for each position, so it can be this much wider.
const GUIDED_WIDTH: usize = 3;
/// For one line: the width of the beam times the cells of the region, and the largest region that is tried in one go.
const LINE_EFFORT: usize = 30_000;
const WHOLE_CELLS: usize = 36;

/// A second thread works on the board with rows for columns, which leads its beams another way.
pub fn solve(board: &Board, limit: Limit) -> Vec<Direction> {
    let solve = |board: &Board| without_loops(board, &widening_passes(board, limit));
    std::thread::scope(|scope| {
        let other = scope.spawn(|| solve(&transposed(board)).into_iter().map(Direction::transposed).collect());
        [solve(board)].into_iter().chain(other.join()).min_by_key(Vec::len).unwrap_or_default()
    })
}

fn transposed(board: &Board) -> Board {
    let (size, mirror) = (board.size(), |pos: Pos| Pos::new(pos.col, pos.row));
    let turned = Size::new(size.cols, size.rows);
    let kind = |pos| board[mirror(pos)].map_or(0, |tile| turned.index(mirror(slide::home(size, tile))) as u16 + 1);
    Board::from_kinds(turned, turned.positions().map(kind))
}

/// The fewest moves that a beam of fixed width finds for one line, whatever becomes of the other tiles.
pub fn fewest_for_line(board: &Board, line: OuterLine, limit: Limit) -> Option<usize> {
    let (size, cells) = (board.size(), line.region.extent().cells());
    let mut pass = Pass::new(board, LINE_EFFORT / cells, Some(limit));
    for pos in size.positions().filter(|&pos| !line.region.contains(pos)) {
        pass.beam.set_locked(pos, true);
    }
    // The other tiles all get one name, so that the beam is not spent on their order.
    let (other, gap) = (size.index(line.at(0, 1)) as u16, size.cells() as u16 - 1);
    for tile in &mut pass.rivals[0].cells {
        if *tile != gap && line.rest().contains(size.pos((*tile).into())) {
            *tile = other;
        }
    }
    pass.beam.count_only(line.cells());
    let mut found = Vec::new();
    if cells <= WHOLE_CELLS {
        found = pass.beam.run(&pass.rivals, Aim::Everything, pass.width, Sameness::Board, pass.limit);
    }
    stages_of(line).try_for_each(|stage| pass.achieve(stage))?;
    found.iter().chain(&pass.rivals).map(|solved| solved.length as usize).min()
}

/// Cuts out every stretch that returns to a position, as when one stage starts by undoing the end of the last.
fn without_loops(board: &Board, moves: &[Direction]) -> Vec<Direction> {
    let (mut cells, sources) = (homes(board), sources(board.size()));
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
    let onward = std::iter::successors(Some(last_visits[&0]), |&at| Some(last_visits[hashes.get(at + 1)?]));
    onward.filter_map(|at| moves.get(at).copied()).collect()
}

/// It takes milliseconds and has no limit, so there is always an answer.
pub fn quick_pass(board: &Board) -> Vec<Direction> {
    Pass::new(board, QUICK_WIDTH, None).solve().unwrap_or_default()
}

pub fn wide_pass(board: &Board, width: usize, limit: Limit) -> Option<Vec<Direction>> {
    Pass::new(board, width, Some(limit)).solve()
}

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

struct Pass<'a> {
    size: Size,
    beam: Beam,
    rivals: Vec<Partial>,
    width: usize,
    limit: Option<Limit<'a>>,
}

impl<'a> Pass<'a> {
    fn new(board: &Board, width: usize, limit: Option<Limit<'a>>) -> Self {
        Self { size: board.size(), beam: Beam::new(board.size()), rivals: vec![Partial::start(board)], width, limit }
    }

    fn solve(mut self) -> Option<Vec<Direction>> {
        let mut region = Region::whole(self.size);
        let mut plan = Vec::new();
        while region.extent() != CORE {
            let line = OuterLine { region, is_row: region.extent().rows >= region.extent().cols };
            plan.extend(stages_of(line).enumerate().map(|(nth, stage)| (stage, (nth == 0).then_some(region))));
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
            let later = plan[done + 1..].iter().filter(|(stage, _)| !matches!(stage.aim, Aim::Pair(..)));
            self.beam.favour(later.filter_map(|(stage, _)| stage.aim.tiles()[0]));
            self.achieve(stage)?;
        }
        self.rivals.iter().take(16).filter_map(|rival| finish(rival, region)).min_by_key(Vec::len)
    }

    /// Solves a region in one go, which comes far closer to the optimum.
    fn finish_whole(&self, region: Region) -> Option<Vec<Direction>> {
        let frame = |rival: &Partial| Frame::of(&rival.cells, region);
        let rival =
            self.rivals.iter().min_by_key(|rival| MOVE * rival.length + distance(&BUILT_IN.units(frame(rival))))?;
        let rest = guided::solve(frame(rival), region.extent(), GUIDED_WIDTH * self.width, self.limit?)?;
        Some([rival.moves(), rest].concat())
    }

    fn achieve(&mut self, Stage { aim, unless_home }: Stage) -> Option<()> {
        let size = self.size;
        let is_home = |rival: &Partial, tile: Pos| usize::from(rival.cells[size.index(tile)]) == size.index(tile);
        let skips = |rival: &Partial| unless_home.is_some_and(|(a, b)| is_home(rival, a) && is_home(rival, b));
        if let Aim::Pair(_, corner) = aim {
            self.beam.set_locked(corner, false);
        }
        if skips(&self.rivals[0]) {
            self.rivals.retain(skips);
        } else {
            self.rivals = self.search(aim)?;
        }
        match aim {
            Aim::Place { at, .. } => self.beam.set_locked(at, true),
            Aim::Pair(first, second) => [first, second].into_iter().for_each(|tile| self.beam.set_locked(tile, true)),
            Aim::Approach { .. } | Aim::Everything => {}
        }
        Some(())
    }

    /// Tries for the best result first, then falls back on ever wider beams of the kind that cannot get lost.
    fn search(&mut self, aim: Aim) -> Option<Vec<Partial>> {
        let best = self.limit.map(|_| (self.width, Sameness::Board));
        let sure = (0..8).map(|attempt| (QUICK_WIDTH << (2 * attempt), Sameness::Focus));
        let mut attempts = best.into_iter().chain(sure).take_while(|_| !self.limit.is_some_and(Limit::is_reached));
        attempts.find_map(|(width, sameness)| {
            Some(self.beam.run(&self.rivals, aim, width, sameness, self.limit)).filter(|found| !found.is_empty())
        })
    }
}

/// A rival's moves, followed by the shortest solution of its core.
fn finish(rival: &Partial, core: Region) -> Option<Vec<Direction>> {
    let kinds = CORE.positions().map(|pos| {
        let cell = core.size.index(Pos::new(core.corner.row + pos.row, core.corner.col + pos.col));
        let home = core.size.pos(rival.cells[cell].into());
        (CORE.index(Pos::new(home.row - core.corner.row, home.col - core.corner.col)) as u16 + 1) % 9
    });
    let ending = manhattan::solve(&Board::from_kinds(CORE, kinds), Limit::new(Limit::LONGEST, &JobHandle::default()));
    Some([rival.moves(), ending.moves?].concat())
}
