//! Drop as a game whose moves are weighed.

use super::features::features;
use super::judge::Judge;
use super::plan::Planner;
use super::position::{Position, landings, like_neighbours};
use super::{hints, reasons};
use crate::coach::evaluate::{Evaluate, Rated, SearchDepth, expected};
use crate::coach::learnt::{BoardKind, Features, Model, Network};
use crate::coach::{Correction, Hint, Objective};
use crate::engine::{Game, Mode, Pos, Rules, Seed, Tile};
use crate::games::drop::{Column, DropGame};

/// On a board with little room or height for its letters, Marathon's network sees nothing but an early end, and the
/// rule of thumb does better.
fn is_tight(BoardKind { size, types }: BoardKind) -> bool {
    size.cells() < 7 * usize::from(types) || size.rows < types + 2
}

impl Evaluate for DropGame {
    const GLANCE: SearchDepth = SearchDepth::InSight;

    fn objective(&self) -> Objective {
        match self.mode() {
            Mode::Marathon => Objective::Points,
            _ if self.model().is_some() => Objective::Life,
            _ => Objective::Room,
        }
    }

    fn can_be_lost(&self) -> bool {
        true
    }

    fn error_threshold(&self) -> f32 {
        match self.objective() {
            Objective::Points if self.model().is_some() => (0.04 * expected(self)).max(20.0),
            Objective::Points => 60.0,
            Objective::Life => 3.0,
            _ => 2.5,
        }
    }

    fn board_kind(&self) -> BoardKind {
        BoardKind { size: self.board().size(), types: self.first_types() }
    }

    fn model(&self) -> Option<&'static Model> {
        let is_beyond_it = self.mode() == Mode::Marathon && is_tight(self.board_kind());
        Model::find(Game::Drop, self.mode(), self.board_kind()).filter(|_| !is_beyond_it)
    }

    fn search(&self, network: Option<&Network>, depth: SearchDepth, also: Option<Column>) -> Vec<Rated<Column>> {
        let planner = Planner::with_network(self, network, depth);
        let mut rated: Vec<_> = planner.branches().map(|branch| Rated::new(branch.columns[0], branch.worth)).collect();
        if let Some(full) = also.filter(|column| self.board().landing(column.0).is_none()) {
            let worst = rated.iter().map(|rated| rated.value).fold(self.objective().at_the_end(), f32::min);
            rated.push(Rated::new(full, worst));
        }
        rated
    }

    fn leaf(&self, network: &Network, depth: SearchDepth, column: Column) -> Option<Features> {
        let branch = Planner::with_network(self, Some(network), depth).branch(self.board().landing(column.0)?)?;
        (!branch.position.is_lost).then(|| features(&branch.position))
    }

    fn rate_greedily(&self) -> Vec<Rated<Column>> {
        let (position, board) = (Position::of(self), self.board());
        let Some(&tile) = self.upcoming().first() else { return Vec::new() };
        let rate = |at: Pos| {
            let points = position.chain(at, tile).points as f32;
            let below =
                |depth: u8| (at.row + depth < board.size().rows).then(|| board[Pos::new(at.row + depth, at.col)]);
            let stacking = match (below(1), below(2)) {
                (Some(top), _) if top == Some(tile) => 8.0,
                (Some(top), Some(under)) if top == under => -8.0,
                _ => 0.0,
            };
            let value = 100.0 * points + stacking + like_neighbours(board, at, tile).len() as f32 + f32::from(at.row);
            Rated::new(Column(at.col), value)
        };
        landings(board).map(rate).collect()
    }

    fn with_future(&self, future: Seed) -> Self {
        self.imagine(future)
    }

    fn in_sight(&self, supposed: &[Tile]) -> Self {
        self.supposing(supposed)
    }

    fn explain(&self, column: Column) -> Hint {
        hints::explain(self, Judge::of(self.model()), column)
    }

    fn contrast(&self, own: Column, better: Column) -> Correction {
        reasons::contrast(self, Judge::of(self.model()), own, better)
    }
}
