//! What a player can see of a drop without looking ahead, in any mode of Drop, and the habits that it would show.

use super::position::{landings, like_neighbours, lining_up};
use crate::coach::Habit;
use crate::coach::habit::MoveLapses;
use crate::engine::cascade::Chain;
use crate::engine::{Board, Pos, Tile};
use crate::games::drop::Column;

/// A column is high if another has this many more free cells.
const HIGHER: u8 = 2;

/// Puts a tile on a free cell, and runs the cascade by the rules of one mode.
pub type Landing<'a> = &'a dyn Fn(&mut Board, Pos, Tile) -> Chain;

#[derive(Clone)]
pub struct DropFacts {
    pub at: Pos,
    pub tile: Tile,
    pub chain: Chain,
    /// The like tiles that it lands on or beside.
    pub like_tiles: Vec<Pos>,
    /// The letter whose line this cell was waiting for, and its cascade. A drop that clears blocks nothing.
    pub blocked: Option<(Tile, Chain)>,
}

impl DropFacts {
    /// Returns the facts of a drop of `tile` into each column that has room.
    pub fn of_each(board: &Board, tile: Tile, land: Landing) -> Vec<Self> {
        let facts = |at| {
            let spoilt = |other| (other, land(&mut board.clone(), at, other));
            let chain = land(&mut board.clone(), at, tile);
            Self {
                at,
                tile,
                chain,
                like_tiles: like_neighbours(board, at, tile),
                blocked: if chain.steps == 0 {
                    lining_up(board, at).map(spoilt).max_by_key(|(_, chain)| chain.points)
                } else {
                    None
                },
            }
        };
        landings(board).map(facts).collect()
    }

    pub fn column(&self) -> Column {
        Column(self.at.col)
    }

    /// Whether it lands on its like.
    pub fn is_stacked(&self) -> bool {
        self.like_tiles.iter().any(|pos| pos.col == self.at.col)
    }

    fn is_lapse(&self, habit: Habit, all: &[Self]) -> bool {
        let any = |holds: &dyn Fn(&Self) -> bool| all.iter().any(holds);
        match habit {
            Habit::MissesLines => self.chain.steps == 0 && any(&|other| other.chain.steps > 0),
            Habit::BuriesPairs => self.blocked.is_some(),
            Habit::Scatters => {
                self.like_tiles.is_empty()
                    && !any(&|other| other.chain.steps > 0)
                    && any(&|other| !other.like_tiles.is_empty() && other.blocked.is_none())
            }
            Habit::BuildsHigh => {
                self.like_tiles.is_empty()
                    && any(&|other| other.at.row >= self.at.row + HIGHER && other.blocked.is_none())
            }
            _ => false,
        }
    }
}

pub fn lapses_by_move(all: &[DropFacts], habits: impl Iterator<Item = Habit> + Clone) -> Vec<MoveLapses<Column>> {
    let of_move = |facts: &DropFacts| MoveLapses {
        choice: facts.column(),
        lapses: habits.clone().filter(|&habit| facts.is_lapse(habit, all)).collect(),
    };
    all.iter().map(of_move).collect()
}
