//! The state of a game of Slide, its move, and what a push does.

use std::fmt;
use std::str::FromStr;

use super::modes::{CLASSIC, PUZZLES};
use super::notation::read_arrangement;
use super::position::{OuterLine, Region, count_misplaced, gap, home, is_solvable, shuffled};
use crate::engine::text::{counted, quoted};
use crate::engine::{
    Board, Direction, Event, Events, Invalid, Mode, Points, Pos, Refusal, Report, Rng, Rules, Seed, Setup, SetupKind,
    Shift, Status, invalid,
};
use crate::games::Variant;
use crate::games::lessons::Exercise;
use crate::games::notation::Alphabet;

/// The shuffles to try for a case of an exercise. It is far more than any exercise needs.
const MOST_SHUFFLES: usize = 1000;

/// A classic game or a puzzle.
#[derive(Clone, Debug, PartialEq)]
pub struct SlideGame {
    board: Board,
    gap: Pos,
    moves: u32,
    /// The tiles out of place, counted move by move so that a move on a large board need not scan it.
    misplaced: usize,
    pushes: usize,
    is_puzzle: bool,
    /// Each line with the moment at which it was first finished.
    finished: Vec<(OuterLine, SplitEnd)>,
}

impl SlideGame {
    pub fn at(board: Board) -> Self {
        let mut game = Self {
            gap: gap(&board),
            misplaced: count_misplaced(&board),
            moves: 0,
            pushes: 0,
            is_puzzle: false,
            finished: Vec::new(),
            board,
        };
        game.note_finished_lines();
        game
    }

    /// Returns a random case of an exercise: its board, with the gap and the missing tiles shuffled over the `?` cells.
    pub fn of_exercise(exercise: &Exercise, seed: Seed) -> Option<Self> {
        let given: Vec<&str> = exercise.board.split(['/', ' ']).collect();
        let mut missing: Vec<String> = (0..given.len()).map(|tile| tile.to_string()).collect();
        missing.retain(|tile| !given.contains(&tile.as_str()));
        let mut rng = Rng::new(seed);
        for _ in 0..MOST_SHUFFLES {
            rng.shuffle(&mut missing);
            let text = missing.iter().fold(exercise.board.clone(), |text, tile| text.replacen('?', tile, 1));
            let Some(board) = read_arrangement(&text).ok().filter(is_solvable) else { continue };
            let game = Self::at(board);
            if !exercise.aim.is_met(&game, Report::default(), false) {
                return Some(game);
            }
        }
        None
    }

    /// Returns the line that the split with this index finished. The last split and unfinished ones have none.
    pub fn line_of_split(&self, index: usize) -> Option<OuterLine> {
        self.finished.get(index).map(|&(line, _)| line)
    }

    fn region(&self) -> Region {
        self.finished.last().map_or(Region::whole(self.board.size()), |(line, _)| line.rest())
    }

    fn now(&self) -> SplitEnd {
        SplitEnd { steps: self.pushes, turns: self.moves }
    }

    fn note_finished_lines(&mut self) {
        // A line that came about by accident gives way to the one that the player really finishes.
        if let Some(&(line, _)) = self.finished.last()
            && line.region.finished_line(&self.board).is_some()
            && !line.is_finished(&self.board)
        {
            self.finished.pop();
        }
        while !self.region().is_ending()
            && let Some(line) = self.region().finished_line(&self.board)
        {
            self.finished.push((line, self.now()));
        }
    }

    /// Deals `setup` as a classic game, for a mode that is made of those.
    pub(super) fn deal_as_classic(setup: &Setup) -> Result<Self, Invalid> {
        Self::deal(&Setup { mode: Mode::Classic, kind: SetupKind::Dealt, ..setup.clone() }, &mut Events::ignored())
    }

    /// Returns a split for each row and column that the method solves by itself, and one for the last six cells.
    pub fn splits(&self) -> Vec<Split> {
        let mut splits: Vec<Split> =
            self.finished.iter().map(|&(line, end)| Split { name: line.name(), end: Some(end) }).collect();
        let mut region = self.region();
        while !region.is_ending()
            && let Some(line) = region.next_line()
        {
            splits.push(Split { name: line.name(), end: None });
            region = line.rest();
        }
        let end = (self.misplaced == 0).then(|| self.now());
        splits.push(Split { name: format!("Last {}", region.extent()), end });
        splits
    }

    /// Whether only the shortest way will do.
    pub fn is_puzzle(&self) -> bool {
        self.is_puzzle
    }

    pub fn gap(&self) -> Pos {
        self.gap
    }

    /// Returns the number of tiles that are in place.
    pub fn placed(&self) -> usize {
        self.board.size().cells() - 1 - self.misplaced
    }

    /// Returns the cells whose tiles could go in `direction`, the nearest to the gap first.
    pub fn lane(&self, direction: Direction) -> impl Iterator<Item = Pos> + use<> {
        let size = self.board.size();
        std::iter::successors(Some(self.gap), move |&pos| size.step(pos, direction.opposite())).skip(1)
    }

    /// Returns the pushes that take the gap to `pos`: one if they are in line, and else two, the longer first.
    pub fn pushes_to(&self, pos: Pos) -> Vec<Push> {
        let is_across_first = pos.col.abs_diff(self.gap.col) >= pos.row.abs_diff(self.gap.row);
        let bend = if is_across_first { Pos::new(self.gap.row, pos.col) } else { Pos::new(pos.row, self.gap.col) };
        let second = pos.direction_to(bend).map(|direction| Push { direction, tiles: pos.distance(bend) });
        self.push_from(bend).into_iter().chain(second).collect()
    }

    /// Fails if a run solves the board only when each letter is read as the way that the gap goes, as many solvers
    /// write it.
    pub fn check_not_reversed(&self, run: &[Push]) -> Result<(), Invalid> {
        // A shorter run that can be played may well be meant.
        const SHORTEST_SOLUTION: usize = 4;
        let after = |run: &[Push]| run.iter().try_fold(self.clone(), |game, &push| Some(game.after(push)?.0));
        let reversed: Vec<Push> =
            run.iter().map(|&push| Push { direction: push.direction.opposite(), ..push }).collect();
        let is_doubtful = run.len() >= SHORTEST_SOLUTION || (run.len() > 1 && after(run).is_none());
        if is_doubtful && after(&reversed).is_some_and(|game| game.misplaced == 0) {
            let meant: String = reversed.iter().map(Push::to_string).collect();
            return Err(invalid!(
                "these letters are the other way round: they give the way that the gap goes, and here a letter is \
                 the way that a tile goes. Enter {meant}"
            ));
        }
        Ok(())
    }

    /// Returns the push that moves the tile at `pos`, if it is in line with the gap.
    pub fn push_from(&self, pos: Pos) -> Option<Push> {
        if !self.board.size().contains(pos) {
            return None;
        }
        pos.direction_to(self.gap).map(|direction| Push { direction, tiles: pos.distance(self.gap) })
    }
}

impl Rules for SlideGame {
    type Move = Push;

    fn deal(setup: &Setup, _: &mut Events) -> Result<Self, Invalid> {
        let arranged = Variant::check(setup, &[&CLASSIC, &PUZZLES])?;
        let game = Self::at(arranged.unwrap_or_else(|| shuffled(setup.size, &mut Rng::new(setup.seed))));
        if game.misplaced == 0 {
            return Err(invalid!("the board is already solved: give one with a tile out of place"));
        }
        Ok(Self { is_puzzle: setup.is_puzzle(), ..game })
    }

    fn play(&mut self, push: Push, events: &mut Events) -> Result<Report, Refusal> {
        let lane = || self.lane(push.direction).take(push.tiles.into());
        if push.tiles == 0 || lane().count() < push.tiles.into() {
            let what = if push.tiles == 1 { "No tile can".into() } else { format!("{} tiles cannot", push.tiles) };
            return Err(Refusal(format!("{what} move {}.", push.direction.name())));
        }
        let size = self.board.size();
        let first_gap = self.gap;
        let targets = std::iter::once(first_gap).chain(lane());
        events.emit(|| Event::Slid(lane().zip(targets).map(|(from, to)| Shift { from, to }).collect()));
        for from in lane() {
            let home = self.board[from].map(|tile| home(size, tile));
            self.misplaced = self.misplaced + usize::from(home == Some(from)) - usize::from(home == Some(self.gap));
            self.board.swap(from, self.gap);
            self.gap = from;
        }
        self.moves += u32::from(push.tiles);
        self.pushes += 1;
        self.note_finished_lines();
        Ok(Report { tile: self.board[first_gap], at: first_gap, ..Report::default() })
    }

    fn moves(&self) -> Vec<Push> {
        Direction::ALL.into_iter().filter(|&direction| self.lane(direction).next().is_some()).map(Push::from).collect()
    }

    fn board(&self) -> &Board {
        &self.board
    }

    fn score(&self) -> Points {
        0
    }

    fn turns(&self) -> u32 {
        self.moves
    }

    fn status(&self) -> Status {
        if self.misplaced == 0 { Status::Won } else { Status::Playing }
    }

    fn verdict(&self) -> String {
        format!("Solved in {}!", counted(self.moves, "move"))
    }

    fn describe(&self, push: Push) -> String {
        let furthest = self.lane(push.direction).take(push.tiles.into()).last();
        format!("tile {} {}", furthest.map_or(0, |pos| self.board.kind(pos)), push.direction.name())
    }
}

/// A part of a game that is timed by itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Split {
    pub name: String,
    pub end: Option<SplitEnd>,
}

/// The moment at which a split ended, in pushes as a record counts them, and in single moves as the player does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SplitEnd {
    pub steps: usize,
    pub turns: u32,
}

/// A start and the moves from it, in the notation that other programs take.
pub struct Transcript {
    pub scramble: String,
    pub solution: String,
}

impl Transcript {
    pub fn new(start: &Board, pushes: impl Iterator<Item = Push>) -> Self {
        let singles: Vec<_> = pushes.flat_map(|push| std::iter::repeat_n(push.direction, push.tiles.into())).collect();
        Self { scramble: Alphabet::Numbers.write_board(start), solution: write_moves(&singles) }
    }
}

/// One or more tiles pushed towards the gap. `direction` is the way the tiles go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Push {
    pub direction: Direction,
    pub tiles: u8,
}

impl From<Direction> for Push {
    fn from(direction: Direction) -> Self {
        Self { direction, tiles: 1 }
    }
}

impl fmt::Display for Push {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.direction.letter().to_ascii_uppercase())?;
        if self.tiles > 1 { write!(f, "{}", self.tiles) } else { Ok(()) }
    }
}

impl FromStr for Push {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        read_push(text).ok_or_else(|| invalid!("{} is not a move", quoted(text)))
    }
}

fn read_push(text: &str) -> Option<Push> {
    let (letter, count) = text.split_at_checked(1)?;
    let tiles = if count.is_empty() { 1 } else { count.parse().ok().filter(|&tiles| tiles > 0)? };
    Some(Push { direction: Direction::from_word(letter)?, tiles })
}

/// Writes single moves with their runs counted, as in `ULD2RU3`.
pub fn write_moves(moves: &[Direction]) -> String {
    moves.chunk_by(|a, b| a == b).map(|run| Push { direction: run[0], tiles: run.len() as u8 }.to_string()).collect()
}

/// Reads what [`write_moves`] writes.
pub fn read_pushes(text: &str) -> Option<Vec<Push>> {
    let mut pushes = Vec::new();
    let mut rest = text.trim();
    while let Some((_, tail)) = rest.split_at_checked(1) {
        let digits = tail.find(|c: char| !c.is_ascii_digit()).unwrap_or(tail.len());
        let (push, others) = rest.split_at(1 + digits);
        pushes.push(push.parse().ok()?);
        rest = others.trim_start_matches([' ', ',']);
    }
    (rest.is_empty() && !pushes.is_empty()).then_some(pushes)
}
