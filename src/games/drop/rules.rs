//! The state of a game of Drop, its move, and what a drop does.

use std::fmt;
use std::str::FromStr;

use super::marathon::{self, CLEAR_BONUS, Pace};
use super::modes::{CLASSIC, INFO, MARATHON, PUZZLES};
use crate::engine::cascade::{self, Chain, Clearing, Touched};
use crate::engine::text::{counted, quoted};
use crate::engine::{
    Board, Event, Events, FullColumn, Game, Invalid, Mode, Points, Pos, Refusal, Report, Rng, Rules, Seed, Setup,
    Status, Tile, TileSupply, invalid,
};
use crate::games::Variant;
use crate::games::lessons::Exercise;

const EXERCISE_TYPES: u8 = 6;

/// Why a game of Drop ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndCause {
    ColumnFull(Column),
    BoardFull,
    Overflow,
    Cleared,
    OutOfTiles,
    /// Too few of this tile are left to make a line.
    Stranded(Tile),
}

/// A game of Classic or Marathon, or a puzzle.
#[derive(Clone, Debug, PartialEq)]
pub struct DropGame {
    board: Board,
    mode: Mode,
    first_types: u8,
    full_column: FullColumn,
    /// The tiles that the player can see coming.
    upcoming: Vec<Tile>,
    supply: TileSupply,
    /// Rising rows have their own stream, so that everyone on a seed gets the same tiles to drop.
    row_rng: Rng,
    score: Points,
    turns: u32,
    ending: Option<EndCause>,
}

/// Puts a tile on a free cell and runs the cascade, with the scoring of `mode`.
pub fn land(board: &mut Board, at: Pos, tile: Tile, mode: Mode, events: &mut Events) -> Chain {
    board[at] = Some(tile);
    events.emit(|| Event::Landed { tile, at });
    if !cascade::would_line_up(board, at, tile.kind(), None) {
        return Chain::default();
    }
    settle(board, Touched::cell(at), mode, events)
}

fn settle(board: &mut Board, touched: Touched, mode: Mode, events: &mut Events) -> Chain {
    let multiplier = |step: u32| if mode == Mode::Marathon { marathon::multiplier(step) } else { step.into() };
    cascade::run(board, touched, events, |_, lines, step| Clearing::of_lines(lines, multiplier(step)), || None)
}

impl DropGame {
    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn upcoming(&self) -> &[Tile] {
        &self.upcoming
    }

    pub fn ending(&self) -> Option<EndCause> {
        self.ending
    }

    pub fn full_column(&self) -> FullColumn {
        self.full_column
    }

    /// Returns the level and the countdown, in Marathon.
    pub fn pace(&self) -> Option<Pace> {
        (self.mode == Mode::Marathon).then(|| Pace::after(self.turns))
    }

    /// The number of types at the start.
    pub fn first_types(&self) -> u8 {
        self.first_types
    }

    /// Returns this position with `tiles` to come after those on show.
    pub fn supposing(&self, tiles: &[Tile]) -> Self {
        Self { supply: TileSupply::new(tiles.to_vec(), Rng::new(Seed(0))), ..self.imagine(Seed(0)) }
    }

    /// Returns this position with everything hidden dealt anew from `seed`.
    pub fn imagine(&self, seed: Seed) -> Self {
        let mut rng = Rng::new(seed);
        Self { row_rng: rng.fork(), supply: TileSupply::new(Vec::new(), rng), ..self.clone() }
    }

    /// Returns a Marathon in the position of a lesson's exercise.
    pub fn of_exercise(exercise: &Exercise) -> Result<Self, Invalid> {
        let board = INFO.alphabet.read_settled_board(&exercise.board)?;
        let setup = Setup::new(Game::Drop, Mode::Marathon, board.size(), EXERCISE_TYPES);
        let setup = Setup { tiles: Some(exercise.tiles.clone()), full_column: FullColumn::Refuse, ..setup };
        let dealt = Self::deal(&setup, &mut Events::ignored())?;
        let period = Pace::after(0).period();
        Ok(Self { board, turns: period.saturating_sub(exercise.rise_in.unwrap_or(period)), ..dealt })
    }

    /// The number of types in play now.
    pub fn types(&self) -> u8 {
        (self.first_types + self.pace().map_or(0, Pace::added_types)).min(26)
    }

    fn draw_upcoming(&mut self) {
        let shown = match self.mode {
            Mode::Marathon => marathon::PREVIEW,
            Mode::Puzzle => 0,
            _ => 1,
        };
        while self.upcoming.len() < shown {
            self.upcoming.push(self.supply.draw(self.types()));
        }
    }

    fn lay_opening_rows(&mut self) {
        for _ in 0..self.board.size().rows / 4 {
            self.raise_row(&mut Events::ignored());
        }
        self.score = 0;
    }

    /// Applies what follows a drop in Marathon: the bonus, the rise and the new level.
    fn advance_marathon(&mut self, events: &mut Events) {
        if self.board.is_empty() {
            self.score += CLEAR_BONUS;
            events.emit(|| Event::Announced { news: "Board cleared!".into(), points: CLEAR_BONUS });
        }
        let before = Pace::after(self.turns - 1);
        let now = Pace::after(self.turns);
        if before.countdown > 1 {
            return;
        }
        if self.board.rows().next().is_some_and(|top| top.iter().any(Option::is_some)) {
            self.ending = Some(EndCause::Overflow);
            return;
        }
        self.raise_row(events);
        if now.level > before.level {
            events.emit(|| Event::Announced { news: format!("Level {}", now.level), points: 0 });
        }
    }

    fn raise_row(&mut self, events: &mut Events) {
        let size = self.board.size();
        let types = self.types();
        let row = marathon::push_row(&mut self.board, types, &mut self.row_rng);
        events.emit(|| Event::Rose(row));
        self.score += settle(&mut self.board, Touched::everything(size), self.mode, events).points;
    }

    fn puzzle_ending(&self) -> Option<EndCause> {
        if self.board.is_empty() {
            return Some(EndCause::Cleared);
        }
        if self.upcoming.is_empty() {
            return Some(EndCause::OutOfTiles);
        }
        for (kind, on_board) in (0..).zip(self.board.census()) {
            let tile = Tile::new(kind);
            let to_come = || self.upcoming.iter().filter(|&&other| other == tile).count();
            if on_board > 0 && usize::from(on_board) + to_come() < 3 {
                return Some(EndCause::Stranded(tile));
            }
        }
        None
    }
}

impl Rules for DropGame {
    type Move = Column;

    fn deal(setup: &Setup, _: &mut Events) -> Result<Self, Invalid> {
        let arranged = Variant::check(setup, &[&CLASSIC, &MARATHON, &PUZZLES])?;
        let given = INFO.alphabet.read_tiles(setup)?;
        if arranged.as_ref().is_some_and(Board::is_full) {
            return Err(invalid!("the board is full: leave a cell free, written as '.'"));
        }
        let mut rng = Rng::new(setup.seed);
        let mut game = Self {
            board: arranged.unwrap_or_else(|| Board::empty(setup.size)),
            mode: setup.mode,
            first_types: setup.types,
            full_column: setup.full_column,
            upcoming: if setup.mode == Mode::Puzzle { given.clone() } else { Vec::new() },
            row_rng: rng.fork(),
            supply: TileSupply::new(given, rng),
            score: 0,
            turns: 0,
            ending: None,
        };
        if setup.mode == Mode::Marathon && setup.board.is_none() {
            game.lay_opening_rows();
        }
        game.draw_upcoming();
        if game.upcoming.is_empty() {
            return Err(invalid!("a Drop puzzle needs tiles"));
        }
        Ok(game)
    }

    fn play(&mut self, column: Column, events: &mut Events) -> Result<Report, Refusal> {
        let Some(at) = column.landing(&self.board)? else {
            if self.full_column == FullColumn::Refuse {
                return Err(column.full_refusal());
            }
            self.ending = Some(EndCause::ColumnFull(column));
            return Ok(Report::default());
        };
        let score_before = self.score;
        let tile = self.upcoming.remove(0);
        let chain = land(&mut self.board, at, tile, self.mode, events);
        self.score += chain.points;
        self.turns += 1;
        match self.mode {
            Mode::Marathon => self.advance_marathon(events),
            Mode::Puzzle => self.ending = self.puzzle_ending(),
            _ => {}
        }
        if self.ending.is_none() && self.board.is_full() {
            self.ending = Some(EndCause::BoardFull);
        }
        self.draw_upcoming();
        Ok(Report { points: self.score - score_before, chain: chain.steps, tile: Some(tile), at })
    }

    fn moves(&self) -> Vec<Column> {
        Column::with_room(&self.board)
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
            Some(EndCause::Cleared) => Status::Won,
            Some(_) => Status::Over,
        }
    }

    fn verdict(&self) -> String {
        match self.ending {
            None => String::new(),
            Some(EndCause::ColumnFull(column)) => column.full_verdict(),
            Some(EndCause::BoardFull) if self.mode == Mode::Puzzle => "Dead end: the board is full.".into(),
            Some(EndCause::BoardFull) => "The board is full. Game over!".into(),
            Some(EndCause::Overflow) => "The tiles rose over the top. Game over!".into(),
            Some(EndCause::Cleared) => format!("Cleared in {}!", counted(self.turns, "drop")),
            Some(EndCause::OutOfTiles) => "Dead end: there are no tiles left to drop.".into(),
            Some(EndCause::Stranded(tile)) => format!("Dead end: too few of {} are left.", INFO.alphabet.name(tile)),
        }
    }

    fn describe(&self, column: Column) -> String {
        format!("column {column}")
    }
}

/// The column to drop into, counted from 0 and written from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column(pub u8);

impl Column {
    /// Returns the columns that are not full.
    pub(super) fn with_room(board: &Board) -> Vec<Self> {
        (0..board.size().cols).filter(|&col| board[Pos::new(0, col)].is_none()).map(Self).collect()
    }

    /// Returns where a tile would land, or `None` if the column is full. A column off the board is refused.
    pub(super) fn landing(self, board: &Board) -> Result<Option<Pos>, Refusal> {
        let cols = board.size().cols;
        if self.0 >= cols {
            return Err(Refusal(format!("There is no column {self}: choose from 1 to {cols}.")));
        }
        Ok(board.landing(self.0))
    }

    /// Returns the refusal of a drop into this column when it is full.
    pub(super) fn full_refusal(self) -> Refusal {
        Refusal(format!("Column {self} is full. Choose another."))
    }

    pub fn full_verdict(self) -> String {
        format!("Column {self} is full. Game over!")
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", u16::from(self.0) + 1)
    }
}

impl FromStr for Column {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let index = text.trim().parse::<u8>().ok().and_then(|number| number.checked_sub(1));
        index.map(Self).ok_or_else(|| invalid!("{} is not a column", quoted(text)))
    }
}
