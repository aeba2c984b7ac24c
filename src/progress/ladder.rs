//! The record against each opponent, in unassisted matches on the standard board.

use crate::engine::Opponent;
use crate::games::variant_of;
use crate::store::Summary;
use std::collections::BTreeMap;
use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub won: u32,
    pub lost: u32,
}

impl Tally {
    pub fn add(&mut self, game: &Summary) {
        if game.won { self.won += 1 } else { self.lost += 1 }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} won, {} lost", self.won, self.lost)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Ladder(BTreeMap<Opponent, Tally>);

impl Ladder {
    pub fn of(history: &[Summary]) -> Self {
        let mut ladder = Self::default();
        for game in history.iter().filter(|game| !game.assisted) {
            let setup = game.setup();
            if let Some(opponent) = setup.opponent()
                && variant_of(setup).difficulty_of(setup).is_some()
            {
                ladder.0.entry(opponent).or_default().add(game);
            }
        }
        ladder
    }

    pub fn against(&self, opponent: Opponent) -> Tally {
        self.0.get(&opponent).copied().unwrap_or_default()
    }

    pub fn highest_beaten(&self) -> Option<Opponent> {
        Opponent::LADDER.iter().copied().rfind(|&opponent| self.against(opponent).won > 0)
    }

    /// The one to beat next. At the top, that is the last.
    pub fn next(&self) -> Opponent {
        self.highest_beaten().map_or(Opponent::LADDER[0], |beaten| beaten.above().unwrap_or(beaten))
    }

    /// The number of the highest rung that is won.
    pub fn height(&self) -> u64 {
        self.highest_beaten().map_or(0, Opponent::number)
    }
}
