//! How deeply each kind of Drop is searched.

use super::judge::Judge;
use super::position::{Position, landings};
use super::search::{Branch, Reach, Search};
use crate::coach::evaluate::SearchDepth;
use crate::coach::learnt::Network;
use crate::engine::{Mode, Pos, Rules, Tile};
use crate::games::drop::DropGame;

/// On a wide board only this many columns are followed up.
const WIDEST: usize = 6;
const NARROW: usize = 2;
/// Classic looks one tile further for each of these that the risk passes, in drops of life.
const RISKS: [f32; 2] = [0.05, 4.0];

/// A search of one position.
pub struct Planner<'a> {
    search: Search<'a>,
    position: Position,
    tiles: &'a [Tile],
}

impl<'a> Planner<'a> {
    pub fn new(game: &'a DropGame, judge: Judge<'a>, depth: SearchDepth) -> Self {
        let shown = game.upcoming();
        let tiles = if depth == SearchDepth::OneMove { &shown[..shown.len().min(1)] } else { shown };
        let reach = Reach { known_width: NARROW, unknown_tiles: 0, unknown_width: NARROW };
        let mut planner = Self { search: Search { judge, reach }, position: Position::of(game), tiles };
        if depth == SearchDepth::Full {
            planner.search.reach = planner.full_reach(game);
        }
        planner
    }

    pub fn with_network(game: &'a DropGame, network: Option<&'a Network>, depth: SearchDepth) -> Self {
        Self::new(game, network.map_or(Judge::RuleOfThumb, Judge::Learnt), depth)
    }

    /// The look-ahead is as deep as the board's size allows, and deepest when it matters most.
    fn full_reach(&self, game: &DropGame) -> Reach {
        let cells = game.board().size().cells();
        let effort = cells * usize::from(game.types());
        let is_crowded = 2 * game.board().tiles().count() > cells;
        let reach = |unknown_tiles, unknown_width| Reach { known_width: WIDEST, unknown_tiles, unknown_width };
        match (self.search.judge, game.mode()) {
            (Judge::Tally, _) => Reach { known_width: usize::MAX, ..reach(0, 0) },
            (Judge::Learnt(_), Mode::Marathon) => reach(1, NARROW),
            (Judge::Learnt(_), _) => {
                let risk = -self.branches().map(|branch| branch.worth).fold(f32::MIN, f32::max);
                reach(RISKS.iter().filter(|&&limit| risk > limit).count() as u8, 1)
            }
            (Judge::RuleOfThumb, Mode::Marathon) => reach(0, WIDEST),
            _ if effort > 4000 => reach(0, WIDEST),
            _ if is_crowded && effort <= 500 => reach(2, WIDEST),
            _ => reach(1, WIDEST),
        }
    }

    /// The best that can follow a drop to `at`.
    pub fn branch(&self, at: Pos) -> Option<Branch> {
        self.search.best_branch(&self.position, at, self.tiles)
    }

    /// The same for every column that has room.
    pub fn branches(&self) -> impl Iterator<Item = Branch> {
        landings(&self.position.board).filter_map(|at| self.branch(at))
    }
}
