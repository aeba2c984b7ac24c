//! The state of a game of Swap, and what a swap does to it.

use super::modes::{ARCADE, CLASSIC, INFO, PUZZLES};
use super::{Pair, arcade, deal};
use crate::engine::cascade::{self, Chain, Clearing, Touched};
use crate::engine::text::counted;
use crate::engine::{
    Board, Event, Events, Invalid, Mode, Points, Pos, Refusal, Report, Rng, Rules, Seed, Setup, Status, TileSupply,
    invalid,
};
use crate::games::Variant;
use crate::games::lessons::Exercise;

/// A game of Classic or Arcade, or a puzzle.
#[derive(Clone, Debug, PartialEq)]
pub struct SwapGame {
    pub(super) board: Board,
    mode: Mode,
    types: u8,
    target: Points,
    /// The length of an Arcade game.
    most_turns: u32,
    /// The source of new tiles, or `None` if nothing refills.
    supply: Option<TileSupply>,
    /// The random stream for deals and reshuffles.
    dealer: Rng,
    score: Points,
    turns: u32,
}

impl SwapGame {
    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn types(&self) -> u8 {
        self.types
    }

    /// The score that wins a classic game.
    pub fn target(&self) -> Option<Points> {
        (self.mode == Mode::Classic).then_some(self.target)
    }

    /// The moves that remain of an Arcade game.
    pub fn moves_left(&self) -> Option<u32> {
        (self.mode == Mode::Arcade).then(|| self.most_turns.saturating_sub(self.turns))
    }

    /// Returns this position with its real future replaced by tiles from a made-up seed, or by no new tiles at all.
    pub fn imagine(&self, future: Option<Seed>) -> Self {
        let dealer = Rng::new(future.unwrap_or_default());
        let supply = future.map(|_| TileSupply::new(Vec::new(), dealer.clone()));
        Self { board: self.board.clone(), supply, dealer, ..*self }
    }

    /// Returns this position with the target `points` away.
    pub fn lacking(&self, points: Points) -> Self {
        Self { target: self.score + points, ..self.clone() }
    }

    /// Returns this game on another board, dealt from `seed`.
    pub fn redealt(&self, seed: Seed) -> Self {
        Self { board: deal::fresh(self.board.size(), self.types, &mut Rng::new(seed)), ..self.clone() }
    }

    /// Returns an Arcade game in the position of a lesson's exercise, where nothing refills.
    pub fn of_exercise(exercise: &Exercise) -> Result<Self, Invalid> {
        let board = INFO.alphabet.read_labelled_board(&exercise.board)?;
        let types = board.highest_kind() as u8;
        let most_turns = exercise.moves.unwrap_or(u32::MAX);
        let dealer = Rng::new(Seed(0));
        Ok(Self { board, mode: Mode::Arcade, types, target: 0, most_turns, supply: None, dealer, score: 0, turns: 0 })
    }

    fn clear_lines(&mut self, from: Pos, to: Pos, events: &mut Events) -> Chain {
        let judge = |board: &Board, lines: &[cascade::Line], step: u32| match self.mode {
            Mode::Arcade => arcade::judge(board, lines, step, (from, to)),
            _ => Clearing::of_lines(lines, step.into()),
        };
        let refill = || self.supply.as_mut().map(|supply| supply.draw(self.types));
        cascade::run(&mut self.board, Touched::cell(from).and(to), events, judge, refill)
    }

    /// Replaces a board on which the game could not go on.
    fn redeal_if_stuck(&mut self, events: &mut Events) {
        if self.supply.is_none() || self.status() != Status::Playing {
            return;
        }
        let why = match self.mode {
            Mode::Arcade if !deal::has_move(&self.board) => {
                deal::reshuffle(&mut self.board, self.types, &mut self.dealer);
                "No swap makes a line, so the board is reshuffled."
            }
            Mode::Classic if deal::lacks_three_of_a_kind(&self.board, self.types) => {
                self.board = deal::fresh(self.board.size(), self.types, &mut self.dealer);
                "No number has three tiles left, so the board is dealt again."
            }
            _ => return,
        };
        events.emit(|| Event::Redealt { board: self.board.clone(), why });
    }

    /// Returns a kind of which too few tiles are left for a line.
    fn stranded_kind(&self) -> Option<usize> {
        self.board.census().iter().position(|count| (1..3).contains(count))
    }
}

impl Rules for SwapGame {
    type Move = Pair;

    fn deal(setup: &Setup, events: &mut Events) -> Result<Self, Invalid> {
        let arranged = Variant::check(setup, &[&CLASSIC, &ARCADE, &PUZZLES])?;
        let given = INFO.alphabet.read_tiles(setup)?;
        let refills = setup.mode != Mode::Puzzle;
        if refills && arranged.as_ref().is_some_and(|board| !board.is_full()) {
            return Err(invalid!("the board has an empty cell: give every cell a number from 1 to 9"));
        }
        let mut rng = Rng::new(setup.seed);
        let mut dealer = rng.fork();
        let mut game = Self {
            board: arranged.unwrap_or_else(|| deal::fresh(setup.size, setup.types, &mut dealer)),
            mode: setup.mode,
            types: setup.types,
            target: setup.target.unwrap_or(0),
            most_turns: arcade::MOVES,
            supply: refills.then(|| TileSupply::new(given, rng)),
            dealer,
            score: 0,
            turns: 0,
        };
        game.redeal_if_stuck(events);
        Ok(game)
    }

    fn play(&mut self, pair: Pair, events: &mut Events) -> Result<Report, Refusal> {
        let (from, to) = pair.tiles(&self.board)?;
        events.emit(|| Event::Swapped(from, to));
        let clears = deal::clears(&self.board, from, to);
        if !clears && self.mode != Mode::Classic {
            events.emit(|| Event::Swapped(to, from));
            return Err(Pair::bounce());
        }
        let tile = self.board[from];
        self.board.swap(from, to);
        let chain = if clears { self.clear_lines(from, to, events) } else { Chain::default() };
        self.score += chain.points;
        self.turns += 1;
        self.redeal_if_stuck(events);
        Ok(Report { points: chain.points, chain: chain.steps, tile, at: to })
    }

    fn moves(&self) -> Vec<Pair> {
        deal::clearing_swaps(&self.board)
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
        match self.mode {
            Mode::Classic if self.score >= self.target => Status::Won,
            Mode::Arcade if self.turns >= self.most_turns => Status::Over,
            Mode::Puzzle if self.board.is_empty() => Status::Won,
            Mode::Puzzle if self.stranded_kind().is_some() || !deal::has_move(&self.board) => Status::Over,
            _ => Status::Playing,
        }
    }

    fn verdict(&self) -> String {
        let status = self.status();
        if status == Status::Playing {
            return String::new();
        }
        let points = counted(self.score, "point");
        match self.mode {
            Mode::Puzzle if status == Status::Won => format!("Cleared in {}!", counted(self.turns, "swap")),
            Mode::Puzzle => match self.stranded_kind() {
                Some(kind) => format!("Dead end: too few of {kind} are left."),
                None => "Dead end: no swap makes a line.".into(),
            },
            Mode::Arcade => format!("Out of moves with {points}!"),
            _ => format!("You won with {points} in {}!", counted(self.turns, "turn")),
        }
    }

    fn describe(&self, pair: Pair) -> String {
        pair.in_words()
    }
}
