//! The chain that a side could set off. It is worked out from the board and the tiles on show, and nothing hidden.

use std::cmp::Reverse;

use super::Side;
use crate::engine::{Events, Tile, cascade};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReadyChain {
    /// The tile that sets it off.
    pub tile: Tile,
    /// The stones that it would cancel or send.
    pub stones: u32,
}

impl Side {
    /// Returns the strongest chain that one of the tiles on show would set off on the board as it stands. Of equals,
    /// that is the soonest. A plain line of three is no chain.
    pub fn ready_chain(&self) -> Option<ReadyChain> {
        let board = &self.well.board;
        let mut chains = Vec::new();
        for &tile in &self.upcoming {
            for at in (0..board.size().cols).filter_map(|col| board.landing(col)) {
                if !cascade::would_line_up(board, at, tile.kind(), None) {
                    continue;
                }
                let blow = self.well.clone().drop(at, tile, &mut Events::ignored());
                if blow.chain.points > 1 {
                    chains.push(ReadyChain { tile, stones: blow.cancelled + blow.sent });
                }
            }
        }
        chains.into_iter().min_by_key(|chain| Reverse(chain.stones))
    }
}
