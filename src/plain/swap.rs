//! Swap in line mode.

use super::dialogue::bracketed;
use super::{Console, Dialogue};
use crate::engine::{Board, Direction, Event, Invalid, Pos, Power, Rules};
use crate::games::swap::journey::layout::write_cell;
use crate::games::swap::{Pair, SwapGame, read_position};
use crate::stop::Stop;
use strum::VariantArray;

pub(super) const PROMPT: &str = "Enter a swap (x,y then u, d, l or r): ";

pub(super) fn grid(board: &Board, marked: &[Pos]) -> String {
    let label = |pos| match board[pos] {
        _ if marked.contains(&pos) => "*".into(),
        None => String::from_iter(board.floor(pos).sign()),
        tile => write_cell((tile, board.floor(pos))),
    };
    bracketed(board, label)
}

/// A line for each sort of special tile on a board.
pub(super) fn legend(board: &Board) -> String {
    let is_on_board = |power: &&Power| board.tiles().any(|(_, tile)| tile.power() == Some(**power));
    let powers = Power::VARIANTS.iter().filter(is_on_board);
    powers.map(|power| format!("\n{} is a {}: {}.", power.sign(), power.name(), power.effect())).collect()
}

pub(super) fn read(board: &Board, answer: &str) -> Result<Vec<Pair>, Invalid> {
    match read_position(answer).filter(|&from| !board.size().contains(from)) {
        // No direction could mend this, and the rules say why.
        Some(from) => Ok(vec![Pair { from, direction: Direction::Up }]),
        None => answer.parse().map(|pair| vec![pair]),
    }
}

pub(super) fn follow_up(board: &Board, answer: &str) -> Option<&'static str> {
    read_position(answer).filter(|&from| board.size().contains(from)).map(|_| "Enter a direction (u, d, l or r): ")
}

impl Dialogue for SwapGame {
    const PROMPT: &'static str = PROMPT;
    const OFFERS_REMATCH: bool = true;

    fn show(&self) -> String {
        let mut text = format!("Turn {}:\n{}\nScore: {}", self.turns() + 1, grid(self.board(), &[]), self.score());
        if let Some(target) = self.target() {
            text += &format!(" / {target}");
        }
        if let Some(left) = self.moves_left() {
            text += &format!("\nMoves left: {left}");
        }
        text + &legend(self.board())
    }

    fn read(&self, answer: &str) -> Result<Vec<Pair>, Invalid> {
        read(self.board(), answer)
    }

    fn follow_up(&self, answer: &str) -> Option<&'static str> {
        follow_up(self.board(), answer)
    }

    fn narrate(event: &Event, board: &Board, console: &mut Console) -> Result<(), Stop> {
        match event {
            Event::Marked { cells, points, .. } => console.say(format!("Matched, +{points}:\n{}", grid(board, cells))),
            Event::Fell(_) => console.say(format!("Numbers drop down:\n{}", grid(board, &[]))),
            Event::Refilled(_) => console.say(format!("New numbers:\n{}", grid(board, &[]))),
            _ => Ok(()),
        }
    }
}
