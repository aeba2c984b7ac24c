//! Journey in line mode.

use super::{Console, Dialogue, swap};
use crate::engine::{Board, Event, Invalid, Piece, Rules};
use crate::games::swap::journey::{JourneyGame, goals};
use crate::games::swap::{Pair, SwapGame};
use crate::stop::Stop;

impl Dialogue for JourneyGame {
    const PROMPT: &'static str = swap::PROMPT;

    fn show(&self) -> String {
        let board = self.board();
        let mut text = format!(
            "Turn {}:\n{}\nScore: {}\nMoves left: {}",
            self.turns() + 1,
            swap::grid(board, &[]),
            self.score(),
            self.moves_left()
        );
        for standing in self.standings() {
            let left = if standing.left == 0 { "done".into() } else { format!("{} to go", standing.left) };
            text += &format!("\n{}: {left}", goals::name(standing.goal));
        }
        text.extend(goals::legend(board).map(|line| format!("\n{line}")));
        text + &swap::legend(board)
    }

    fn read(&self, answer: &str) -> Result<Vec<Pair>, Invalid> {
        swap::read(self.board(), answer)
    }

    fn follow_up(&self, answer: &str) -> Option<&'static str> {
        swap::follow_up(self.board(), answer)
    }

    fn narrate(event: &Event, board: &Board, console: &mut Console) -> Result<(), Stop> {
        match event {
            Event::Turned(tiles)
                if let [(pos, tile)] = tiles[..]
                    && tile.piece() == Some(Piece::Moss) =>
            {
                console.say(format!("The moss spreads to {},{}.", pos.col + 1, pos.row + 1))
            }
            Event::Turned(_) => console.say(format!("They turn into special tiles:\n{}", swap::grid(board, &[]))),
            _ => SwapGame::narrate(event, board, console),
        }
    }
}
