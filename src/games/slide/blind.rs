//! Blind: the tiles are face down from the first move until the player declares the board solved.

use super::modes::BLIND;
use super::rules::SlideGame;
use crate::engine::text::counted;
use crate::engine::{Board, Event, Events, Invalid, Piece, Points, Refusal, Report, Rules, Setup, Status, Tile};
use crate::games::Move;
use crate::games::variant::Variant;

#[derive(Clone, Debug, PartialEq)]
pub struct BlindGame {
    game: SlideGame,
    /// The board with its tiles face down, while that is on show in place of the true one.
    backs: Option<Board>,
    is_declared: bool,
    is_revealed: bool,
}

impl BlindGame {
    /// The true position. Only its gap is for the player to see.
    pub fn game(&self) -> &SlideGame {
        &self.game
    }

    pub fn is_hidden(&self) -> bool {
        self.backs.is_some()
    }

    /// Turns the tiles face up for good, for looking back.
    pub fn reveal(&mut self) {
        self.is_revealed = true;
        self.backs = None;
    }

    fn backs_of(board: &Board) -> Board {
        let mut backs = board.clone();
        for tile in backs.cells_mut().iter_mut().flatten() {
            *tile = Tile::of_piece(Piece::FaceDown);
        }
        backs
    }
}

impl Rules for BlindGame {
    type Move = Move;

    fn deal(setup: &Setup, _: &mut Events) -> Result<Self, Invalid> {
        Variant::check(setup, &[&BLIND])?;
        Ok(Self { game: SlideGame::deal_as_classic(setup)?, backs: None, is_declared: false, is_revealed: false })
    }

    fn play(&mut self, choice: Move, events: &mut Events) -> Result<Report, Refusal> {
        if choice == Move::Done {
            if self.turns() == 0 {
                return Err(Refusal("Make your moves first, and then declare the board solved.".into()));
            }
            self.is_declared = true;
            self.backs = None;
            events.emit(|| Event::Replaced(self.game.board().clone()));
            return Ok(Report::default());
        }
        let Move::Slide(push) = choice else { return Err(Refusal("That move belongs to another game.".into())) };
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

    fn moves(&self) -> Vec<Move> {
        let mut moves: Vec<Move> = self.game.moves().into_iter().map(Move::Slide).collect();
        if self.turns() > 0 {
            moves.push(Move::Done);
        }
        moves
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
        if !self.is_declared {
            Status::Playing
        } else if self.game.status() == Status::Won {
            Status::Won
        } else {
            Status::Over
        }
    }

    fn verdict(&self) -> String {
        match self.board().size().cells() - 1 - self.game.placed() {
            0 => self.game.verdict(),
            misplaced => format!("Not solved: {} out of place.", counted(misplaced, "tile")),
        }
    }

    fn describe(&self, choice: Move) -> String {
        match choice {
            Move::Slide(push) => format!("{} {}", counted(push.tiles, "tile"), push.direction.name()),
            other => other.to_string(),
        }
    }
}
