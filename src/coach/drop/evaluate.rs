//! Rates the moves of Drop: the search, and the value of the positions where it stops.

use std::cell::RefCell;
use std::cmp::Reverse;

use super::facts::{self, DropFacts};
use super::features::features;
use super::position::{DropPosition, landings, like_neighbours};
use super::rule_of_thumb::{MARATHON_POINT, health};
use super::{hints, reasons};
use crate::coach::evaluate::{expected, share_of_forecast};
use crate::coach::habit::{MoveLapses, WeightedHabit};
use crate::coach::learnt::{BoardKind, Features, Model, Network};
use crate::coach::objective::SAFE;
use crate::coach::play_out::Achieved;
use crate::coach::{Correction, Evaluate, Evidence, Habit, Hint, Objective, Rated, SearchDepth};
use crate::engine::cascade::would_line_up;
use crate::engine::{Board, Events, Game, Mode, Pos, Rules, Seed, Status, Tile};
use crate::games::drop::{Column, DropGame, land};

/// Whether a board has little room or height for its letters. There Marathon's network sees nothing but an early end,
/// and the rule of thumb does better.
fn is_tight(BoardKind { size, types }: BoardKind) -> bool {
    size.cells() < 7 * usize::from(types) || size.rows < types + 2
}

impl Evaluate for DropGame {
    const GLANCE: SearchDepth = SearchDepth::InSight;

    fn objective(&self) -> Objective {
        if self.mode() == Mode::Marathon {
            Objective::Points
        } else if self.model().is_some() {
            Objective::Life
        } else {
            Objective::Room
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

    fn strength(&self, opening: f32) -> f32 {
        match self.objective() {
            // A good board pays only the player who can build a chain on it.
            Objective::Points => (0.04 + share_of_forecast(self, opening).powi(2)).min(1.0),
            // The drop that ends a game is not counted as a turn, but even the shortest game had that one to lose.
            Objective::Life if self.status() == Status::Over => (self.turns().max(1) as f32 / SAFE).min(1.0),
            _ => 1.0,
        }
    }

    fn board_kind(&self) -> BoardKind {
        BoardKind { size: self.board().size(), types: self.first_types() }
    }

    fn model(&self) -> Option<&'static Model> {
        if self.mode() == Mode::Marathon && is_tight(self.board_kind()) {
            return None;
        }
        Model::find(Game::Drop, self.mode(), self.board_kind())
    }

    fn search(&self, network: Option<&Network>, depth: SearchDepth, also: Option<Column>) -> Vec<Rated<Column>> {
        let search = DropSearch::with_network(self, network, depth);
        let mut rated: Vec<_> = search.plans().map(|plan| Rated::new(plan.columns[0], plan.worth)).collect();
        if let Some(full) = also.filter(|column| self.board().landing(column.0).is_none()) {
            let worst = rated.iter().map(|rated| rated.value).fold(self.objective().at_the_end(), f32::min);
            rated.push(Rated::new(full, worst));
        }
        rated
    }

    fn leaf(&self, network: &Network, depth: SearchDepth, column: Column) -> Option<Features> {
        let plan = DropSearch::with_network(self, Some(network), depth).best_plan(self.board().landing(column.0)?)?;
        (!plan.position.is_lost).then(|| features(&plan.position))
    }

    fn rate_greedily(&self) -> Vec<Rated<Column>> {
        let position = DropPosition::of(self);
        let board = self.board();
        let Some(&tile) = self.upcoming().first() else { return Vec::new() };
        let rate = |at: Pos| {
            let points = position.chain(at, tile).points as f32;
            Rated::new(Column(at.col), 100.0 * points + tidiness(board, at, tile))
        };
        landings(board).map(rate).collect()
    }

    fn with_future(&self, future: Seed) -> Self {
        self.imagine(future)
    }

    fn without_hidden_tiles(&self, supposed: &[Tile]) -> Self {
        self.supposing(supposed)
    }

    fn explain(&self, column: Column) -> Hint {
        hints::explain(self, DropEvaluator::of(self.model()), column)
    }

    fn contrast(&self, own: Column, better: Column, evidence: Evidence) -> Option<Correction> {
        reasons::contrast(self, DropEvaluator::of(self.model()), own, better, evidence)
    }

    fn achieved_since(&self, start: &Self) -> Vec<Achieved> {
        let ready = DropPosition::of(self).best_trigger(None).map_or(0, |trigger| trigger.chain.points);
        let points = || Achieved::points(start, self);
        vec![points(), points().and_ready(ready), Achieved::headroom(self.board())]
    }

    fn habits(&self) -> &'static [WeightedHabit] {
        if self.mode() == Mode::Marathon { MARATHON_HABITS } else { CLASSIC_HABITS }
    }

    fn lapses_by_move(&self) -> Vec<MoveLapses<Column>> {
        facts::lapses_by_move(&drop_facts(self), self.habits().iter().map(|weighted| weighted.habit))
    }

    fn illustrate(&self, habit: Habit, own: Column, better: Column) -> Option<Correction> {
        reasons::TwoDrops::among(self.board(), drop_facts(self), own, better)?.illustrate(self, habit)
    }
}

const CLASSIC_HABITS: &[WeightedHabit] = &[
    WeightedHabit::new(Habit::MissesLines, 11.0),
    WeightedHabit::new(Habit::BuriesPairs, 1.0),
    WeightedHabit::new(Habit::Scatters, 8.0),
    WeightedHabit::new(Habit::BuildsHigh, 6.0),
];
const MARATHON_HABITS: &[WeightedHabit] = &[
    WeightedHabit::new(Habit::MissesLines, 28.0),
    // The coach itself covers pairs to build chains, so many such drops are excused.
    WeightedHabit::new(Habit::BuriesPairs, 10.0).tolerating(0.13),
    WeightedHabit::new(Habit::Scatters, 22.0),
    WeightedHabit::new(Habit::BuildsHigh, 42.0),
];

pub fn drop_facts(game: &DropGame) -> Vec<DropFacts> {
    let land = |board: &mut Board, at, tile| land(board, at, tile, game.mode(), &mut Events::ignored());
    game.upcoming().first().map_or(Vec::new(), |&tile| DropFacts::of_each(game.board(), tile, &land))
}

/// Rates a drop by its neighbours alone: like on like, no pair buried, and low.
fn tidiness(board: &Board, at: Pos, tile: Tile) -> f32 {
    let below = |depth: u8| (at.row + depth < board.size().rows).then(|| board[Pos::new(at.row + depth, at.col)]);
    let stacking = match (below(1), below(2)) {
        (Some(top), _) if top == Some(tile) => 8.0,
        (Some(top), Some(under)) if top == under => -8.0,
        _ => 0.0,
    };
    stacking + like_neighbours(board, at, tile).len() as f32 + f32::from(at.row)
}

/// Returns the cells where the search tries a later tile. On a wide board they are only the most promising few.
fn promising_landings(board: &Board, tile: Tile) -> Vec<Pos> {
    let mut cells: Vec<Pos> = landings(board).collect();
    if board.size().cols > WIDEST_IN_FULL {
        let promise = |at| (would_line_up(board, at, tile.kind(), None), tidiness(board, at, tile) as i32);
        cells.sort_by_cached_key(|&at| Reverse(promise(at)));
        cells.truncate(PROMISING);
    }
    cells
}

/// Up to this width, every tile is tried in every column.
const WIDEST_IN_FULL: u8 = 10;
const PROMISING: usize = 3;
/// At most this many placings of a tile are followed up.
const WIDEST: usize = 6;
const NARROW: usize = 2;
/// Classic looks one tile further for each of these that the risk passes, in drops of life.
const RISKS: [f32; 2] = [0.05, 4.0];

/// How far the look-ahead goes.
#[derive(Clone, Copy)]
struct Reach {
    /// How many placings of each tile on show are followed up.
    known_width: usize,
    /// How many tiles beyond those on show are tried.
    unknown_tiles: u8,
    /// How many placings of each such tile are followed up.
    unknown_width: usize,
}

/// A way to place the tiles on show, and the position that it leads to.
#[derive(Clone)]
pub struct DropPlan {
    /// Where the tiles on show go, up to the end of the game.
    pub columns: Vec<Column>,
    position: DropPosition,
    worth: f32,
}

fn keep_best(plans: &mut Vec<DropPlan>, count: usize) {
    plans.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    plans.truncate(count);
}

/// The look-ahead from one position: every way to place the tiles on show, and then every tile that could follow.
pub struct DropSearch<'a> {
    evaluator: DropEvaluator<'a>,
    reach: Reach,
    position: DropPosition,
    tiles: &'a [Tile],
    /// The plans that have been followed beyond the tiles on show. Like tiles lead to one position in several orders.
    followed: RefCell<Vec<DropPlan>>,
}

impl<'a> DropSearch<'a> {
    pub fn new(game: &'a DropGame, evaluator: DropEvaluator<'a>, depth: SearchDepth) -> Self {
        let shown = game.upcoming();
        let tiles = if depth == SearchDepth::OneMove { &shown[..shown.len().min(1)] } else { shown };
        let is_wide = game.board().size().cols > WIDEST_IN_FULL;
        let reach = Reach { known_width: if is_wide { 1 } else { NARROW }, unknown_tiles: 0, unknown_width: NARROW };
        let mut search =
            Self { evaluator, reach, position: DropPosition::of(game), tiles, followed: RefCell::default() };
        if depth == SearchDepth::Full {
            search.reach = search.full_reach(game);
        }
        search
    }

    fn with_network(game: &'a DropGame, network: Option<&'a Network>, depth: SearchDepth) -> Self {
        Self::new(game, network.map_or(DropEvaluator::RuleOfThumb, DropEvaluator::Learnt), depth)
    }

    /// Chooses the reach of a full search: as deep as the board's size allows, and deepest when it matters most.
    fn full_reach(&self, game: &DropGame) -> Reach {
        let is_marathon = game.mode() == Mode::Marathon;
        let known_width = if game.board().size().cols > WIDEST_IN_FULL { NARROW } else { WIDEST };
        let reach = |unknown_tiles, unknown_width| Reach { known_width, unknown_tiles, unknown_width };
        match self.evaluator {
            DropEvaluator::PointsOnly => Reach { known_width: usize::MAX, ..reach(0, 0) },
            DropEvaluator::Learnt(_) if is_marathon => reach(1, NARROW),
            DropEvaluator::Learnt(_) => {
                let risk = -self.plans().map(|plan| plan.worth).fold(f32::MIN, f32::max);
                reach(RISKS.iter().filter(|&&limit| risk > limit).count() as u8, 1)
            }
            DropEvaluator::RuleOfThumb => {
                let cells = game.board().size().cells();
                let effort = cells * usize::from(game.types());
                let is_crowded = 2 * game.board().tiles().count() > cells;
                if is_marathon || effort > 4000 {
                    reach(0, WIDEST)
                } else if is_crowded && effort <= 500 {
                    reach(2, WIDEST)
                } else {
                    reach(1, WIDEST)
                }
            }
        }
    }

    /// Returns the best plan that starts in each column with room.
    fn plans(&self) -> impl Iterator<Item = DropPlan> {
        landings(&self.position.board).filter_map(|at| self.best_plan(at))
    }

    /// Returns the best plan in which the first tile lands at `at`.
    pub fn best_plan(&self, at: Pos) -> Option<DropPlan> {
        let (&first, later) = self.tiles.split_first()?;
        let position = self.position.after(at, first);
        let mut plans =
            vec![DropPlan { columns: vec![Column(at.col)], worth: self.evaluator.worth(&position), position }];
        for &tile in later {
            let mut next = Vec::new();
            for plan in plans {
                next.extend(self.extend(plan, tile));
            }
            plans = next;
        }
        keep_best(&mut plans, usize::MAX);
        plans.dedup_by(|a, b| a.position.board == b.position.board);
        if self.reach.unknown_tiles > 0 {
            plans.truncate(self.reach.unknown_width);
            for plan in &mut plans {
                self.follow(plan);
            }
            keep_best(&mut plans, 1);
        }
        plans.into_iter().next()
    }

    /// Gives a plan the worth that it has after the unknown tiles.
    fn follow(&self, plan: &mut DropPlan) {
        let mut followed = self.followed.borrow_mut();
        if let Some(same) = followed.iter().find(|other| other.position == plan.position) {
            plan.worth = same.worth;
        } else {
            plan.worth = self.expected_worth(&plan.position, self.reach.unknown_tiles);
            followed.push(plan.clone());
        }
    }

    /// Extends a plan by one more tile on show, and returns the best placings.
    fn extend(&self, plan: DropPlan, tile: Tile) -> Vec<DropPlan> {
        if plan.position.is_lost {
            return vec![plan];
        }
        let place = |at: Pos| {
            let position = plan.position.after(at, tile);
            let columns = [&plan.columns[..], &[Column(at.col)]].concat();
            DropPlan { columns, worth: self.evaluator.worth(&position), position }
        };
        let mut placings = promising_landings(&plan.position.board, tile).into_iter().map(place).collect();
        keep_best(&mut placings, self.reach.known_width);
        placings
    }

    /// Returns the mean worth of a position after `tiles` unknown tiles, each placed as well as it can be.
    fn expected_worth(&self, from: &DropPosition, tiles: u8) -> f32 {
        if from.is_lost {
            return self.evaluator.worth(from);
        }
        let mut total = 0.0;
        for tile in (1..=from.types().into()).map(Tile::new) {
            let place = |at| {
                let position = from.after(at, tile);
                (self.evaluator.worth(&position), position)
            };
            let mut placings: Vec<(f32, DropPosition)> =
                promising_landings(&from.board, tile).into_iter().map(place).collect();
            placings.sort_by(|a, b| b.0.total_cmp(&a.0));
            let followed = placings.iter().take(self.reach.unknown_width);
            let worths =
                followed.map(|(worth, next)| if tiles > 1 { self.expected_worth(next, tiles - 1) } else { *worth });
            total += worths.fold(f32::MIN, f32::max);
        }
        total / f32::from(from.types())
    }
}

/// What a point is worth in drops of life. In Classic, staying alive is what scores, so this only decides between safe
/// moves.
const POINT_IN_DROPS: f32 = 0.002;
/// What a point of Classic is worth to the rule of thumb, in cells.
const CLASSIC_POINT: f32 = 0.02;

/// How the search values a position.
#[derive(Clone, Copy)]
pub enum DropEvaluator<'a> {
    Learnt(&'a Network),
    RuleOfThumb,
    /// Counts only the points earned, and nothing for a game that is lost.
    PointsOnly,
}

impl DropEvaluator<'_> {
    /// Returns the evaluator that the coach uses in a game with this model.
    pub fn of(model: Option<&'static Model>) -> Self {
        model.map_or(Self::RuleOfThumb, |model| Self::Learnt(&model.weights().network))
    }

    /// Returns what a position is worth, including the points that led to it.
    pub fn worth(self, position: &DropPosition) -> f32 {
        let points = position.points as f32;
        match (self, position.mode) {
            (Self::PointsOnly, _) if position.is_lost => -1.0,
            (Self::PointsOnly, _) => points,
            (Self::Learnt(_), Mode::Marathon) if position.is_lost => points,
            (Self::Learnt(network), Mode::Marathon) => {
                points + Objective::Points.of_output(network.output(&features(position))).max(f32::EPSILON)
            }
            (Self::Learnt(_), _) if position.is_lost => Objective::Life.at_the_end(),
            (Self::Learnt(network), _) => {
                POINT_IN_DROPS * points + Objective::Life.of_output(network.output(&features(position)))
            }
            (Self::RuleOfThumb, Mode::Marathon) => points + health(position) / MARATHON_POINT,
            (Self::RuleOfThumb, _) => CLASSIC_POINT * points + health(position),
        }
    }
}
