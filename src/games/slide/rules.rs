//! The state of a game of Slide, and what a push does to it.

use super::Push;
use super::modes::{CLASSIC, PUZZLES};
use super::position::{count_misplaced, gap, home, shuffled};
use super::push::write_moves;
use super::region::{OuterLine, Region};
use crate::engine::text::counted;
use crate::engine::{
    Board, Direction, Event, Events, Invalid, Mode, Points, Pos, Refusal, Report, Rng, Rules, Setup, SetupKind, Shift,
    Status, invalid,
};
use crate::games::Variant;
use crate::games::notation::Alphabet;

#[derive(Clone, Debug, PartialEq)]
pub struct SlideGame {
    board: Board,
    gap: Pos,
    moves: u32,
    /// Kept up to date move by move, so that a move on a large board need not scan it.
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

    /// The line of the split with this index, if that is done and is not the last.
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

    /// The dealt game of a mode that is made of classic ones.
    pub(super) fn deal_as_classic(setup: &Setup) -> Result<Self, Invalid> {
        Self::deal(&Setup { mode: Mode::Classic, kind: SetupKind::Dealt, ..setup.clone() }, &mut Events::ignored())
    }

    /// Each row and column that the method solves by itself, and then the last six cells.
    pub fn splits(&self) -> Vec<Split> {
        let mut splits =
            Vec::from_iter(self.finished.iter().map(|&(line, end)| Split { name: line.name(), end: Some(end) }));
        let mut region = self.region();
        while !region.is_ending()
            && let Some(line) = region.next_line()
        {
            splits.push(Split { name: line.name(), end: None });
            region = line.rest();
        }
        splits
            .push(Split { name: format!("Last {}", region.extent()), end: (self.misplaced == 0).then(|| self.now()) });
        splits
    }

    /// Whether only the shortest way will do.
    pub fn is_puzzle(&self) -> bool {
        self.is_puzzle
    }

    pub fn gap(&self) -> Pos {
        self.gap
    }

    pub fn placed(&self) -> usize {
        self.board.size().cells() - 1 - self.misplaced
    }

    /// The cells whose tiles could go in `direction`, the nearest to the gap first.
    pub fn lane(&self, direction: Direction) -> impl Iterator<Item = Pos> + use<> {
        let size = self.board.size();
        std::iter::successors(Some(self.gap), move |&pos| size.step(pos, direction.opposite())).skip(1)
    }

    /// The pushes that take the gap to `pos`: one if that is in line with it, and else two, the longer first.
    pub fn pushes_to(&self, pos: Pos) -> Vec<Push> {
        let is_across_first = pos.col.abs_diff(self.gap.col) >= pos.row.abs_diff(self.gap.row);
        let bend = if is_across_first { Pos::new(self.gap.row, pos.col) } else { Pos::new(pos.row, self.gap.col) };
        let second = pos.direction_to(bend).map(|direction| Push { direction, tiles: pos.distance(bend) });
        self.push_from(bend).into_iter().chain(second).collect()
    }

    /// The push that moves the tile at `pos`, if it is in line with the gap.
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
        let (size, first_gap) = (self.board.size(), self.gap);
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

/// The moves made by then, as a record counts them and as the player does.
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
