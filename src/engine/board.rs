//! Tiles and the board that holds them.

use super::{Pos, Size};
use serde::Deserialize;
use std::num::NonZeroU16;
use std::ops::{Index, IndexMut};
use strum::{IntoStaticStr, VariantArray};

/// What makes a tile special, the weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, Deserialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Power {
    Blast,
    Cross,
    Prism,
}

impl Power {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What marks it where there is no colour.
    pub fn sign(self) -> char {
        match self {
            Self::Blast => '#',
            Self::Cross => '+',
            Self::Prism => '@',
        }
    }

    pub fn effect(self) -> &'static str {
        match self {
            Self::Blast => "clears the tiles around it",
            Self::Cross => "clears its row and column",
            Self::Prism => "clears the number it is swapped with",
        }
    }
}

/// A letter, a number or a special tile, packed so that boards copy and compare quickly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile(NonZeroU16);

impl Tile {
    const KIND_BITS: u16 = 10;
    const KIND_MASK: u16 = (1 << Self::KIND_BITS) - 1;

    /// The plain tile of a kind, counted from 1.
    pub fn new(kind: u16) -> Self {
        Self(NonZeroU16::new(kind).unwrap_or(NonZeroU16::MIN))
    }

    /// The letter or number, from 1. A prism has kind 0, which matches nothing.
    pub fn kind(self) -> u16 {
        self.0.get() & Self::KIND_MASK
    }

    pub fn power(self) -> Option<Power> {
        match self.0.get() >> Self::KIND_BITS {
            0 => None,
            1 => Some(Power::Blast),
            2 => Some(Power::Cross),
            _ => Some(Power::Prism),
        }
    }

    pub fn with_power(self, power: Power) -> Self {
        match power {
            Power::Blast => Self::new(self.kind() | 1 << Self::KIND_BITS),
            Power::Cross => Self::new(self.kind() | 2 << Self::KIND_BITS),
            Power::Prism => Self::new(3 << Self::KIND_BITS),
        }
    }
}

/// A grid of cells, each empty or holding a tile.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    cells: Vec<Option<Tile>>,
}

impl Board {
    pub fn empty(size: Size) -> Self {
        Self { size, cells: vec![None; size.cells()] }
    }

    /// Fills a board in reading order from kinds, where 0 is an empty cell.
    pub fn from_kinds(size: Size, kinds: impl IntoIterator<Item = u16>) -> Self {
        let mut board = Self::empty(size);
        for (cell, kind) in board.cells.iter_mut().zip(kinds) {
            *cell = (kind > 0).then(|| Tile::new(kind));
        }
        board
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells in reading order.
    pub fn cells(&self) -> &[Option<Tile>] {
        &self.cells
    }

    pub fn cells_mut(&mut self) -> &mut [Option<Tile>] {
        &mut self.cells
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Option<Tile>]> {
        self.cells.chunks(usize::from(self.size.cols))
    }

    pub fn tiles(&self) -> impl Iterator<Item = (Pos, Tile)> {
        self.size.positions().zip(&self.cells).filter_map(|(pos, cell)| Some((pos, (*cell)?)))
    }

    /// The kind at `pos`, or 0 where nothing can match.
    pub fn kind(&self, pos: Pos) -> u16 {
        self[pos].map_or(0, Tile::kind)
    }

    pub fn highest_kind(&self) -> u16 {
        self.tiles().map(|(_, tile)| tile.kind()).max().unwrap_or(0)
    }

    /// How many tiles there are of each kind that a cascade game can have.
    pub fn census(&self) -> [u16; 27] {
        let mut counts = [0; 27];
        for tile in self.cells.iter().flatten() {
            if let Some(count) = counts.get_mut(usize::from(tile.kind())) {
                *count += 1;
            }
        }
        counts
    }

    pub fn is_empty(&self) -> bool {
        self.cells.iter().rev().all(Option::is_none)
    }

    pub fn is_full(&self) -> bool {
        self.cells.iter().all(Option::is_some)
    }

    pub fn swap(&mut self, a: Pos, b: Pos) {
        self.cells.swap(self.size.index(a), self.size.index(b));
    }

    /// The lowest free cell of a column, unless it is full.
    pub fn landing(&self, col: u8) -> Option<Pos> {
        (0..self.size.rows).rev().map(|row| Pos::new(row, col)).find(|&pos| self[pos].is_none())
    }

    /// A tile with an empty cell below it, if there is one.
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

    fn index(&self, pos: Pos) -> &Option<Tile> {
        &self.cells[self.size.index(pos)]
    }
}

impl IndexMut<Pos> for Board {
    fn index_mut(&mut self, pos: Pos) -> &mut Option<Tile> {
        &mut self.cells[self.size.index(pos)]
    }
}
