//! Rates the moves of Journey by how many more the level will take.

use super::features::features;
use super::reasons::{self, GoalGain};
use crate::coach::habit::{MoveLapses, WeightedHabit};
use crate::coach::learnt::{BoardKind, Features, Model, Network};
use crate::coach::play_out::Achieved;
use crate::coach::swap::evaluate::{SLOWER, SwapEvaluator, SwapRules, SwapSearch, after_in_sight, special_tiles_worth};
use crate::coach::swap::habits;
use crate::coach::{Correction, Evaluate, Evidence, Habit, Hint, Objective, Rated, SearchDepth};
use crate::engine::{Board, Direction, Floor, Game, Goal, Mode, Obstacle, Piece, Pos, Rules, Seed, Status, Tile};
use crate::games::swap::Pair;
use crate::games::swap::journey::JourneyGame;

/// The effort for one position, in cells looked at.
const EFFORT: usize = 300_000;

impl Evaluate for JourneyGame {
    const GLANCE: SearchDepth = SearchDepth::OneMove;

    fn objective(&self) -> Objective {
        Objective::Turns
    }

    /// A level that is failed still has work left, and so rates below one that is passed on the same move.
    fn final_rating(&self) -> f32 {
        if self.status() == Status::Won {
            return 0.0;
        }
        let rating = self.at_the_end(SwapEvaluator::of(self.model()));
        let curve = self.model().and_then(|model| model.weights().curve(self.board_kind()));
        // It would take one more move at least.
        curve.map_or(rating, |curve| curve.at(rating)).min(-1.0)
    }

    fn error_threshold(&self) -> f32 {
        0.9
    }

    fn strength(&self, _: f32) -> f32 {
        SLOWER
    }

    fn board_kind(&self) -> BoardKind {
        BoardKind { size: self.board().size(), types: self.types() }
    }

    fn model(&self) -> Option<&'static Model> {
        Model::find(Game::Swap, Mode::Journey, self.board_kind())
    }

    fn leaf(&self, _: &Network, _: SearchDepth, pair: Pair) -> Option<Features> {
        let next = after_in_sight(self, pair).filter(|next| next.status() != Status::Won)?;
        let needs = needs(&next);
        Some(features(&next, &needs, work(&next, &needs)))
    }

    fn search(&self, network: Option<&Network>, depth: SearchDepth, also: Option<Pair>) -> Vec<Rated<Pair>> {
        let mut search = SwapSearch::new(self, network.map_or(SwapEvaluator::RuleOfThumb, SwapEvaluator::Learnt));
        if depth == SearchDepth::Full { search.in_depth(EFFORT, also) } else { search.at_a_glance() }
    }

    /// Prefers the swap that does most for the goals now, and among equals the most points.
    fn rate_greedily(&self) -> Vec<Rated<Pair>> {
        let rate = |choice| {
            let next = after_in_sight(self, choice)?;
            let progress = GoalGain::between(self, &next).amount;
            let points = next.score() - self.score();
            Some(Rated::new(choice, 10_000.0 * progress as f32 + points as f32))
        };
        self.moves().into_iter().filter_map(rate).collect()
    }

    fn with_future(&self, future: Seed) -> Self {
        self.imagine(Some(future))
    }

    fn without_hidden_tiles(&self, _: &[Tile]) -> Self {
        self.imagine(None)
    }

    fn explain(&self, pair: Pair) -> Hint {
        reasons::explain(self, SwapEvaluator::of(self.model()), pair)
    }

    fn contrast(&self, own: Pair, better: Pair, evidence: Evidence) -> Option<Correction> {
        reasons::contrast(self, SwapEvaluator::of(self.model()), own, better, evidence)
    }

    fn achieved_since(&self, start: &Self) -> Vec<Achieved> {
        let GoalGain { amount, words } = GoalGain::between(start, self);
        vec![Achieved { amount: amount.into(), words }]
    }

    fn habits(&self) -> &'static [WeightedHabit] {
        HABITS
    }

    fn lapses_by_move(&self) -> Vec<MoveLapses<Pair>> {
        habits::lapses_by_move(self)
    }

    fn illustrate(&self, habit: Habit, own: Pair, better: Pair) -> Option<Correction> {
        habits::illustrate(self, habit, own, better)
    }

    fn is_same_move(&self, a: Pair, b: Pair) -> bool {
        a.joins_same_cells(b, self.board().size())
    }
}

/// A level has so few moves that two or three lapses prove little.
const HABITS: &[WeightedHabit] = &[WeightedHabit::new(Habit::IgnoresGoals, 3.0).tolerating(0.35)];

/// The moves that special tiles save for each point that they would earn in Arcade, by the rule of thumb.
const SAVING: f32 = 0.003;
/// The largest share of the work that special tiles can save, by the rule of thumb.
const MOST_SAVED: f32 = 0.7;
/// With fewer moves left than this, what the board promises is worth less and less.
const MOVES_TO_SPEND: f32 = 4.0;

impl SwapRules for JourneyGame {
    fn gain(&self, _: &Self) -> f32 {
        -1.0
    }

    fn progress(&self, after: &Self) -> u32 {
        GoalGain::between(self, after).amount
    }

    fn gain_in_words(&self, after: &Self) -> String {
        format!(", which {}", GoalGain::between(self, after).words)
    }

    /// Returns the moves that the level will still take, negated: the rule of thumb, corrected by the network.
    fn to_come(&self, evaluator: SwapEvaluator) -> f32 {
        if self.status() == Status::Won {
            return 0.0;
        }
        let needs = needs(self);
        let work = work(self, &needs);
        let saved = match evaluator {
            SwapEvaluator::Learnt(network) => Objective::Turns.of_output(network.output(&features(self, &needs, work))),
            SwapEvaluator::RuleOfThumb => (SAVING * special_tiles_worth(self.board())).min(MOST_SAVED * work),
        };
        // What the board promises is worth less as the moves run out, or the coach would save it up to the end.
        let saved = saved * (self.moves_left() as f32 / MOVES_TO_SPEND).min(1.0);
        // However good the board, it is worth less than the finish.
        (saved - work - 1.0).min(-0.1 - 0.01 * work)
    }

    /// Rates a lost level by how near it came.
    fn at_the_end(&self, evaluator: SwapEvaluator) -> f32 {
        self.to_come(evaluator)
    }
}

/// The moves that each tile to collect takes.
const TILE: f32 = 0.2;
/// The moves that each row under cargo takes.
const ROW: f32 = 0.45;
/// What each side without a neighbour adds: few lines pass through a corner.
const WALL: f32 = 0.6;

/// What a cell has on it or under it that ought to go.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumCount)]
pub enum Need {
    Frost,
    DeepFrost,
    Crate,
    StrongCrate,
    Lock,
    Moss,
    Cargo,
    /// An obstacle that is no goal.
    InTheWay,
}

impl Need {
    fn moves(self) -> f32 {
        match self {
            Self::Frost => 0.18,
            Self::DeepFrost => 0.36,
            Self::Crate => 0.24,
            Self::StrongCrate => 0.48,
            Self::Lock => 0.36,
            Self::Moss => 0.32,
            Self::Cargo => 0.0,
            Self::InTheWay => 0.1,
        }
    }
}

fn needs(game: &JourneyGame) -> Vec<(Pos, Need)> {
    let board = game.board();
    let mut needs = Vec::with_capacity(64);
    let wants = |obstacle| game.has_goal(Goal::Clear(obstacle));
    let wanted = |obstacle, need| if wants(obstacle) { need } else { Need::InTheWay };
    for (index, floor) in board.floors().iter().enumerate() {
        let pos = board.size().pos(index);
        let cell = board.cells()[index];
        let on_it = match cell.and_then(Tile::piece) {
            Some(Piece::Crate) => Some(wanted(Obstacle::Crates, Need::Crate)),
            Some(Piece::StrongCrate) => Some(wanted(Obstacle::Crates, Need::StrongCrate)),
            Some(Piece::Moss) => Some(wanted(Obstacle::Moss, Need::Moss)),
            Some(Piece::Cargo) => Some(wanted(Obstacle::Cargo, Need::Cargo)),
            None | Some(Piece::Stone | Piece::FaceDown) => {
                cell.filter(|tile| tile.is_locked()).map(|_| wanted(Obstacle::Locks, Need::Lock))
            }
        };
        needs.extend(on_it.map(|need| (pos, need)));
        if floor.layers() > 0 && wants(Obstacle::Frost) {
            needs.push((pos, if *floor == Floor::Frost { Need::Frost } else { Need::DeepFrost }));
        }
    }
    needs
}

/// Counts the sides of a cell that have no neighbour.
pub fn walls(board: &Board, pos: Pos) -> usize {
    let is_wall =
        |&direction: &Direction| board.size().step(pos, direction).is_none_or(|next| board.floor(next) == Floor::Hole);
    Direction::ALL.into_iter().filter(is_wall).count()
}

/// Returns the cells that cargo at `pos` has yet to pass.
pub fn rows_under(board: &Board, pos: Pos) -> impl Iterator<Item = Pos> {
    (pos.row + 1..board.size().rows)
        .map(move |row| Pos::new(row, pos.col))
        .filter(|&under| board.floor(under) != Floor::Hole)
}

/// Counts the cells that all the cargo has yet to pass.
pub fn rows_under_cargo(board: &Board) -> u32 {
    let cargo = board.tiles().filter(|(_, tile)| tile.piece() == Some(Piece::Cargo));
    cargo.flat_map(|(pos, _)| rows_under(board, pos)).count() as u32
}

/// The rule of thumb for a level. Returns about how many moves its goals will still take.
fn work(game: &JourneyGame, needs: &[(Pos, Need)]) -> f32 {
    let board = game.board();
    let to_collect: u32 = game.to_collect().map(|(_, left)| left).sum();
    let of_cell = |&(pos, need): &(Pos, Need)| match need {
        Need::Cargo => ROW * rows_under(board, pos).count() as f32,
        _ => need.moves() * (1.0 + WALL * walls(board, pos) as f32),
    };
    TILE * to_collect as f32 + needs.iter().map(of_cell).sum::<f32>()
}
