//! The state of a game of Slide, and what a push does to it.

use super::Push;
use super::modes::{CLASSIC, PUZZLES};
use super::position::{count_misplaced, gap, home, shuffled};
use crate::engine::text::counted;
use crate::engine::{
    Board, Dice, Direction, Event, Events, Invalid, Points, Pos, Refusal, Report, Rules, Setup, Shift, Status, invalid,
};
use crate::games::Variant;

#[derive(Clone, Debug, PartialEq)]
pub struct SlideGame {
    board: Board,
    gap: Pos,
    moves: u32,
    /// Kept up to date move by move, so that a move on a large board need not scan it.
    misplaced: usize,
}

impl SlideGame {
    pub fn at(board: Board) -> Self {
        Self { gap: gap(&board), misplaced: count_misplaced(&board), moves: 0, board }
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

    /// The push that moves the tile at `pos`, if it is in line with the gap.
    pub fn push_from(&self, pos: Pos) -> Option<Push> {
        pos.direction_to(self.gap).map(|direction| Push { direction, tiles: pos.distance(self.gap) })
    }
}

impl Rules for SlideGame {
    type Move = Push;

    fn deal(setup: &Setup, _: &mut Events) -> Result<Self, Invalid> {
        let arranged = Variant::check(setup, &[&CLASSIC, &PUZZLES])?;
        let game = Self::at(arranged.unwrap_or_else(|| shuffled(setup.size, &mut Dice::new(setup.seed))));
        if game.misplaced == 0 {
            return Err(invalid!("the board is already solved: give one with a tile out of place"));
        }
        Ok(game)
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

    fn headway(&self) -> Option<u64> {
        Some(self.placed() as u64)
    }

    fn verdict(&self) -> String {
        format!("Solved in {}!", counted(self.moves, "move"))
    }

    fn describe(&self, push: Push) -> String {
        let furthest = self.lane(push.direction).take(push.tiles.into()).last();
        format!("tile {} {}", furthest.map_or(0, |pos| self.board.kind(pos)), push.direction.name())
    }

    fn log(_: usize, push: Push, report: Report) -> Vec<String> {
        let (down, right) = push.direction.offset();
        let way = push.direction.name().to_ascii_uppercase();
        let landing = |start: u8, offset: i8, nth: u8| i16::from(start) + 1 - i16::from(offset) * i16::from(nth);
        let line =
            |nth| format!("[{}][{}] - {way}", landing(report.at.row, down, nth), landing(report.at.col, right, nth));
        (0..push.tiles).map(line).collect()
    }
}
