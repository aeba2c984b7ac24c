//! One player's board with the stones that hang over it. Nothing here is hidden or random.
//!
//! Seeds and records depend on every number here. Other numbers would be another mode.

use crate::engine::cascade::{self, Chain, Clearing, Line, Touched};
use crate::engine::text::counted;
use crate::engine::{Board, Direction, Event, Events, Piece, Points, Pos, Tile};
use crate::games::drop::Column;

/// After this many drops, stones come by themselves. Their rate grows by one a drop in twice `PRESSURE_SPAN` drops.
const CALM_DROPS: u32 = 20;
const PRESSURE_SPAN: u32 = 30;

/// The stones that hang over one column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StonesOverhead {
    /// The stones that fall after the next drop.
    pub next: u32,
    /// The stones that fall one drop later.
    pub later: u32,
}

impl StonesOverhead {
    pub fn total(self) -> u32 {
        self.next + self.later
    }
}

/// What a drop did: its cascade, the stones that it cancelled and sent, and those that were left to fall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Blow {
    pub chain: Chain,
    pub cancelled: u32,
    pub sent: u32,
    pub fell: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Well {
    pub board: Board,
    /// The stones that fall after the next drop, and those that fall after the one that follows.
    pub waiting: [u32; 2],
    /// The column that gets the next stone. Stones go round the columns from left to right.
    next_column: u8,
    pub drops: u32,
    pub has_overflowed: bool,
    /// The column of each stone that found no room.
    pub spilled: Vec<Column>,
}

/// Returns the total of the stones that pressure has brought after this many drops.
fn pressure(drops: u32) -> u32 {
    drops.saturating_sub(CALM_DROPS).saturating_pow(2) / (4 * PRESSURE_SPAN)
}

/// Decides one step of a cascade, which clears the lines and the stones beside them.
fn clearing(board: &Board, lines: &[Line], step: u32) -> Option<Clearing> {
    let multiplier = if step == 1 { 1 } else { step + 1 };
    let mut clearing = Clearing::of_lines(lines, Points::from(multiplier))?;
    for pos in lines.iter().flat_map(|line| line.cells()) {
        for beside in Direction::ALL.into_iter().filter_map(|direction| board.size().step(pos, direction)) {
            if board[beside] == Some(Tile::of_piece(Piece::Stone)) {
                clearing.cells.insert(beside);
            }
        }
    }
    Some(clearing)
}

impl Well {
    pub fn new(board: Board) -> Self {
        Self { board, waiting: [0; 2], next_column: 0, drops: 0, has_overflowed: false, spilled: Vec::new() }
    }

    pub fn stones_waiting(&self) -> u32 {
        self.waiting[0] + self.waiting[1]
    }

    /// Returns a column's share of the waiting stones.
    pub fn overhead(&self, col: u8) -> StonesOverhead {
        let cols = u32::from(self.board.size().cols);
        let place = (u32::from(col) + cols - u32::from(self.next_column)) % cols;
        let share = |stones: u32| stones / cols + u32::from(place < stones % cols);
        let next = share(self.waiting[0]);
        StonesOverhead { next, later: share(self.stones_waiting()) - next }
    }

    /// Returns how many stones found no room in a column.
    pub fn spilled_over(&self, col: u8) -> u32 {
        self.spilled.iter().filter(|column| column.0 == col).count() as u32
    }

    /// Returns the cells of the stones that fell with `blow`, which has to be the last.
    pub fn fallen_with(&self, blow: Blow) -> Vec<Pos> {
        let cols = self.board.size().cols;
        let first_column = (self.next_column + cols - (blow.fell % u32::from(cols)) as u8) % cols;
        let before = Self { waiting: [blow.fell, 0], next_column: first_column, ..self.clone() };
        let mut cells = Vec::new();
        for col in 0..cols {
            let landed = before.overhead(col).next - self.spilled_over(col);
            cells.extend((0..landed).map(|nth| Pos::new((self.room(col) + nth) as u8, col)));
        }
        cells
    }

    /// Returns the free cells of a column.
    #[inline]
    pub fn room(&self, col: u8) -> u32 {
        self.board.landing(col).map_or(0, |at| u32::from(at.row) + 1)
    }

    /// Returns a warning if the waiting stones would not all find room.
    pub fn danger(&self) -> Option<String> {
        let cols = self.board.size().cols;
        let warning = |col, when| format!("Stones overflow column {} {when}: cancel them, or make room!", Column(col));
        if let Some(col) = (0..cols).find(|&col| self.overhead(col).next > self.room(col)) {
            return Some(warning(col, "after this drop"));
        }
        let col = (0..cols).find(|&col| self.overhead(col).total() > self.room(col))?;
        Some(warning(col, "in 2 drops"))
    }

    /// Whether the waiting stones would overflow a column, or leave less than a quarter of the board free.
    pub fn is_nearly_buried(&self) -> bool {
        let cells = self.board.size().cells();
        let taken = self.board.tiles().count() + self.stones_waiting() as usize;
        4 * taken > 3 * cells || self.danger().is_some()
    }

    pub fn receive(&mut self, stones: u32) {
        self.waiting[1] += stones;
    }

    /// Puts a tile on a free cell of `board`, and runs the cascade.
    pub fn land(board: &mut Board, at: Pos, tile: Tile, events: &mut Events) -> Chain {
        board[at] = Some(tile);
        events.emit(|| Event::Landed { tile, at });
        if !cascade::would_line_up(board, at, tile.kind(), None) {
            return Chain::default();
        }
        cascade::run(board, Touched::cell(at), events, clearing, || None)
    }

    /// Plays a drop, and then lets the stones that are due fall. Each of the drop's points cancels a waiting stone. All
    /// but one of the points left over send a stone.
    pub fn drop(&mut self, at: Pos, tile: Tile, events: &mut Events) -> Blow {
        let chain = Self::land(&mut self.board, at, tile, events);
        let points = chain.points.min(u16::MAX.into()) as u32;
        let mut cancelled = 0;
        for stones in &mut self.waiting {
            let gone = (points - cancelled).min(*stones);
            *stones -= gone;
            cancelled += gone;
        }
        let blow = Blow { chain, cancelled, sent: (points - cancelled).saturating_sub(1), fell: self.waiting[0] };
        if blow.cancelled + blow.sent > 0 {
            events.emit(|| Event::Announced { news: blow.in_words(), points: 0 });
        }

        self.let_stones_fall(events);
        self.drops += 1;
        self.waiting = [self.waiting[1], pressure(self.drops) - pressure(self.drops - 1)];
        self.has_overflowed |= !self.spilled.is_empty() || self.board.is_full();
        blow
    }

    fn let_stones_fall(&mut self, events: &mut Events) {
        let stone = Tile::of_piece(Piece::Stone);
        let mut fallen = Vec::new();
        for _ in 0..self.waiting[0] {
            match self.board.landing(self.next_column) {
                Some(at) => {
                    self.board[at] = Some(stone);
                    if events.are_kept() {
                        fallen.push((at, stone));
                    }
                }
                None => self.spilled.push(Column(self.next_column)),
            }
            self.next_column = (self.next_column + 1) % self.board.size().cols;
        }
        if !fallen.is_empty() {
            events.emit(|| Event::Refilled(fallen));
        }
    }
}

impl Blow {
    /// Describes the stones, as in `3 cancelled, 2 sent`.
    pub fn in_words(self) -> String {
        let Self { cancelled, sent, .. } = self;
        if cancelled == 0 {
            format!("{} sent", counted(sent, "stone"))
        } else if sent == 0 {
            format!("{} cancelled", counted(cancelled, "stone"))
        } else {
            format!("{cancelled} cancelled, {sent} sent")
        }
    }
}
