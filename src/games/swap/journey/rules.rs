//! The state of a level in play, and what a swap does to it.
//!
//! Seeds and records depend on every number here. Other numbers would be another mode.

use super::check::check;
use super::{goals, layout, obstacles};
use crate::engine::cascade::{self, Chain, Clearing, Line, Touched};
use crate::engine::text::counted;
use crate::engine::{
    Board, Event, Events, Goal, GoalProgress, Invalid, Obstacle, Piece, Points, Pos, Power, Refusal, Report, Rng,
    Rules, Seed, Setup, Status, Tile, invalid,
};
use crate::games::Variant;
use crate::games::swap::deal::{clearing_swaps, clears, has_move};
use crate::games::swap::{JOURNEY, Pair, arcade};
use std::cell::Cell;
use std::sync::Arc;

const SPARE_MOVE_POINTS: Points = 200;
/// Later steps bring no new tiles, so every cascade ends.
const LAST_REFILLED_STEP: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LevelEnding {
    Passed,
    OutOfMoves,
    Stuck,
}

#[derive(Clone, Debug, PartialEq)]
pub struct JourneyGame {
    board: Board,
    /// The goals as they stood at the start.
    goals: Arc<[GoalProgress]>,
    types: u8,
    most_turns: u32,
    /// How many tiles of each number have been cleared.
    collected: [u32; 10],
    /// The random stream for new tiles, or `None` if nothing refills.
    refills: Option<Rng>,
    /// The random stream for all other chance: moss, reshuffles and the finale.
    dealer: Rng,
    /// Whether a win sets off the spare moves. A game that the coach only imagines has no finale.
    has_finale: bool,
    score: Points,
    turns: u32,
    ending: Option<LevelEnding>,
}

impl JourneyGame {
    pub fn moves_left(&self) -> u32 {
        self.most_turns - self.turns
    }

    pub fn types(&self) -> u8 {
        self.types
    }

    pub fn has_goal(&self, goal: Goal) -> bool {
        self.goals.iter().any(|standing| standing.goal == goal)
    }

    /// Returns each number to collect, with how many are left.
    pub fn to_collect(&self) -> impl Iterator<Item = (u16, u32)> {
        self.goals.iter().filter_map(|standing| match standing.goal {
            Goal::Collect { number, count } => {
                Some((number, count.saturating_sub(self.collected[usize::from(number)])))
            }
            Goal::Clear(_) => None,
        })
    }

    pub fn standings(&self) -> impl Iterator<Item = GoalProgress> {
        self.standings_at(&self.board, &[])
    }

    /// Returns the goals part of the way through the last move: on `board`, and with `to_go` yet to be cleared.
    pub fn standings_at(&self, board: &Board, to_go: &[Tile]) -> impl Iterator<Item = GoalProgress> {
        self.goals.iter().map(move |&standing| {
            let left = match standing.goal {
                Goal::Collect { number, count } => {
                    let later = to_go.iter().filter(|tile| tile.kind() == number && !tile.is_locked()).count() as u32;
                    (count + later).saturating_sub(self.collected[usize::from(number)])
                }
                Goal::Clear(obstacle) => goals::count(obstacle, board),
            };
            GoalProgress { left, has_doubles: goals::has_doubles(standing.goal, board), ..standing }
        })
    }

    /// Returns this position with its real future replaced by tiles from a made-up seed, or by no new tiles at all.
    pub fn imagine(&self, future: Option<Seed>) -> Self {
        let mut dealer = Rng::new(future.unwrap_or_default());
        Self { refills: future.map(|_| dealer.fork()), dealer, has_finale: false, ..self.clone() }
    }

    /// Runs a cascade whose lines and special tiles `judge` decides. Returns its totals, and whether it cleared any
    /// moss.
    fn cascade(
        &mut self,
        touched: Touched,
        events: &mut Events,
        judge: impl Fn(&Board, &[Line], u32) -> Option<Clearing>,
    ) -> (Chain, bool) {
        let Self { board, collected, refills, types, .. } = self;
        // One closure sets this and the other reads it.
        let last_step = Cell::new(0);
        let mut has_cut_moss = false;
        let with_obstacles = |board: &Board, lines: &[Line], step| {
            last_step.set(step);
            let clearing = obstacles::hit_obstacles(board, lines, judge(board, lines, step))?;
            for tile in clearing.cells.iter().filter_map(|pos| board[pos]).filter(|tile| !tile.is_locked()) {
                collected[usize::from(tile.kind())] += 1;
                has_cut_moss |= tile.piece() == Some(Piece::Moss);
            }
            Some(clearing)
        };
        let refill = || {
            if last_step.get() > LAST_REFILLED_STEP {
                return None;
            }
            refills.as_mut().map(|rng| rng.tile(*types))
        };
        let chain = cascade::run(board, touched, events, with_obstacles, refill);
        (chain, has_cut_moss)
    }

    fn turn_tiles(&mut self, tiles: Vec<(Pos, Tile)>, events: &mut Events) {
        let event = Event::Turned(tiles);
        event.apply(&mut self.board);
        events.emit(|| event);
    }

    /// Turns each spare move into points and a special tile, and sets them all off. Returns the points.
    fn finale(&mut self, events: &mut Events) -> Points {
        let spare = self.moves_left();
        let bonus = SPARE_MOVE_POINTS * Points::from(spare);
        events.emit(|| Event::Finale { spare, points: bonus });
        if spare > 0 {
            let mut plain: Vec<(Pos, Tile)> = self.board.tiles().filter(|(_, tile)| tile.is_plain()).collect();
            self.dealer.shuffle(&mut plain);
            let powers = [Power::Blast, Power::Cross].into_iter().cycle().take(spare as usize);
            let specials = plain.into_iter().zip(powers).map(|((pos, tile), power)| (pos, tile.with_power(power)));
            self.turn_tiles(specials.collect(), events);
        }
        let judge = |board: &Board, lines: &[Line], step| match step {
            1 => Some(arcade::set_off_all(board)).filter(|clearing| clearing.points > 0),
            _ => Some(Clearing { forged: Vec::new(), ..arcade::judge(board, lines, step, Default::default())? }),
        };
        let (chain, _) = self.cascade(Touched::everything(self.board.size()), events, judge);
        bonus + chain.points
    }

    /// Spreads the moss, and reshuffles a board that has gaps or no move.
    fn between_moves(&mut self, has_cut_moss: bool, events: &mut Events) {
        if !has_cut_moss
            && goals::count(Obstacle::Moss, &self.board) > 0
            && let Some(pos) = obstacles::next_moss_cell(&self.board, &mut self.dealer)
        {
            self.turn_tiles(vec![(pos, Tile::of_piece(Piece::Moss))], events);
        }
        if self.refills.is_none() || (has_move(&self.board) && layout::gaps(&self.board).next().is_none()) {
            return;
        }
        match layout::reshuffled(&self.board, self.types, &mut self.dealer) {
            Some(board) => {
                self.board = board;
                events.emit(|| Event::Redealt {
                    board: self.board.clone(),
                    why: "No swap makes a line, so the board is reshuffled.",
                });
            }
            None => self.ending = Some(LevelEnding::Stuck),
        }
    }

    /// Says how near the goals were, as in `So near: only 2 frost to go (94% done).`
    fn shortfall(&self) -> String {
        let share = |GoalProgress { left, total, .. }| 100 * total.saturating_sub(left) / total;
        let done = self.standings().map(share).sum::<u32>() / self.goals.len() as u32;
        let left = goals::in_words(self.standings());
        let opening = if done >= 85 { "So near: only" } else { "You had" };
        format!("{opening} {left} to go ({done}% done).")
    }
}

impl Rules for JourneyGame {
    type Move = Pair;

    fn deal(setup: &Setup, _: &mut Events) -> Result<Self, Invalid> {
        Variant::check(setup, &[&JOURNEY])?;
        let level = setup.level().ok_or_else(|| invalid!("the level is missing"))?;
        let layout = check(level, setup.types).map_err(|fault| fault.cause)?;
        if layout.size() != setup.size || setup.is_arranged() {
            return Err(invalid!("a level sets its board and its tiles by itself"));
        }
        let mut refills = Rng::new(setup.seed);
        let mut dealer = refills.fork();
        let board = layout::fill(&layout, setup.types, &mut dealer)
            .ok_or_else(|| invalid!("no swap can make a line on this board"))?;
        let standing = |&goal: &Goal| {
            let total = match goal {
                Goal::Collect { count, .. } => count,
                Goal::Clear(obstacle) => goals::count(obstacle, &board),
            };
            GoalProgress { goal, left: total, total, has_doubles: goals::has_doubles(goal, &board) }
        };
        Ok(Self {
            goals: level.goals.iter().map(standing).collect(),
            board,
            types: setup.types,
            most_turns: level.moves,
            collected: [0; 10],
            refills: Some(refills),
            dealer,
            has_finale: true,
            score: 0,
            turns: 0,
            ending: None,
        })
    }

    fn play(&mut self, pair: Pair, events: &mut Events) -> Result<Report, Refusal> {
        if self.ending.is_some() {
            return Err(Refusal("The game is over.".into()));
        }
        let (from, to) = pair.tiles(&self.board)?;
        events.emit(|| Event::Swapped(from, to));
        if !clears(&self.board, from, to) {
            events.emit(|| Event::Swapped(to, from));
            let has_cargo = [from, to].iter().any(|&pos| self.board[pos].and_then(Tile::piece).is_some());
            let why_not = "Cargo moves only if the other tile makes a line. Clear the tiles under it.";
            return Err(if has_cargo { Refusal(why_not.into()) } else { Pair::bounce() });
        }
        let tile = self.board[from];
        self.board.swap(from, to);
        self.turns += 1;
        let judge = |board: &Board, lines: &[Line], step| arcade::judge(board, lines, step, (from, to));
        let (Chain { steps, mut points }, has_cut_moss) = self.cascade(Touched::cell(from).and(to), events, judge);
        if self.standings().all(|standing| standing.left == 0) {
            self.ending = Some(LevelEnding::Passed);
            if self.has_finale {
                points += self.finale(events);
            }
        } else if self.moves_left() == 0 {
            self.ending = Some(LevelEnding::OutOfMoves);
        } else {
            self.between_moves(has_cut_moss, events);
        }
        self.score += points;
        Ok(Report { points, chain: steps, tile, at: to })
    }

    fn moves(&self) -> Vec<Pair> {
        clearing_swaps(&self.board)
    }

    fn board(&self) -> &Board {
        &self.board
    }

    fn score(&self) -> Points {
        self.score
    }

    fn turns(&self) -> u32 {
        self.turns
    }

    fn status(&self) -> Status {
        match self.ending {
            None => Status::Playing,
            Some(LevelEnding::Passed) => Status::Won,
            Some(_) => Status::Over,
        }
    }

    fn verdict(&self) -> String {
        match self.ending {
            None => String::new(),
            Some(LevelEnding::Passed) => format!("Level passed with {}!", counted(self.score, "point")),
            Some(LevelEnding::OutOfMoves) => format!("Out of moves. {}", self.shortfall()),
            Some(LevelEnding::Stuck) => {
                format!("No swap can make a line, even after a reshuffle. {}", self.shortfall())
            }
        }
    }

    fn describe(&self, pair: Pair) -> String {
        pair.in_words()
    }
}
