//! Relay and Series: several boards on one clock.

use std::sync::Arc;

use super::modes::{INFO, RELAY, SERIES};
use super::position::shuffled;
use super::push::Push;
use super::rules::SlideGame;
use crate::engine::text::counted;
use crate::engine::{
    Board, Event, Events, Invalid, Points, Refusal, Report, Rng, Rules, Setup, SetupKind, Size, Split, SplitEnd,
    Status, Transcript, invalid,
};
use crate::games::variant::Variant;

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// Every board, as it is dealt.
    boards: Arc<[Board]>,
    game: SlideGame,
    solved: Vec<SplitEnd>,
    now: SplitEnd,
}

impl Run {
    /// The board in play.
    pub fn game(&self) -> &SlideGame {
        &self.game
    }

    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    /// The index of the board in play.
    fn nth(&self) -> usize {
        self.solved.len().min(self.boards.len() - 1)
    }

    /// Such as `Board 2 of 5`.
    pub fn place(&self) -> String {
        format!("Board {} of {}", self.nth() + 1, self.boards.len())
    }
}

impl Rules for Run {
    type Move = Push;

    fn deal(setup: &Setup, _: &mut Events) -> Result<Self, Invalid> {
        Variant::check(setup, &[&RELAY, &SERIES])?;
        let (game, Size { rows, cols }) = (SlideGame::deal_as_classic(setup)?, setup.size);
        let later: Vec<Size> = match setup.kind {
            SetupKind::Series { boards } => vec![setup.size; usize::from(boards) - 1],
            _ if rows == cols => (INFO.shortest_side..rows).rev().map(|side| Size::new(side, side)).collect(),
            _ => return Err(invalid!("a relay starts on a square board, not {}", setup.size)),
        };
        // The first board is the classic one of this seed, so the others need a stream of their own.
        let mut rng = Rng::new(setup.seed).fork();
        let boards =
            std::iter::once(game.board().clone()).chain(later.into_iter().map(|size| shuffled(size, &mut rng)));
        Ok(Self { boards: boards.collect(), game, solved: Vec::new(), now: SplitEnd::default() })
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

    fn race_progress(&self) -> Option<u64> {
        let behind = &self.boards[..self.nth()];
        Some((behind.iter().map(|board| board.size().cells() - 1).sum::<usize>() + self.game.placed()) as u64)
    }

    fn splits(&self) -> Vec<Split> {
        let is_one_size = self.boards.iter().all(|board| board.size() == self.boards[0].size());
        let name =
            |nth: usize| if is_one_size { format!("Board {}", nth + 1) } else { self.boards[nth].size().to_string() };
        (0..self.boards.len()).map(|nth| Split { name: name(nth), end: self.solved.get(nth).copied() }).collect()
    }

    /// That of the board in play.
    fn transcribe(&self, _: &Self, moves: impl Iterator<Item = Push>) -> Option<Transcript> {
        let nth = self.nth();
        let earlier = nth.checked_sub(1).map_or(0, |before| self.solved[before].steps);
        self.game.transcribe(&SlideGame::at(self.boards[nth].clone()), moves.skip(earlier))
    }

    fn verdict(&self) -> String {
        format!("Solved in {}!", counted(self.now.turns, "move"))
    }

    fn describe(&self, push: Push) -> String {
        self.game.describe(push)
    }

    fn log(number: usize, push: Push, report: Report) -> Vec<String> {
        SlideGame::log(number, push, report)
    }
}
