//! Lines, and the cascade that clears them and lets the tiles above fall.

use super::{Board, Event, Events, Floor, Points, Pos, Shift, Size, Tile};

/// A maximal straight run of three or more equal tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub start: Pos,
    pub len: u8,
    pub across: bool,
}

impl Line {
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        let Pos { row, col } = self.start;
        (0..self.len).map(move |n| if self.across { Pos::new(row, col + n) } else { Pos::new(row + n, col) })
    }
}

/// A set of cells.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cells {
    /// One bit for each row that has any.
    rows: u32,
    /// For each row, one bit for each column.
    cols: [u32; Size::LONGEST_SIDE as usize],
}

impl Cells {
    /// Adds a cell, and returns whether it was new.
    #[inline]
    pub fn insert(&mut self, pos: Pos) -> bool {
        self.rows |= 1 << pos.row;
        let row = &mut self.cols[usize::from(pos.row)];
        let before = *row;
        *row |= 1 << pos.col;
        before != *row
    }

    /// Returns the cells in reading order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Pos> {
        bits(self.rows).flat_map(|row| bits(self.cols[usize::from(row)]).map(move |col| Pos::new(row, col)))
    }
}

impl FromIterator<Pos> for Cells {
    fn from_iter<I: IntoIterator<Item = Pos>>(positions: I) -> Self {
        let mut cells = Self::default();
        for pos in positions {
            cells.insert(pos);
        }
        cells
    }
}

/// Returns the indices of the set bits, the lowest first.
#[inline]
fn bits(mut mask: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let lowest = mask.trailing_zeros() as u8;
        mask &= mask - 1;
        Some(lowest)
    })
}

/// The rows and columns that changed. A settled board can have new lines only there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Touched {
    rows: u32,
    cols: u32,
}

impl Touched {
    pub fn everything(size: Size) -> Self {
        Self { rows: (1 << size.rows) - 1, cols: (1 << size.cols) - 1 }
    }

    pub fn cell(pos: Pos) -> Self {
        Self::default().and(pos)
    }

    pub fn and(self, pos: Pos) -> Self {
        Self { rows: self.rows | 1 << pos.row, cols: self.cols | 1 << pos.col }
    }
}

/// Returns every line on the board.
pub fn lines(board: &Board) -> Vec<Line> {
    lines_within(board, Touched::everything(board.size()))
}

fn lines_within(board: &Board, touched: Touched) -> Vec<Line> {
    let mut found = Vec::new();
    let cols = usize::from(board.size().cols);
    // A line across includes a touched column, so it shows within two cells of those.
    let first = (touched.cols.trailing_zeros().saturating_sub(2) as usize).min(cols);
    let last = cols.min(34 - touched.cols.leading_zeros() as usize).max(first);
    let mut occupied_rows = 0_u32;
    for col in bits(touched.cols) {
        let column = board.cells()[usize::from(col)..].iter().step_by(cols);
        occupied_rows |=
            find_runs(column, |row, len| found.push(Line { start: Pos::new(row, col), len, across: false }));
    }
    let lines_down = found.len();
    for row in bits(touched.rows & occupied_rows) {
        let cells = &board.cells()[usize::from(row) * cols..][first..last];
        find_runs(cells.iter(), |col, len| {
            found.push(Line { start: Pos::new(row, first as u8 + col), len, across: true });
        });
    }
    // Which special tiles are made depends on the order, so the lines across come first.
    found.rotate_left(lines_down);
    found
}

/// Calls `report` with the start and the length of each line among the `cells` of one row or column. Returns one bit
/// for each cell that holds something that can match.
#[inline]
fn find_runs<'a>(cells: impl Iterator<Item = &'a Option<Tile>>, mut report: impl FnMut(u8, u8)) -> u32 {
    let mut occupied = 0_u32;
    // One bit for each cell that is like the one before it. This loop is most of the cost of loading and of search,
    // and has no branch.
    let mut repeats = 0_u32;
    let mut previous = 0;
    for (place, cell) in cells.enumerate() {
        let kind = cell.map_or(0, Tile::kind);
        occupied |= u32::from(kind != 0) << place;
        repeats |= u32::from(kind == previous) << place;
        previous = kind;
    }
    repeats &= occupied;
    let starts = (repeats >> 1) & (repeats >> 2) & !repeats;
    for start in bits(starts) {
        report(start, 1 + (repeats >> (start + 1)).trailing_ones() as u8);
    }
    occupied
}

/// Returns whether a tile of `kind` at `pos` would be part of a line. The cell `vacated` counts as another kind.
#[inline]
pub fn would_line_up(board: &Board, pos: Pos, kind: u16, vacated: Option<Pos>) -> bool {
    let size = board.size();
    let at = size.index(pos);
    let vacated = vacated.map_or(usize::MAX, |pos| size.index(pos));
    let is_like = |index: usize| board.cells()[index].map_or(0, Tile::kind) == kind && index != vacated;
    kind != 0
        && (lines_up_along(at, pos.col, size.cols, 1, is_like)
            || lines_up_along(at, pos.row, size.rows, size.cols.into(), is_like))
}

/// Returns whether two like cells make a line with the one at index `at`. That is number `place` along a row or column
/// of `length` cells, which lie `stride` apart.
#[inline(always)]
fn lines_up_along(at: usize, place: u8, length: u8, stride: usize, is_like: impl Fn(usize) -> bool) -> bool {
    let before = place >= 1 && is_like(at - stride);
    let after = place + 1 < length && is_like(at + stride);
    (before && (after || (place >= 2 && is_like(at - 2 * stride))))
        || (after && place + 2 < length && is_like(at + 2 * stride))
}

/// Returns the plain tiles that could go at `pos` without making a line.
pub fn quiet_tiles(board: &Board, pos: Pos, types: u8) -> Vec<Tile> {
    (1..=u16::from(types)).filter(|&kind| !would_line_up(board, pos, kind, None)).map(Tile::new).collect()
}

/// What one step of a cascade takes off the board, earns and leaves behind.
#[derive(Debug, Default)]
pub struct Clearing {
    pub cells: Cells,
    pub points: Points,
    /// The tiles left on cleared cells: new special tiles, or what was only damaged.
    pub forged: Vec<(Pos, Tile)>,
}

impl Clearing {
    /// Clears just the lines. Each is worth its length minus 2, times `multiplier`.
    #[inline]
    pub fn of_lines(lines: &[Line], multiplier: Points) -> Option<Self> {
        if lines.is_empty() {
            return None;
        }
        let mut clearing = Self::default();
        for line in lines {
            for pos in line.cells() {
                clearing.cells.insert(pos);
            }
            clearing.points += Points::from(line.len - 2) * multiplier;
        }
        Some(clearing)
    }
}

/// The totals of a cascade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chain {
    pub steps: u32,
    pub points: Points,
}

/// Runs a cascade to its end. `judge` decides each step from the board, its lines and the step's number. `refill`
/// returns a tile for each gap, or `None` to leave it empty.
#[inline]
pub fn run(
    board: &mut Board,
    mut touched: Touched,
    events: &mut Events,
    mut judge: impl FnMut(&Board, &[Line], u32) -> Option<Clearing>,
    mut refill: impl FnMut() -> Option<Tile>,
) -> Chain {
    let mut chain = Chain::default();
    while let Some(Clearing { cells, points, forged }) = judge(board, &lines_within(board, touched), chain.steps + 1) {
        chain = Chain { steps: chain.steps + 1, points: chain.points + points };
        events.emit(|| Event::Marked { cells: cells.iter().collect(), points, step: chain.steps });
        touched = Touched::default();
        for pos in cells.iter() {
            board.clear(pos);
            touched.cols |= 1 << pos.col;
            // Everything above a cleared cell falls, so those rows change too.
            touched.rows |= (2 << pos.row) - 1;
        }
        for &(pos, tile) in &forged {
            board[pos] = Some(tile);
        }
        events.emit(|| Event::Cleared { cells: cells.iter().collect(), forged });
        if board.is_shaped() {
            touched.rows = Touched::everything(board.size()).rows;
            collapse_shaped(board, bits(touched.cols), events);
            fill_shaped_gaps(board, events, &mut refill);
        } else {
            collapse(board, touched, events);
            fill_gaps(board, touched, events, &mut refill);
        }
    }
    chain
}

/// Lets tiles fall on a plain board. The touched rows must run from the top down to the lowest gap.
fn collapse(board: &mut Board, touched: Touched, events: &mut Events) {
    let depth = touched.rows.count_ones() as u8;
    let mut shifts = Vec::new();
    for col in bits(touched.cols) {
        let mut floor = depth;
        for row in (0..depth).rev() {
            let from = Pos::new(row, col);
            if let Some(tile) = board[from].take() {
                floor -= 1;
                let to = Pos::new(floor, col);
                board[to] = Some(tile);
                if events.are_kept() && from != to {
                    shifts.push(Shift { from, to });
                }
            }
        }
    }
    events.emit(|| Event::Fell(shifts));
}

/// Fills the gaps at the top of the touched columns of a plain board, in reading order.
fn fill_gaps(board: &mut Board, touched: Touched, events: &mut Events, refill: &mut impl FnMut() -> Option<Tile>) {
    let mut added = Vec::new();
    for row in bits(touched.rows) {
        let mut gaps = 0;
        for pos in bits(touched.cols).map(|col| Pos::new(row, col)) {
            if board[pos].is_none() {
                let Some(tile) = refill() else { return };
                board[pos] = Some(tile);
                gaps += 1;
                if events.are_kept() {
                    added.push((pos, tile));
                }
            }
        }
        if gaps == 0 {
            break;
        }
    }
    events.emit(|| Event::Refilled(added));
}

/// Lets the tiles of these columns fall on a shaped board. They pass over holes. A fixed tile holds up what lies on it,
/// and new tiles come in from under it. Plain boards do not share this routine: it would freeze the stones of Versus.
fn collapse_shaped(board: &mut Board, cols: impl Iterator<Item = u8>, events: &mut Events) {
    let mut shifts = Vec::new();
    for col in cols {
        // One bit for each free row that a tile could fall to.
        let mut free = 0_u32;
        for from in (0..board.size().rows).rev().map(|row| Pos::new(row, col)) {
            match board[from] {
                None if board.floor(from) != Floor::Hole => free |= 1 << from.row,
                Some(tile) if tile.is_fixed() => free = 0,
                Some(_) if free != 0 => {
                    let to = Pos::new(free.ilog2() as u8, col);
                    free ^= 1 << to.row | 1 << from.row;
                    board.swap(from, to);
                    if events.are_kept() {
                        shifts.push(Shift { from, to });
                    }
                }
                _ => {}
            }
        }
    }
    events.emit(|| Event::Fell(shifts));
}

/// Fills every gap of a shaped board in reading order, until `refill` returns `None`.
fn fill_shaped_gaps(board: &mut Board, events: &mut Events, refill: &mut impl FnMut() -> Option<Tile>) {
    let mut added = Vec::new();
    for pos in board.size().positions() {
        if board[pos].is_none() && board.floor(pos) != Floor::Hole {
            let Some(tile) = refill() else { return };
            board[pos] = Some(tile);
            if events.are_kept() {
                added.push((pos, tile));
            }
        }
    }
    events.emit(|| Event::Refilled(added));
}
#[cfg(test)]
mod tests {
    use super::*;

    fn clear(size: Size, kinds: &[u16]) -> (Board, Chain, Vec<Event>) {
        let mut board = Board::from_kinds(size, kinds.iter().copied());
        let mut events = Events::kept();
        let classic = |_: &Board, lines: &[Line], step: u32| Clearing::of_lines(lines, step.into());
        let chain = run(&mut board, Touched::everything(size), &mut events, classic, || None);
        (board, chain, events.into_vec())
    }

    #[test]
    fn overlapping_lines_go_together() {
        let (board, chain, events) = clear(Size::new(3, 3), &[1, 1, 1, 1, 2, 1, 1, 3, 2]);
        assert_eq!(chain, Chain { steps: 1, points: 2 });
        assert!(matches!(&events[0], Event::Marked { cells, .. } if cells.len() == 5));
        assert_eq!(board, Board::from_kinds(board.size(), [0, 0, 0, 0, 2, 1, 0, 3, 2]));
    }

    #[test]
    fn later_steps_multiply() {
        let (board, chain, _) = clear(Size::new(2, 5), &[0, 0, 2, 2, 0, 1, 1, 1, 1, 2]);
        assert_eq!(chain, Chain { steps: 2, points: 2 + 2 });
        assert!(board.is_empty());
    }
}
