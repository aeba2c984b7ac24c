//! A 5×5 position in one number. A smaller one lies in its lower right corner, behind lines that are solved.

use crate::engine::{Pos, Size};
use crate::games::slide::Region;

const GAP: u8 = Frame::CELLS as u8 - 1;
const BITS: u8 = 5;

#[derive(Clone, Copy, PartialEq)]
pub struct Frame {
    /// For each cell, the cell where its tile belongs.
    homes: u128,
    pub gap: u8,
}

/// One tile's move.
#[derive(Clone, Copy)]
pub struct TileMove {
    pub tile: u8,
    pub from: u8,
    pub to: u8,
}

impl Frame {
    pub const SIZE: Size = Size::new(5, 5);
    pub const CELLS: usize = 25;

    fn new(home_at: impl Fn(u8) -> u8) -> Self {
        Self {
            homes: (0..=GAP).map(|cell| u128::from(home_at(cell)) << (BITS * cell)).sum(),
            gap: (0..GAP).find(|&cell| home_at(cell) == GAP).unwrap_or(GAP),
        }
    }

    pub fn goal() -> Self {
        Self::new(|cell| cell)
    }

    /// Returns whether a region of this extent fits in a frame.
    pub fn holds(extent: Size) -> bool {
        extent.rows <= Self::SIZE.rows && extent.cols <= Self::SIZE.cols
    }

    /// Returns the part of the frame that a region of this extent takes.
    pub fn part(extent: Size) -> Region {
        Region { size: Self::SIZE, corner: Pos::new(Self::SIZE.rows - extent.rows, Self::SIZE.cols - extent.cols) }
    }

    /// Makes the frame of a region of a board. `homes` has the home of the tile on each cell of the board.
    pub fn of(homes: &[u16], region: Region) -> Self {
        let part = Self::part(region.extent());
        let translate = |cell: usize, from: Region, to: Region| {
            let Pos { row, col } = from.size.pos(cell);
            to.size.index(Pos::new(row - from.corner.row + to.corner.row, col - from.corner.col + to.corner.col))
        };
        Self::new(|cell| {
            if !part.contains(Self::SIZE.pos(cell.into())) {
                return cell;
            }
            let home = homes[translate(cell.into(), part, region)];
            translate(home.into(), region, part) as u8
        })
    }

    #[inline]
    fn home_at(self, cell: u8) -> u8 {
        (self.homes >> (BITS * cell)) as u8 % (1 << BITS)
    }

    /// Returns each tile with its cell.
    pub fn tiles(self) -> impl Iterator<Item = (u8, u8)> {
        (0..=GAP).filter(move |&cell| cell != self.gap).map(move |cell| (self.home_at(cell), cell))
    }

    /// Returns the position with its rows and columns exchanged, which is equally far from the goal.
    pub fn transposed(self) -> Self {
        let mirror = |cell: u8| cell % Self::SIZE.cols * Self::SIZE.cols + cell / Self::SIZE.cols;
        Self::new(|cell| mirror(self.home_at(mirror(cell))))
    }

    /// Moves the tile on cell `from` into the gap, and returns the new position and the move.
    #[inline]
    pub fn after(self, from: u8) -> (Self, TileMove) {
        let tile = self.home_at(from);
        let to = self.gap;
        let change = u128::from(tile ^ GAP);
        let homes = self.homes ^ change << (BITS * from) ^ change << (BITS * to);
        (Self { homes, gap: from }, TileMove { tile, from, to })
    }

    #[inline]
    pub fn hash(self) -> u64 {
        let product =
            u128::from(self.homes as u64 ^ 0x9e37_79b9_7f4a_7c15) * (self.homes >> 64 ^ 0xbf58_476d_1ce4_e5b9);
        ((product >> 64) as u64 ^ product as u64).wrapping_mul(0x94d0_49bb_1331_11eb)
    }
}
