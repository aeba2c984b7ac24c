//! Journey in line mode.

use super::{Console, Dialogue, swap};
use crate::engine::{Board, Event, Invalid, Obstacle, Piece, Rules};
use crate::games::swap::journey::{JourneyGame, goals};
use crate::games::swap::{Pair, SwapGame};
use crate::stop::Stop;
use strum::VariantArray;

fn legend(obstacle: Obstacle) -> &'static str {
    match obstacle {
        Obstacle::Frost => "~ is frost, and = two layers of it: clear the tile on it.",
        Obstacle::Crates => "X is a crate, and XX takes two hits: make a line beside it.",
        Obstacle::Locks => "| is a lock: the tile cannot move until it has been in a line.",
        Obstacle::Cargo => "$ is cargo: bring it to the bottom of its column.",
        Obstacle::Moss => "% is moss: make a line beside it, or it spreads.",
    }
}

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
        for &obstacle in Obstacle::VARIANTS.iter().filter(|&&obstacle| goals::count(obstacle, board) > 0) {
            text += &format!("\n{}", legend(obstacle));
        }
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
