//! Slide in line mode.

use super::dialogue::bracketed;
use super::{Console, Dialogue};
use crate::engine::text::quoted;
use crate::engine::{Board, Direction, Event, Invalid, Rules, Step, invalid};
use crate::games::slide::{Push, SlideGame, read_pushes};
use crate::stop::Stop;

fn push_of_tile(game: &SlideGame, number: u16) -> Result<Push, Invalid> {
    let highest = game.board().size().cells() - 1;
    let found = game.board().tiles().find(|(_, tile)| tile.kind() == number);
    let (pos, _) = found.ok_or_else(|| invalid!("there is no tile {number}: the tiles run from 1 to {highest}"))?;
    game.push_from(pos).ok_or_else(|| invalid!("tile {number} is not in the same row or column as the gap"))
}

impl Dialogue for SlideGame {
    const PROMPT: &'static str = "Enter a move (u, d, l, r, a tile's number, or reset): ";

    fn show(&self) -> String {
        let board = self.board();
        let grid = bracketed(board, |pos| board[pos].map_or(String::new(), |tile| tile.kind().to_string()));
        format!("{grid}\nMoves: {}", self.turns())
    }

    fn read(&self, answer: &str) -> Result<Vec<Push>, Invalid> {
        match (answer.parse(), Direction::from_word(answer)) {
            (Ok(number), _) => push_of_tile(self, number).map(|push| vec![push]),
            (_, Some(direction)) => Ok(vec![direction.into()]),
            _ => read_pushes(answer)
                .ok_or_else(|| invalid!("{} is not a move: enter u, d, l, r or a tile's number", quoted(answer))),
        }
    }

    fn narrate(_: &Event, _: &Board, _: &mut Console) -> Result<(), Stop> {
        Ok(())
    }

    fn acknowledge(step: Step<Push>) -> Vec<String> {
        Self::log(0, step.choice, step.report)
    }

    fn farewell(&self, _: Option<Push>) -> String {
        format!("{}\n{}", self.show(), self.verdict())
    }
}
