//! Slide in line mode.

use super::Dialogue;
use super::dialogue::bracketed;
use crate::engine::text::quoted;
use crate::engine::{Direction, Invalid, Rules, Step, Tile, invalid};
use crate::games::slide::{Blind, BlindMove, Push, Run, SlideGame, read_pushes};

fn push_of_tile(game: &SlideGame, number: u16) -> Result<Push, Invalid> {
    let highest = game.board().size().cells() - 1;
    let found = game.board().tiles().find(|(_, tile)| tile.kind() == number);
    let (pos, _) = found.ok_or_else(|| invalid!("there is no tile {number}: the tiles run from 1 to {highest}"))?;
    game.push_from(pos).ok_or_else(|| invalid!("tile {number} is not in the same row or column as the gap"))
}

fn show(game: &impl Rules) -> String {
    let board = game.board();
    let label = |tile: Tile| tile.piece().map_or(tile.kind().to_string(), |piece| piece.sign().into());
    format!("{}\nMoves: {}", bracketed(board, |pos| board[pos].map_or(String::new(), label)), game.turns())
}

impl Dialogue for SlideGame {
    const PROMPT: &'static str = "Enter a move (u, d, l, r, a tile's number, or reset): ";

    fn show(&self) -> String {
        show(self)
    }

    fn read(&self, answer: &str) -> Result<Vec<Push>, Invalid> {
        match (answer.parse(), Direction::from_word(answer)) {
            (Ok(number), _) => push_of_tile(self, number).map(|push| vec![push]),
            (_, Some(direction)) => Ok(vec![direction.into()]),
            _ => read_pushes(answer)
                .ok_or_else(|| invalid!("{} is not a move: enter u, d, l, r or a tile's number", quoted(answer))),
        }
    }

    fn acknowledge(step: Step<Push>) -> Vec<String> {
        Self::log(0, step.choice, step.report)
    }

    fn farewell(&self, _: Option<Push>) -> String {
        format!("{}\n{}", self.show(), self.verdict())
    }
}

impl Dialogue for Run {
    const PROMPT: &'static str = SlideGame::PROMPT;

    fn show(&self) -> String {
        show(self)
    }

    fn read(&self, answer: &str) -> Result<Vec<Push>, Invalid> {
        self.game().read(answer)
    }

    fn acknowledge(step: Step<Push>) -> Vec<String> {
        SlideGame::acknowledge(step)
    }

    fn farewell(&self, _: Option<Push>) -> String {
        format!("{}\n{}", self.show(), self.verdict())
    }
}

impl Dialogue for Blind {
    const PROMPT: &'static str = "Enter a move (u, d, l, r, done, or reset): ";

    fn show(&self) -> String {
        show(self)
    }

    fn read(&self, answer: &str) -> Result<Vec<BlindMove>, Invalid> {
        if answer.parse() == Ok(BlindMove::Done) {
            return Ok(vec![BlindMove::Done]);
        }
        // Whether a numbered tile can move would tell where it is.
        let pushes =
            Direction::from_word(answer).map(|direction| vec![direction.into()]).or_else(|| read_pushes(answer));
        let pushes = pushes.ok_or_else(|| invalid!("{} is not a move: enter u, d, l, r or done", quoted(answer)))?;
        Ok(pushes.into_iter().map(BlindMove::Push).collect())
    }

    fn acknowledge(step: Step<BlindMove>) -> Vec<String> {
        Self::log(0, step.choice, step.report)
    }

    fn farewell(&self, _: Option<BlindMove>) -> String {
        format!("{}\n{}", self.show(), self.verdict())
    }
}
