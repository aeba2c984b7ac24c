//! Keeps a ghost from showing tiles that the player has yet to be dealt.
//!
//! The ghost and the player get their new tiles from one sequence, and whoever has cleared more is further
//! along it.

use crate::engine::{Board, Event, Events, Piece, Pos, Round, Rules, Tile};
use crate::games::{GameState, Move};

/// How far into its deal a game is.
#[derive(Clone, Copy, Default)]
pub struct DealProgress {
    tiles: u64,
    boards: u64,
}

impl DealProgress {
    pub const ALL: DealProgress = DealProgress { tiles: u64::MAX, boards: u64::MAX };
}

/// Follows a round, and knows when each tile on its board was dealt.
#[derive(Clone)]
pub struct DealTracker {
    pub state: GameState,
    pub dealt: DealProgress,
    moves: Vec<Move>,
    /// When the tile on each cell was dealt, in reading order.
    arrivals: Vec<DealProgress>,
}

impl DealTracker {
    pub fn new(start: GameState) -> Self {
        let arrivals = vec![DealProgress::default(); start.board().size().cells()];
        Self { state: start, dealt: DealProgress::default(), moves: Vec::new(), arrivals }
    }

    pub fn made(&self) -> usize {
        self.moves.len()
    }

    /// Goes to where `round` was after `made` moves. If that is forward, returns the board before the last move and
    /// that move's events, with every tile face down that was dealt after `seen`.
    pub fn follow(&mut self, round: &Round<GameState>, made: usize, seen: DealProgress) -> Option<(Board, Vec<Event>)> {
        let steps = &round.steps()[..made];
        let last_in_round = self.made().checked_sub(1).and_then(|index| steps.get(index));
        let has_gone_back = last_in_round.map(|step| &step.choice) != self.moves.last();
        if has_gone_back {
            *self = Self::new(round.state_at(0));
        }
        let mut last = None;
        for step in &steps[self.made()..] {
            let before = self.board(seen);
            let mut board = self.state.board().clone();
            let mut events = Events::kept();
            let _ = self.state.play(step.choice, &mut events);
            self.moves.push(step.choice);
            let mut events = events.into_vec();
            for event in &mut events {
                self.note_arrivals(event, &board);
                event.apply(&mut board);
                self.veil(event, seen);
            }
            last = Some((before, events));
        }
        if has_gone_back { None } else { last }
    }

    fn note_arrivals(&mut self, event: &Event, board: &Board) {
        let size = board.size();
        match event {
            Event::Swapped(a, b) => self.arrivals.swap(size.index(*a), size.index(*b)),
            Event::Fell(shifts) | Event::Slid(shifts) => {
                for shift in shifts {
                    self.arrivals.swap(size.index(shift.from), size.index(shift.to));
                }
            }
            Event::Refilled(tiles) => {
                for &(pos, _) in tiles {
                    self.dealt.tiles += 1;
                    self.arrivals[size.index(pos)] = DealProgress { boards: 0, ..self.dealt };
                }
            }
            Event::Redealt { board, .. } | Event::Replaced(board) => {
                self.dealt.boards += 1;
                self.arrivals = vec![self.dealt; board.size().cells()];
            }
            _ => {}
        }
    }

    /// Returns the tile on a cell, or a face-down tile if it was dealt after `seen`.
    fn shown(&self, index: usize, tile: Tile, seen: DealProgress) -> Tile {
        let arrival = self.arrivals[index];
        let is_known = arrival.tiles <= seen.tiles && arrival.boards <= seen.boards;
        if is_known { tile } else { Tile::of_piece(Piece::FaceDown) }
    }

    fn veiled(&self, mut board: Board, seen: DealProgress) -> Board {
        for (index, cell) in board.cells_mut().iter_mut().enumerate() {
            *cell = cell.map(|tile| self.shown(index, tile, seen));
        }
        board
    }

    /// Turns the tiles in an event face down if they were dealt after `seen`.
    fn veil(&self, event: &mut Event, seen: DealProgress) {
        let index = |pos: Pos| self.state.board().size().index(pos);
        match event {
            Event::Refilled(tiles) | Event::Turned(tiles) | Event::Cleared { forged: tiles, .. } => {
                for (pos, tile) in tiles {
                    *tile = self.shown(index(*pos), *tile, seen);
                }
            }
            Event::Redealt { board, .. } | Event::Replaced(board) => *board = self.veiled(board.clone(), seen),
            _ => {}
        }
    }

    /// The board, with every tile face down that came later than `seen`.
    pub fn board(&self, seen: DealProgress) -> Board {
        self.veiled(self.state.board().clone(), seen)
    }
}
