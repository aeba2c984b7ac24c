//! Blind: the tiles are face down from the first move until the player declares the board solved.

use std::fmt;
use std::str::FromStr;

use super::modes::BLIND;
use super::push::Push;
use super::rules::SlideGame;
use crate::engine::text::counted;
use crate::engine::{
    Board, Event, Events, Invalid, Piece, Points, Refusal, Report, Rules, Setup, Status, Tile, Transcript,
};
use crate::games::variant::Variant;

const DONE: &str = "done";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlindMove {
    Push(Push),
    Done,
}

impl BlindMove {
    pub fn push(self) -> Option<Push> {
        if let Self::Push(push) = self { Some(push) } else { None }
    }
}

impl fmt::Display for BlindMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Push(push) => push.fmt(f),
            Self::Done => f.write_str(DONE),
        }
    }
}

impl FromStr for BlindMove {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        if text.eq_ignore_ascii_case(DONE) { Ok(Self::Done) } else { text.parse().map(Self::Push) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Blind {
    game: SlideGame,
    /// What is on show in place of the board, while the tiles are face down.
    backs: Option<Board>,
    is_declared: bool,
    is_revealed: bool,
}

impl Blind {
    /// The true position. Only its gap is for the player to see.
    pub fn game(&self) -> &SlideGame {
        &self.game
    }

    pub fn is_hidden(&self) -> bool {
        self.backs.is_some()
    }

    fn backs_of(board: &Board) -> Board {
        let mut backs = board.clone();
        for tile in backs.cells_mut().iter_mut().flatten() {
            *tile = Tile::of_piece(Piece::FaceDown);
        }
        backs
    }
}

impl Rules for Blind {
    type Move = BlindMove;

    fn deal(setup: &Setup, _: &mut Events) -> Result<Self, Invalid> {
        Variant::check(setup, &[&BLIND])?;
        Ok(Self { game: SlideGame::deal_as_classic(setup)?, backs: None, is_declared: false, is_revealed: false })
    }

    fn play(&mut self, choice: BlindMove, events: &mut Events) -> Result<Report, Refusal> {
        let BlindMove::Push(push) = choice else {
            if self.turns() == 0 {
                return Err(Refusal("Make your moves first, and then declare the board solved.".into()));
            }
            self.is_declared = true;
            self.backs = None;
            events.emit(|| Event::Replaced(self.game.board().clone()));
            return Ok(Report::default());
        };
        let report = self.game.play(push, events)?;
        if !self.is_revealed {
            let backs = Self::backs_of(self.game.board());
            if !self.is_hidden() {
                events.emit(|| Event::Replaced(backs.clone()));
            }
            self.backs = Some(backs);
        }
        Ok(Report { tile: None, ..report })
    }

    fn moves(&self) -> Vec<BlindMove> {
        self.game
            .moves()
            .into_iter()
            .map(BlindMove::Push)
            .chain((self.turns() > 0).then_some(BlindMove::Done))
            .collect()
    }

    fn board(&self) -> &Board {
        self.backs.as_ref().unwrap_or(self.game.board())
    }

    fn score(&self) -> Points {
        0
    }

    fn turns(&self) -> u32 {
        self.game.turns()
    }

    fn status(&self) -> Status {
        match self.game.status() {
            _ if !self.is_declared => Status::Playing,
            Status::Won => Status::Won,
            _ => Status::Over,
        }
    }

    fn race_progress(&self) -> Option<u64> {
        self.game.race_progress().filter(|_| !self.is_hidden())
    }

    fn transcribe(&self, start: &Self, moves: impl Iterator<Item = BlindMove>) -> Option<Transcript> {
        if self.is_hidden() {
            return None;
        }
        self.game.transcribe(&start.game, moves.filter_map(BlindMove::push))
    }

    fn reveal(&mut self) {
        self.is_revealed = true;
        self.backs = None;
    }

    fn verdict(&self) -> String {
        match self.board().size().cells() - 1 - self.game.placed() {
            0 => self.game.verdict(),
            misplaced => format!("Not solved: {} out of place.", counted(misplaced, "tile")),
        }
    }

    fn describe(&self, choice: BlindMove) -> String {
        match choice {
            BlindMove::Push(push) => format!("{} {}", counted(push.tiles, "tile"), push.direction.name()),
            BlindMove::Done => DONE.into(),
        }
    }

    fn log(number: usize, choice: BlindMove, report: Report) -> Vec<String> {
        match choice {
            BlindMove::Push(push) => SlideGame::log(number, push, report),
            BlindMove::Done => vec!["Declared solved".into()],
        }
    }
}
