//! The features that describe a position of Swap to its networks. They see a board whose gaps have yet to be filled.

use arrayvec::ArrayVec;

use crate::coach::learnt::{Features, Window, WindowScanner};
use crate::engine::{Board, Pos, Power, Rules, Tile};
use crate::games::swap::SwapGame;

/// The most points to the target of a classic game that a network can tell apart.
pub const FURTHEST_TARGET: u64 = 48;
/// No swap lines up more than two tiles on one side of a cell.
const ARM: i8 = 2;

/// Starts a set of features with the patterns of like tiles, which come before all others.
pub fn patterns(board: &Board) -> Features {
    let scanner = WindowScanner::of(board);
    let mut features = Features::new();
    for window in [Window::WIDE, Window::TALL, Window::ROW, Window::COLUMN] {
        let patterns = features.pattern_group(1);
        scanner.slide(&window, |_, pattern| features.add(patterns, [0, pattern]));
    }
    features
}

pub fn features(game: &SwapGame) -> Features {
    let board = game.board();
    let mut features = patterns(game.board());
    // What is left of the game: moves in Arcade, and points in Classic.
    let left = match game.moves_left() {
        Some(moves) => moves as usize,
        None => game.target().unwrap_or(0).saturating_sub(game.score()).min(FURTHEST_TARGET) as usize,
    };
    let size = board.size();
    let types = usize::from(game.types()).saturating_sub(5);
    let values_of_left = FURTHEST_TARGET as usize + 1;
    features.one_of([4, values_of_left], [types, left]);
    features.one_of([4, 7, 17], [types, size.cells().isqrt().saturating_sub(4), left.div_ceil(3)]);
    features.one_of([11, 11], [size.rows.into(), size.cols.into()]);
    let gaps = board.cells().iter().filter(|cell| cell.is_none()).count();
    features.one_of([4, 24], [types, gaps.div_ceil(2)]);
    add_swaps(&mut features, board, left);
    add_special_tiles(&mut features, board, left);
    features
}

fn power_rank(power: Option<Power>) -> usize {
    power.map_or(0, |power| power as usize + 1)
}

/// The cells in a row of [`Surroundings`]: those of the widest board that a network judges, and a margin.
const STRIDE: usize = 16;
const MOST_ROWS: usize = 10;
const MARGIN: usize = ARM as usize;

/// A board's kinds within a margin of empty cells, so that a cell's neighbours are read without a test for the edge.
struct Surroundings {
    kinds: [u8; STRIDE * (MOST_ROWS + 2 * MARGIN)],
    rows: u8,
    cols: u8,
}

impl Surroundings {
    fn of(board: &Board) -> Self {
        let mut kinds = [0; STRIDE * (MOST_ROWS + 2 * MARGIN)];
        for (row, cells) in board.rows().take(MOST_ROWS + MARGIN).enumerate() {
            for (col, cell) in cells.iter().take(STRIDE).enumerate() {
                kinds[(MARGIN + row) * STRIDE + col] = cell.map_or(0, |tile| tile.kind() as u8);
            }
        }
        Self { kinds, rows: board.size().rows, cols: board.size().cols }
    }

    /// Returns the cells where a neighbour could move in and make a line. Few pass this test, which has no branch and
    /// so compiles to vector instructions.
    fn open_cells(&self) -> ArrayVec<Pos, { STRIDE * MOST_ROWS }> {
        let mut is_open = [false; STRIDE * MOST_ROWS];
        for (cell, is_open) in is_open.iter_mut().enumerate() {
            let at = cell + MARGIN * STRIDE;
            let left = self.kinds[at - 1];
            let right = self.kinds[at + 1];
            let up = self.kinds[at - STRIDE];
            let down = self.kinds[at + STRIDE];
            let is_pair = |near: u8, far: usize| (near != 0) & (near == self.kinds[far]);
            let is_among = |kind: u8, a: u8, b: u8| (kind == a) | (kind == b);
            let is_split_across = (left != 0) & (left == right);
            let is_split_down = (up != 0) & (up == down);
            *is_open = (is_pair(left, at - 2) | is_split_across) & is_among(left, up, down)
                | (is_pair(up, at - 2 * STRIDE) | is_split_down) & is_among(up, left, right)
                | is_pair(right, at + 2) & is_among(right, up, down)
                | is_pair(down, at + 2 * STRIDE) & is_among(down, left, right)
                | is_split_across & (is_pair(left, at - 2) | is_pair(right, at + 2))
                | is_split_down & (is_pair(up, at - 2 * STRIDE) | is_pair(down, at + 2 * STRIDE));
        }
        let mut open = ArrayVec::new();
        for row in 0..self.rows {
            for col in 0..self.cols {
                if is_open[usize::from(row) * STRIDE + usize::from(col)] {
                    open.push(Pos::new(row, col));
                }
            }
        }
        open
    }
}

/// Adds the lines that one swap could make.
pub fn add_swaps(features: &mut Features, board: &Board, left: usize) {
    let size = board.size();
    let each = features.group([4, 3, 5]);
    let mut count = 0;
    let mut best = 0;
    let at = |pos: Pos, (down, right): (i8, i8)| {
        let other = Pos::new(pos.row.wrapping_add_signed(down), pos.col.wrapping_add_signed(right));
        if size.contains(other) { board[other] } else { None }
    };
    let surroundings = Surroundings::of(board);
    for pos in surroundings.open_cells() {
        let Some(here) = board[pos].filter(|tile| !tile.is_fixed()) else { continue };
        let ways = [(0, -1), (0, 1), (-1, 0), (1, 0)];
        let kind_at = |way| at(pos, way).map_or(0, Tile::kind);
        let neighbours = [kind_at(ways[0]), kind_at(ways[1]), kind_at(ways[2]), kind_at(ways[3])];
        for (from, &kind) in neighbours.iter().enumerate() {
            // Another neighbour has to be of the kind that comes in.
            if kind == 0
                || kind == here.kind()
                || neighbours.iter().filter(|&&other| other == kind).count() < 2
                || at(pos, ways[from]).is_some_and(Tile::is_fixed)
            {
                continue;
            }
            // The first of each array is for the row, and the second for the column.
            let mut lengths = [1, 1];
            let mut powers = [power_rank(at(pos, ways[from]).and_then(Tile::power)); 2];
            for (way, &(down, right)) in ways.iter().enumerate().filter(|&(way, _)| way != from) {
                let arm = (1..=ARM).map_while(|n| at(pos, (n * down, n * right)).filter(|tile| tile.kind() == kind));
                for tile in arm {
                    lengths[way / 2] += 1;
                    powers[way / 2] = powers[way / 2].max(power_rank(tile.power()));
                }
            }
            let shape = match lengths.into() {
                (5.., _) | (_, 5..) => 3,
                (3.., 3..) => 2,
                (4, _) | (_, 4) => 1,
                (3, _) | (_, 3) => 0,
                _ => continue,
            };
            let power = if lengths[0] >= lengths[1] { powers[0] } else { powers[1] };
            features.add(each, [shape, power, usize::from(pos.row) / 2]);
            count += 1;
            best = best.max(shape);
        }
    }
    features.one_of([16], [count]);
    features.one_of([4, 12], [best, left]);
}

/// Adds where the special tiles stand, and how near they are to each other.
pub fn add_special_tiles(features: &mut Features, board: &Board, left: usize) {
    let size = board.size();
    let specials = specials(board);
    let places = features.group([3, 8, 3]);
    let time = features.group([3, 10]);
    let pairs = features.group([3, 3, 6, 4]);
    let neighbours = features.group([5, 6]);
    for (nth, &(pos, power)) in specials.iter().enumerate() {
        let power = power as usize;
        let from_the_side = pos.col.min(size.cols - 1 - pos.col);
        features.add(places, [power, usize::from(size.rows - 1 - pos.row), from_the_side.into()]);
        features.add(time, [power, left]);
        for &(above, other) in &specials[nth.saturating_sub(6)..nth] {
            let other = other as usize;
            features.add(pairs, [other, power, usize::from(pos.row - above.row), pos.col.abs_diff(above.col).into()]);
            if pos.distance(above) == 1 {
                features.add(neighbours, [other + power, left]);
            }
        }
    }
    features.one_of([7, 8], [specials.len(), left / 2]);
}

/// Returns the special tiles on a board.
pub fn specials(board: &Board) -> Vec<(Pos, Power)> {
    let mut specials = Vec::new();
    for (index, cell) in board.cells().iter().enumerate() {
        if let Some(power) = cell.and_then(Tile::power) {
            specials.push((board.size().pos(index), power));
        }
    }
    specials
}
