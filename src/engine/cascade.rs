//! Lines, and the cascade that clears them and lets the tiles above fall.

use super::{Board, Event, Events, Floor, Points, Pos, Shift, Size, Tile};

const SHORTEST_LINE: u8 = 3;

/// A maximal straight run of three or more equal tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub start: Pos,
    pub len: u8,
    pub across: bool,
}

impl Line {
    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        let Pos { row, col } = self.start;
        (0..self.len).map(move |n| if self.across { Pos::new(row, col + n) } else { Pos::new(row + n, col) })
    }
}

/// A set of cells: one bit for each column of each row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cells([u32; Size::LONGEST_SIDE as usize]);

impl Cells {
    /// Adds a cell, and returns whether it was new.
    #[inline]
    pub fn insert(&mut self, pos: Pos) -> bool {
        let row = &mut self.0[usize::from(pos.row)];
        let before = *row;
        *row |= 1 << pos.col;
        before != *row
    }

    /// Returns the cells in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Pos> {
        (0..).zip(self.0).flat_map(|(row, cols)| bits(cols).map(move |col| Pos::new(row, col)))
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
    let Size { rows, cols } = board.size();
    let mut found = Vec::new();
    // A line across includes a touched column, so it shows within two cells of those.
    let first = touched.cols.trailing_zeros().saturating_sub(2) as u8;
    let last = cols.min(34 - touched.cols.leading_zeros() as u8);
    for row in bits(touched.rows) {
        let kind_at = |col| board.kind(Pos::new(row, col));
        find_runs(first..last, kind_at, |col, len| found.push(Line { start: Pos::new(row, col), len, across: true }));
    }
    for col in bits(touched.cols) {
        let kind_at = |row| board.kind(Pos::new(row, col));
        find_runs(0..rows, kind_at, |row, len| found.push(Line { start: Pos::new(row, col), len, across: false }));
    }
    found
}

/// Calls `report` with the start and the length of each line within `span` of one row or column.
fn find_runs(span: std::ops::Range<u8>, kind_at: impl Fn(u8) -> u16, mut report: impl FnMut(u8, u8)) {
    let mut start = span.start;
    while start.saturating_add(SHORTEST_LINE) <= span.end {
        let kind = kind_at(start);
        // One rarely taken branch per cell: this loop is most of the cost of loading and of search.
        if (kind != 0) & (kind == kind_at(start + 1)) & (kind == kind_at(start + 2)) {
            let len = (start..span.end).take_while(|&at| kind_at(at) == kind).count() as u8;
            report(start, len);
            start += len;
        } else {
            start += 1;
        }
    }
}

/// Returns whether a tile of `kind` at `pos` would be part of a line. The cell `vacated` counts as another kind.
pub fn would_line_up(board: &Board, pos: Pos, kind: u16, vacated: Option<Pos>) -> bool {
    let size = board.size();
    let same = |down: i8, right: i8| {
        let other = Pos::new(pos.row.wrapping_add_signed(down), pos.col.wrapping_add_signed(right));
        size.contains(other) && board.kind(other) == kind && Some(other) != vacated
    };
    let along = |down: i8, right: i8| {
        let before = same(-down, -right);
        let after = same(down, right);
        (before && (after || same(-2 * down, -2 * right))) || (after && same(2 * down, 2 * right))
    };
    kind != 0 && (along(0, 1) || along(1, 0))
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
    pub fn of_lines(lines: &[Line], multiplier: Points) -> Option<Self> {
        if lines.is_empty() {
            return None;
        }
        Some(Self {
            cells: lines.iter().flat_map(|line| line.cells()).collect(),
            points: lines.iter().map(|line| Points::from(line.len - 2)).sum::<Points>() * multiplier,
            forged: Vec::new(),
        })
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
/// and new tiles come in from under it.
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
