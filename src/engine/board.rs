//! The board that holds the tiles.

use super::{Pos, Size, Tile};
use std::ops::{Index, IndexMut};

/// What lies under a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Floor {
    /// The cell is not part of the board.
    Hole,
    Bare,
    Frost,
    DeepFrost,
}

impl Floor {
    pub fn layers(self) -> u32 {
        match self {
            Self::Hole | Self::Bare => 0,
            Self::Frost => 1,
            Self::DeepFrost => 2,
        }
    }

    /// Returns the floor's mark in a level's file, and on every screen.
    pub fn sign(self) -> Option<char> {
        match self {
            Self::Hole => Some('_'),
            Self::Bare => None,
            Self::Frost => Some('~'),
            Self::DeepFrost => Some('='),
        }
    }
}

/// A grid of cells, each empty or holding a tile.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    cells: Vec<Option<Tile>>,
    /// The floor of each cell. A plain board has none, and so costs nothing more to copy.
    floors: Vec<Floor>,
}

impl Board {
    pub fn empty(size: Size) -> Self {
        Self { size, cells: vec![None; size.cells()], floors: Vec::new() }
    }

    /// Makes a board that can have holes and obstacles, from its cells in reading order.
    pub fn shaped(size: Size, cells: impl IntoIterator<Item = (Option<Tile>, Floor)>) -> Self {
        let all = cells.into_iter().chain(std::iter::repeat((None, Floor::Hole)));
        let (cells, floors) = all.take(size.cells()).unzip();
        Self { size, cells, floors }
    }

    #[inline]
    pub fn is_shaped(&self) -> bool {
        !self.floors.is_empty()
    }

    #[inline]
    pub fn floor(&self, pos: Pos) -> Floor {
        self.floors.get(self.size.index(pos)).copied().unwrap_or(Floor::Bare)
    }

    /// Returns the floor of each cell in reading order, or an empty slice if the board is not shaped.
    pub fn floors(&self) -> &[Floor] {
        &self.floors
    }

    /// Takes a tile off. Unless it is locked or a piece, a layer of the frost under it goes too.
    #[inline]
    pub fn clear(&mut self, pos: Pos) {
        let is_free = self[pos].take().is_some_and(|tile| !tile.is_locked() && tile.piece().is_none());
        if let Some(floor) = self.floors.get_mut(self.size.index(pos))
            && is_free
        {
            *floor = if *floor == Floor::DeepFrost { Floor::Frost } else { Floor::Bare };
        }
    }

    /// Fills a board in reading order from kinds, where 0 is an empty cell.
    pub fn from_kinds(size: Size, kinds: impl IntoIterator<Item = u16>) -> Self {
        let mut board = Self::empty(size);
        for (cell, kind) in board.cells.iter_mut().zip(kinds) {
            *cell = (kind > 0).then(|| Tile::new(kind));
        }
        board
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns the cells in reading order.
    #[inline]
    pub fn cells(&self) -> &[Option<Tile>] {
        &self.cells
    }

    #[inline]
    pub fn cells_mut(&mut self) -> &mut [Option<Tile>] {
        &mut self.cells
    }

    #[inline]
    pub fn rows(&self) -> impl Iterator<Item = &[Option<Tile>]> {
        self.cells.chunks(usize::from(self.size.cols))
    }

    #[inline]
    pub fn tiles(&self) -> impl Iterator<Item = (Pos, Tile)> {
        self.cells.iter().enumerate().filter_map(|(index, cell)| Some((self.size.pos(index), (*cell)?)))
    }

    /// Returns the kind at `pos`, or 0 where nothing can match.
    #[inline]
    pub fn kind(&self, pos: Pos) -> u16 {
        self[pos].map_or(0, Tile::kind)
    }

    pub fn highest_kind(&self) -> u16 {
        self.tiles().map(|(_, tile)| tile.kind()).max().unwrap_or(0)
    }

    /// Counts the tiles of each kind that a cascade game can have. The kind is the index.
    pub fn census(&self) -> [u16; 27] {
        let mut counts = [0; 27];
        for tile in self.cells.iter().flatten() {
            if let Some(count) = counts.get_mut(usize::from(tile.kind())) {
                *count += 1;
            }
        }
        counts
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells.iter().rev().all(Option::is_none)
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.cells.iter().all(Option::is_some)
    }

    #[inline]
    pub fn swap(&mut self, a: Pos, b: Pos) {
        self.cells.swap(self.size.index(a), self.size.index(b));
    }

    /// Returns the lowest free cell of a column, or `None` if it is full.
    #[inline]
    pub fn landing(&self, col: u8) -> Option<Pos> {
        (0..self.size.rows).rev().map(|row| Pos::new(row, col)).find(|&pos| self[pos].is_none())
    }

    /// Finds a tile with an empty cell below it.
    pub fn floating_tile(&self) -> Option<Pos> {
        let floats = |pos: &Pos| pos.row + 1 < self.size.rows && self[Pos::new(pos.row + 1, pos.col)].is_none();
        self.tiles().map(|(pos, _)| pos).find(floats)
    }

    /// Moves every row up one. The top row is lost and the bottom row is left empty.
    pub fn lift(&mut self) {
        let cols = usize::from(self.size.cols);
        self.cells[..cols].fill(None);
        self.cells.rotate_left(cols);
    }
}

impl Index<Pos> for Board {
    type Output = Option<Tile>;

    #[inline]
    fn index(&self, pos: Pos) -> &Option<Tile> {
        &self.cells[self.size.index(pos)]
    }
}

impl IndexMut<Pos> for Board {
    #[inline]
    fn index_mut(&mut self, pos: Pos) -> &mut Option<Tile> {
        &mut self.cells[self.size.index(pos)]
    }
}
