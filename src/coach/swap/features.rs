//! The features that describe a position of Swap to its networks. They see a board whose gaps have yet to be filled.

use crate::coach::learnt::{Features, Window, WindowScanner};
use crate::engine::{Board, Pos, Power, Rules, Tile};
use crate::games::swap::SwapGame;

/// The most points to the target of a classic game that a network can tell apart.
pub const FURTHEST_TARGET: u64 = 48;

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

fn power_rank(cell: Option<Tile>) -> u8 {
    cell.and_then(Tile::power).map_or(0, |power| power as u8 + 1)
}

/// The cells in a row of [`Surroundings`]: those of the widest board that a network judges, and a margin.
const STRIDE: usize = 16;
const MOST_ROWS: usize = 10;
/// No swap lines up more than two tiles on one side of a cell.
const MARGIN: usize = 2;
const CELLS: usize = STRIDE * (MOST_ROWS + 2 * MARGIN);

/// A board's tiles within a margin of empty cells, so that a cell's neighbours are read without a test for the edge.
struct Surroundings {
    tiles: [Option<Tile>; CELLS],
    kinds: [u8; CELLS],
    rows: u8,
    cols: u8,
}

impl Surroundings {
    fn of(board: &Board) -> Self {
        let mut tiles = [None; CELLS];
        for (row, cells) in board.rows().take(MOST_ROWS).enumerate() {
            let cols = cells.len().min(STRIDE);
            tiles[(MARGIN + row) * STRIDE..][..cols].copy_from_slice(&cells[..cols]);
        }
        let mut kinds = [0; CELLS];
        for cell in 0..CELLS {
            kinds[cell] = tiles[cell].map_or(0, |tile: Tile| tile.kind() as u8);
        }
        Self { tiles, kinds, rows: board.size().rows, cols: board.size().cols }
    }

    /// Returns the arm that leads from `cell` by steps of `way`.
    #[inline]
    fn arm(&self, cell: usize, way: isize) -> Arm {
        let near = cell.wrapping_add_signed(way);
        let far = cell.wrapping_add_signed(2 * way);
        let goes_on = u8::from(self.kinds[far] == self.kinds[near]);
        let power = power_rank(self.tiles[near]).max(goes_on * power_rank(self.tiles[far]));
        Arm { kind: self.kinds[near], length: 1 + goes_on, power }
    }

    /// Returns the cells where a neighbour could move in and make a line. Few pass this test, which has no branch and
    /// so compiles to vector instructions.
    fn open_cells(&self) -> impl Iterator<Item = u8> + use<> {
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
        let mut open = [0; STRIDE * MOST_ROWS];
        let mut count = 0;
        for row in 0..usize::from(self.rows) {
            for col in 0..usize::from(self.cols) {
                let cell = row * STRIDE + col;
                open[count] = (cell + MARGIN * STRIDE) as u8;
                count += usize::from(is_open[cell]);
            }
        }
        open.into_iter().take(count)
    }
}

/// The like tiles that lead away from a cell in one direction, as far as a swap could line them up.
#[derive(Clone, Copy)]
struct Arm {
    kind: u8,
    length: u8,
    /// The highest rank of a power among them.
    power: u8,
}

/// Adds the lines that one swap could make. This is the hottest code of a review, so it counts rather than branches.
pub fn add_swaps(features: &mut Features, board: &Board, left: usize) {
    const WAYS: [isize; 4] = [-1, 1, -(STRIDE as isize), STRIDE as isize];
    let each = features.group([4, 3, 5]);
    let mut count = 0;
    let mut best = 0;
    let surroundings = Surroundings::of(board);
    for cell in surroundings.open_cells() {
        let cell = usize::from(cell);
        if surroundings.tiles[cell].is_none_or(Tile::is_fixed) {
            continue;
        }
        let arm = |way: usize| surroundings.arm(cell, WAYS[way]);
        let arms = [arm(0), arm(1), arm(2), arm(3)];
        for from in 0..arms.len() {
            let kind = arms[from].kind;
            let incoming = surroundings.tiles[cell.wrapping_add_signed(WAYS[from])];
            // The first of each array is for the row, and the second for the column.
            let mut lengths = [1, 1];
            let mut powers = [power_rank(incoming); 2];
            for way in 0..arms.len() {
                let joins = u8::from((way != from) & (arms[way].kind == kind));
                lengths[way / 2] += joins * arms[way].length;
                powers[way / 2] = powers[way / 2].max(joins * arms[way].power);
            }
            let makes_a_line = (kind != 0) & (kind != surroundings.kinds[cell]) & (lengths[0].max(lengths[1]) >= 3);
            if !makes_a_line || incoming.is_some_and(Tile::is_fixed) {
                continue;
            }
            let shape = match lengths.into() {
                (5.., _) | (_, 5..) => 3,
                (3.., 3..) => 2,
                (4, _) | (_, 4) => 1,
                _ => 0,
            };
            let power = if lengths[0] >= lengths[1] { powers[0] } else { powers[1] };
            let row = cell / STRIDE - MARGIN;
            features.add(each, [shape, power.into(), row / 2]);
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
