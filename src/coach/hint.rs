//! What the coach has to say before a move.

use strum::{Display, EnumString, VariantNames};

use crate::engine::text::capitalised;
use crate::engine::{Pos, Rules, Tile};
use crate::games::{GameState, Move};

/// What hints lead to, in a game that has a method.
#[derive(Clone, Copy, Debug, PartialEq, EnumString, Display, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum HintStyle {
    Shortest,
    Method,
}

/// A tile, or else the gap, and where it has to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileTarget {
    pub tile: Option<Tile>,
    pub from: Pos,
    pub to: Pos,
}

impl TileTarget {
    pub fn in_words(self) -> String {
        let cell = |pos: Pos| format!("row {}, column {}", pos.row + 1, pos.col + 1);
        let what = self.tile.map_or("The gap".into(), |tile| format!("Tile {}", tile.kind()));
        format!("{what} is at {}, and has to go to {}.", cell(self.from), cell(self.to))
    }
}

/// The best move, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub choice: Move,
    pub why: String,
    /// The cells of the line or the chain that it has in mind.
    pub cells: Vec<Pos>,
    pub tile_target: Option<TileTarget>,
}

impl Hint {
    pub fn new(choice: impl Into<Move>, why: impl Into<String>) -> Self {
        Self { choice: choice.into(), why: why.into(), cells: Vec::new(), tile_target: None }
    }

    /// The hint as it is shown, such as `column 4. Makes a line for +1.`
    pub fn words(&self, state: &GameState) -> String {
        format!("{}. {}.", state.describe(self.choice), capitalised(&self.why))
    }

    pub fn marking(self, cells: Vec<Pos>) -> Self {
        Self { cells, ..self }
    }
}

/// A hint, or the sentence that says why there is none.
pub type Advice = Result<Hint, String>;
