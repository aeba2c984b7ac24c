//! What there is to draw on a board.

use crate::engine::{Direction, Pos, Size, Tile};
use crate::games::Alphabet;
use crate::games::drop::versus::StonesOverhead;
use crate::settings::Colouring;

/// What is particular to one game's board.
#[derive(Clone, Copy)]
pub struct Art {
    pub alphabet: Alphabet,
    pub edge: Edge,
    /// A row above the columns shows the stones that wait.
    pub has_tray: bool,
    /// Returns the cell where a tile belongs, in games whose tiles have one.
    pub home: Option<fn(Size, Tile) -> Pos>,
}

impl Art {
    pub fn home_of(self, tile: Tile, size: Size) -> Option<Pos> {
        let home = self.home?;
        tile.is_plain().then(|| home(size, tile))
    }

    /// Returns which of the theme's colours a tile has.
    pub fn hue(self, tile: Tile, size: Size, colouring: Colouring) -> usize {
        let Some(Pos { row, col }) = self.home_of(tile, size) else {
            return usize::from(tile.kind()).saturating_sub(1);
        };
        usize::from(match colouring {
            Colouring::Rows => row,
            Colouring::Columns => col,
            // The top row has one colour, what is left of the first column the next, and so on inwards.
            Colouring::Fringe if row <= col => 2 * row,
            Colouring::Fringe => 2 * col + 1,
        })
    }
}

/// What stands around the tiles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Bare,
    /// Numbered columns with bars between them, and a tile held above.
    Lanes,
    /// The numbers of the rows and the columns.
    Rulers,
}

/// How bright an asterisk is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Glow {
    /// The tile's own colour, for a cascade so fast that anything brighter would flash.
    Off,
    Warm,
    /// A shockwave is passing through the tile.
    Hot,
}

/// The state that a tile is drawn in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Plain,
    /// About to be cleared, and drawn as an asterisk.
    Marked(Glow),
    /// Being cleared, with the progress from 0 to 1.
    Vanishing(f32),
    /// Where the tile would land.
    Ghost,
    Cursor,
    Picked,
    /// The tile that has to be moved somewhere.
    Wanted,
    /// The coach's choice, and the way it should go.
    Hinted(Direction),
    /// A move that was worse than the coach's.
    Doubted(Direction),
    /// Part of the line or the chain that the coach speaks of.
    Noted,
    /// A stone that fell with the last blow of a match.
    Fallen,
    /// No part of what there is to see.
    Dimmed,
    /// Face down.
    Hidden,
}

impl Look {
    pub fn is_framed(self) -> bool {
        matches!(self, Self::Cursor | Self::Picked | Self::Wanted | Self::Hinted(_) | Self::Doubted(_))
    }
}

/// A tile at a place that can lie between cells.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub tile: Tile,
    pub row: f32,
    pub col: f32,
    pub look: Look,
}

impl Sprite {
    /// Returns the cell nearest to the sprite.
    pub fn cell(&self) -> Pos {
        Pos::new(self.row.round() as u8, self.col.round() as u8)
    }

    pub fn at(pos: Pos, tile: Tile) -> Self {
        Self { tile, row: pos.row.into(), col: pos.col.into(), look: Look::Plain }
    }
}

/// Text on the seam above row `row`, where no label is.
#[derive(Clone, Debug)]
pub struct Popup {
    pub text: String,
    pub row: u8,
    pub col: f32,
}

/// What a game adds to its board for the player: cursor, hint and warning.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub looks: Vec<(Pos, Look)>,
    /// Whether the tiles that have no look of their own are dimmed.
    pub dims_the_rest: bool,
    /// A tile that is not on the board yet.
    pub ghost: Option<(Pos, Tile)>,
    /// The chosen column, with the tile held over it.
    pub lane: Option<(u8, Tile)>,
    /// The column that the coach suggests.
    pub hinted_lane: Option<u8>,
    /// The column of the last drop, on a board that the player only watches.
    pub last_lane: Option<u8>,
    /// The stones over each column.
    pub tray: Vec<StonesOverhead>,
    /// Whether rows rise, so that the next would push a full column over the top.
    pub rises: bool,
    /// A cell that a tile, or else the gap, has to go to.
    pub destination: Option<(Pos, Option<Tile>)>,
    /// The cell to keep in view.
    pub focus: Option<Pos>,
    pub warning: Option<String>,
}

impl Marks {
    /// The cell that the player has chosen. The focus can be elsewhere, on a hint.
    pub fn selection(&self) -> Option<Pos> {
        let cursor = self.looks.iter().find(|(_, look)| matches!(look, Look::Cursor | Look::Picked));
        cursor.map(|&(pos, _)| pos).or(self.ghost.map(|(pos, _)| pos)).or(self.focus)
    }
}
