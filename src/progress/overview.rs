//! Where the player stands in everything at once.

use super::{Dailies, Ladder, level_stars, puzzle_stars, total_stars};
use crate::engine::{Game, Setup};
use crate::games::{Stars, puzzles};
use crate::store::Summary;
use std::collections::{BTreeMap, BTreeSet};

/// Of a history it keeps only the bests and the daily games.
#[derive(Default)]
pub struct Overview {
    bests: Vec<Summary>,
    stars: BTreeMap<Game, u32>,
    pub levels: Vec<Stars>,
    pub dailies: Dailies,
    pub ladder: Ladder,
    pub games: usize,
}

impl Overview {
    pub fn of(history: &[Summary]) -> Self {
        let mut bests: BTreeMap<_, &Summary> = BTreeMap::new();
        for game in history.iter().filter(|game| game.can_be_best() && !game.setup().is_puzzle()) {
            let best = bests.entry(game.setup().score_group()).or_insert(game);
            if game.beats(best) {
                *best = game;
            }
        }
        let puzzles = history.iter().map(Summary::setup).filter(|setup| setup.is_puzzle());
        let with_puzzles: BTreeSet<Game> = puzzles.map(|setup| setup.game).collect();
        let earned = |game| total_stars(&puzzle_stars(history, game));
        Self {
            bests: bests.into_values().cloned().collect(),
            stars: with_puzzles.into_iter().map(|game| (game, earned(game))).collect(),
            levels: level_stars(history),
            dailies: Dailies::local(history),
            ladder: Ladder::of(history),
            games: history.len(),
        }
    }

    pub fn best(&self, setup: &Setup) -> Option<&Summary> {
        self.bests.iter().find(|best| best.setup().score_group() == setup.score_group())
    }

    pub fn levels_passed(&self) -> usize {
        self.levels.iter().filter(|stars| stars.0 > 0).count()
    }

    /// The stars earned in a game's puzzles, and how many there are to earn.
    pub fn stars(&self, game: Game) -> (u32, usize) {
        (self.stars.get(&game).copied().unwrap_or(0), usize::from(Stars::MOST.0) * puzzles::all(game).len())
    }
}
