//! A position of Drop as the coach works with it: only what is on the screen.

use arrayvec::ArrayVec;

use crate::engine::cascade::Chain;
use crate::engine::{Board, Direction, Events, Mode, Points, Pos, Rules, Size, Tile};
use crate::games::drop::{CLEAR_BONUS, Column, DropGame, Pace, land};

/// No letter has this kind or a higher one.
const FIRST_BLANK: u16 = 32;

/// A game of Drop without its hidden tiles, in which the search can try any tile.
#[derive(Clone, PartialEq)]
pub struct DropPosition {
    pub board: Board,
    pub mode: Mode,
    /// The letters in play at the start of the game.
    first_types: u8,
    turns: u32,
    /// What the drops that led here have earned.
    pub points: Points,
    pub is_lost: bool,
    /// The column that a rise pushed over the top.
    pub overflowed: Option<Column>,
}

/// A tile that would start a cascade if it came next.
pub struct Trigger {
    pub at: Pos,
    pub tile: Tile,
    pub chain: Chain,
}

/// Returns the cell where a tile would land, for each column that has room.
pub fn landings(board: &Board) -> impl Iterator<Item = Pos> + use<> {
    let mut landings = ArrayVec::<Pos, { Size::LONGEST_SIDE as usize }>::new();
    for col in 0..board.size().cols {
        if let Some(at) = board.landing(col) {
            landings.push(at);
        }
    }
    landings.into_iter()
}

/// Counts the free cells of a column.
#[inline]
pub fn room(board: &Board, col: u8) -> u8 {
    board.landing(col).map_or(0, |at| at.row + 1)
}

/// Returns a tile that matches no letter, and no blank of another number.
pub fn blank(number: u16) -> Tile {
    Tile::new(FIRST_BLANK + number)
}

/// Returns the tiles that would make a line at `at`.
#[inline]
pub fn lining_up(board: &Board, at: Pos) -> impl Iterator<Item = Tile> + use<> {
    let kind = |down: u8, right: i8| {
        let pos = Pos::new(at.row + down, at.col.wrapping_add_signed(right));
        if board.size().contains(pos) { board.kind(pos) } else { 0 }
    };
    let below = kind(1, 0);
    let left = kind(0, -1);
    let right = kind(0, 1);
    let far_below = kind(2, 0);
    let far_left = kind(0, -2);
    let far_right = kind(0, 2);
    // Nothing lies above a free cell, so a line there goes down or across. No processor could predict these tests, so
    // they have no branch.
    let lines_up = |letter: u16| {
        (letter != 0)
            & ((letter == below) & (letter == far_below)
                | (letter == left) & ((letter == right) | (letter == far_left))
                | (letter == right) & (letter == far_right))
    };
    let mut letters = [0; 3];
    let mut count = 0;
    for (letter, is_new) in [(below, true), (left, left != below), (right, (right != below) & (right != left))] {
        letters[count] = letter;
        count += usize::from(is_new & lines_up(letter));
    }
    (0..count).map(move |nth| Tile::new(letters[nth]))
}

/// Returns the cells beside `at` that hold `tile`.
pub fn like_neighbours(board: &Board, at: Pos, tile: Tile) -> Vec<Pos> {
    let mut like = Vec::new();
    for direction in Direction::ALL {
        like.extend(board.size().step(at, direction).filter(|&pos| board[pos] == Some(tile)));
    }
    like
}

/// Returns the triggers at the free cell `at`.
fn triggers_at(board: &Board, at: Pos, mode: Mode) -> impl Iterator<Item = Trigger> {
    lining_up(board, at).map(move |tile| {
        let chain = land(&mut board.clone(), at, tile, mode, &mut Events::ignored());
        Trigger { at, tile, chain }
    })
}

impl DropPosition {
    pub fn of(game: &DropGame) -> Self {
        let board = game.board().clone();
        let mode = game.mode();
        let turns = game.turns();
        Self { board, mode, first_types: game.first_types(), turns, points: 0, is_lost: false, overflowed: None }
    }

    pub fn pace(&self) -> Option<Pace> {
        (self.mode == Mode::Marathon).then(|| Pace::after(self.turns))
    }

    /// Returns the drops until a row rises, if rows rise in this mode.
    pub fn countdown(&self) -> Option<u32> {
        self.pace().map(|pace| pace.countdown)
    }

    pub fn types(&self) -> u8 {
        (self.first_types + self.pace().map_or(0, Pace::added_types)).min(26)
    }

    pub fn triggers(&self) -> impl Iterator<Item = Trigger> {
        landings(&self.board).flat_map(|at| triggers_at(&self.board, at, self.mode))
    }

    /// Returns the trigger that would earn most, among those of `tile` if one is given.
    pub fn best_trigger(&self, tile: Option<Tile>) -> Option<Trigger> {
        let wanted = self.triggers().filter(|trigger| !self.is_lost && tile.is_none_or(|tile| tile == trigger.tile));
        wanted.filter(|trigger| trigger.tile.kind() < FIRST_BLANK).max_by_key(|trigger| trigger.chain.points)
    }

    pub fn full_column(&self) -> Option<Column> {
        (0..self.board.size().cols).find(|&col| self.board[Pos::new(0, col)].is_some()).map(Column)
    }

    /// Returns the cascade that a drop would start.
    pub fn chain(&self, at: Pos, tile: Tile) -> Chain {
        land(&mut self.board.clone(), at, tile, self.mode, &mut Events::ignored())
    }

    /// Returns the position after a drop. Nobody can see a row before it rises, so it rises as blanks.
    pub fn after(&self, at: Pos, tile: Tile) -> Self {
        let mut next = self.clone();
        next.points += land(&mut next.board, at, tile, self.mode, &mut Events::ignored()).points;
        next.turns += 1;
        if let Some(pace) = self.pace() {
            if next.board.is_empty() {
                next.points += CLEAR_BONUS;
            }
            if pace.countdown == 1 {
                next.raise_blanks();
            }
        }
        next.is_lost |= next.board.is_full();
        next
    }

    fn raise_blanks(&mut self) {
        let Size { rows, cols } = self.board.size();
        self.overflowed = self.full_column();
        self.is_lost = self.overflowed.is_some();
        self.board.lift();
        // Rows that rise one after the other must not match either.
        let first = (self.turns % 5) as u16 * u16::from(cols);
        for col in 0..cols {
            self.board[Pos::new(rows - 1, col)] = Some(blank(first + u16::from(col)));
        }
    }
}
