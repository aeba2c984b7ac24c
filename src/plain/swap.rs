//! Swap in line mode.

use super::dialogue::bracketed;
use super::{Console, Dialogue};
use crate::engine::{Board, Direction, Event, Invalid, Pos, Power, Rules};
use crate::games::Alphabet;
use crate::games::swap::{Pair, SwapGame, read_position};
use crate::stop::Stop;
use strum::VariantArray;

fn grid(board: &Board, marked: &[Pos]) -> String {
    let label =
        |pos| board[pos].map(|tile| if marked.contains(&pos) { "*".into() } else { Alphabet::Digits.label(tile) });
    bracketed(board, |pos| label(pos).unwrap_or_default())
}

impl Dialogue for SwapGame {
    const PROMPT: &'static str = "Enter a swap (x,y then u, d, l or r): ";
    const OFFERS_REMATCH: bool = true;

    fn show(&self) -> String {
        let mut text = format!("Turn {}:\n{}\nScore: {}", self.turns() + 1, grid(self.board(), &[]), self.score());
        if let Some(target) = self.target() {
            text += &format!(" / {target}");
        }
        if let Some(left) = self.moves_left() {
            text += &format!("\nMoves left: {left}");
        }
        let is_on_board = |power: &Power| self.board().tiles().any(|(_, tile)| tile.power() == Some(*power));
        let legend = Power::VARIANTS.iter().copied().filter(is_on_board);
        text.extend(legend.map(|power| format!("\n{} is a {}: {}.", power.sign(), power.name(), power.effect())));
        text
    }

    fn read(&self, answer: &str) -> Result<Vec<Pair>, Invalid> {
        match read_position(answer).filter(|&from| !self.board().size().contains(from)) {
            // No direction could mend this, and the rules say why.
            Some(from) => Ok(vec![Pair { from, direction: Direction::Up }]),
            None => answer.parse().map(|pair| vec![pair]),
        }
    }

    fn follow_up(&self, answer: &str) -> Option<&'static str> {
        read_position(answer)
            .filter(|&from| self.board().size().contains(from))
            .map(|_| "Enter a direction (u, d, l or r): ")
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
