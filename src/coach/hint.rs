//! Hints, and what the hints and reasons of every game are made of: common phrases, and the cells to mark.

use strum::{Display, EnumString, VariantNames};

use crate::engine::text::capitalised;
use crate::engine::{Board, Event, Events, Points, Pos, Rules, Tile};
use crate::games::{GameState, Move};

/// Whether Slide's hints follow the shortest solution or the method that the lessons teach.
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
    /// The cells of the line or the chain that the move aims at.
    pub cells: Vec<Pos>,
    pub tile_target: Option<TileTarget>,
}

impl Hint {
    pub fn new(choice: impl Into<Move>, why: impl Into<String>) -> Self {
        Self { choice: choice.into(), why: why.into(), cells: Vec::new(), tile_target: None }
    }

    /// Returns the hint as it is shown, such as `column 4. Makes a line for +1.`
    pub fn words(&self, state: &GameState) -> String {
        format!("{}. {}.", state.describe(self.choice), capitalised(&self.why))
    }

    pub fn marking(self, cells: Vec<Pos>) -> Self {
        Self { cells, ..self }
    }
}

/// A hint, or the sentence that says why there is none.
pub type HintResult = Result<Hint, String>;

/// Names a cascade: `a line`, or `a chain of 3`.
pub fn cascade(steps: u32) -> String {
    if steps > 1 { format!("a chain of {steps}") } else { "a line".into() }
}

/// Says that a move starts a cascade: `makes a line`, or `starts a chain of 3`.
pub fn starting(steps: u32) -> String {
    format!("{} {}", if steps > 1 { "starts" } else { "makes" }, cascade(steps))
}

/// Says what a move scores, as in `makes a line for +10`.
pub fn scores(steps: u32, points: Points) -> String {
    format!("{} for +{points}", starting(steps))
}

/// Says how little a move scores, as in `makes a line for only +10` or `clears nothing`.
pub fn scores_only(steps: u32, points: Points) -> String {
    if steps == 0 { "clears nothing".into() } else { format!("{} for only +{points}", starting(steps)) }
}

/// Returns where the tiles that `moves` clear stand now. A tile that is yet to land counts if its cell is free now.
pub fn cleared_by<G: Rules>(start: &G, moves: &[G::Move]) -> Vec<Pos> {
    let mut game = start.clone();
    let mut events = Events::kept();
    for &choice in moves {
        if game.play(choice, &mut events).is_err() {
            break;
        }
    }
    origins_of_cleared(start.board(), &events.into_vec())
}

fn origins_of_cleared(board: &Board, events: &[Event]) -> Vec<Pos> {
    let size = board.size();
    // For each cell, where the tile that is now in it stood at the start.
    let mut origins: Vec<Option<Pos>> = size.positions().map(|pos| board[pos].map(|_| pos)).collect();
    let mut cleared = Vec::new();
    let mut is_unmoved = true;
    for event in events {
        match event {
            Event::Landed { at, .. } => origins[size.index(*at)] = is_unmoved.then_some(*at),
            Event::Swapped(a, b) => origins.swap(size.index(*a), size.index(*b)),
            Event::Fell(shifts) => {
                for shift in shifts {
                    origins.swap(size.index(shift.from), size.index(shift.to));
                }
            }
            Event::Cleared { cells, .. } => {
                cleared.extend(cells.iter().filter_map(|&pos| origins[size.index(pos)].take()));
                is_unmoved = false;
            }
            Event::Rose(row) => {
                origins.drain(..row.len());
                origins.resize(size.cells(), None);
                is_unmoved = false;
            }
            _ => {}
        }
    }
    cleared.sort_unstable();
    cleared
}
