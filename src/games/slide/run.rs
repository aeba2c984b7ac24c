//! Relay and Series: several boards on one clock.

use std::sync::Arc;

use super::modes::{INFO, RELAY, SERIES};
use super::position::shuffled;
use super::{Push, SlideGame, Split, SplitEnd, Transcript};
use crate::engine::text::counted;
use crate::engine::{Board, Event, Events, Invalid, Points, Refusal, Report, Rng, Rules, Setup, Size, Status, invalid};
use crate::games::variant::Variant;

#[derive(Clone, Debug, PartialEq)]
pub struct SlideRun {
    /// Every board, as it is dealt.
    boards: Arc<[Board]>,
    game: SlideGame,
    /// When each solved board was finished.
    solved: Vec<SplitEnd>,
    now: SplitEnd,
}

impl SlideRun {
    /// The board in play.
    pub fn game(&self) -> &SlideGame {
        &self.game
    }

    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    /// The index of the board in play.
    fn board_index(&self) -> usize {
        self.solved.len().min(self.boards.len() - 1)
    }

    /// Counts the tiles in place, on the solved boards and on the one in play.
    pub fn placed(&self) -> usize {
        let on_solved: usize = self.boards[..self.board_index()].iter().map(|board| board.size().cells() - 1).sum();
        on_solved + self.game.placed()
    }

    /// Returns a split for each board.
    pub fn splits(&self) -> Vec<Split> {
        let is_one_size = self.boards.iter().all(|board| board.size() == self.boards[0].size());
        let name = |index: usize| {
            if is_one_size { format!("Board {}", index + 1) } else { self.boards[index].size().to_string() }
        };
        (0..self.boards.len()).map(|index| Split { name: name(index), end: self.solved.get(index).copied() }).collect()
    }

    /// Returns the transcript of the board in play, given the pushes of the whole run.
    pub fn transcript(&self, pushes: impl Iterator<Item = Push>) -> Transcript {
        let index = self.board_index();
        let earlier = index.checked_sub(1).map_or(0, |before| self.solved[before].steps);
        Transcript::new(&self.boards[index], pushes.skip(earlier))
    }

    /// Says which board is in play, as in `Board 2 of 5`.
    pub fn place(&self) -> String {
        format!("Board {} of {}", self.board_index() + 1, self.boards.len())
    }
}

impl Rules for SlideRun {
    type Move = Push;

    fn deal(setup: &Setup, _: &mut Events) -> Result<Self, Invalid> {
        Variant::check(setup, &[&RELAY, &SERIES])?;
        let game = SlideGame::deal_as_classic(setup)?;
        let Size { rows, cols } = setup.size;
        let later_sizes: Vec<Size> = if let Some(boards) = setup.series_length() {
            vec![setup.size; usize::from(boards) - 1]
        } else if rows == cols {
            (INFO.shortest_side..rows).rev().map(|side| Size::new(side, side)).collect()
        } else {
            return Err(invalid!("a relay starts on a square board, not {}", setup.size));
        };
        // The first board is the classic one of this seed, so the others need a stream of their own.
        let mut rng = Rng::new(setup.seed).fork();
        let mut boards = vec![game.board().clone()];
        boards.extend(later_sizes.into_iter().map(|size| shuffled(size, &mut rng)));
        Ok(Self { boards: boards.into(), game, solved: Vec::new(), now: SplitEnd::default() })
    }

    fn play(&mut self, push: Push, events: &mut Events) -> Result<Report, Refusal> {
        let report = self.game.play(push, events)?;
        self.now.steps += 1;
        self.now.turns += u32::from(push.tiles);
        if self.game.status() == Status::Won {
            self.solved.push(self.now);
            if let Some(next) = self.boards.get(self.solved.len()) {
                self.game = SlideGame::at(next.clone());
                events.emit(|| Event::Replaced(next.clone()));
                events.emit(|| Event::Announced { news: self.place(), points: 0 });
            }
        }
        Ok(report)
    }

    fn moves(&self) -> Vec<Push> {
        self.game.moves()
    }

    fn board(&self) -> &Board {
        self.game.board()
    }

    fn score(&self) -> Points {
        0
    }

    fn turns(&self) -> u32 {
        self.now.turns
    }

    fn status(&self) -> Status {
        self.game.status()
    }

    fn verdict(&self) -> String {
        format!("Solved in {}!", counted(self.now.turns, "move"))
    }

    fn describe(&self, push: Push) -> String {
        self.game.describe(push)
    }
}
