//! Drop in line mode.

use super::{Console, Dialogue};
use crate::engine::text::{counted, quoted};
use crate::engine::{Board, Event, FullColumn, Invalid, Mode, Pos, Rules, Tile, invalid};
use crate::games::Alphabet;
use crate::games::drop::{Column, DropGame, Ending};
use crate::stop::Stop;

pub(super) fn grid(board: &Board, marked: &[Pos]) -> String {
    let size = board.size();
    let width = if size.cols >= 10 { 2 } else { 1 };
    let mut text: String = (1..=size.cols).map(|label| format!(" {label:>width$}")).collect();
    for pos in size.positions() {
        let name = board[pos].map(|tile| if marked.contains(&pos) { "*".into() } else { cell_name(tile) });
        text += &format!("{}{:>width$}|", if pos.col == 0 { "\n|" } else { "" }, name.unwrap_or_default());
    }
    text
}

pub(super) const PROMPT: &str = "Enter the column: ";

fn cell_name(tile: Tile) -> String {
    tile.piece().map_or_else(|| Alphabet::Letters.name(tile), |piece| piece.sign().into())
}

pub(super) fn read(board: &Board, answer: &str) -> Result<Vec<Column>, Invalid> {
    let cols = board.size().cols;
    let column = answer.parse().ok().filter(|column: &Column| column.0 < cols);
    column
        .map(|column| vec![column])
        .ok_or_else(|| invalid!("{} is not a column: enter a number from 1 to {cols}", quoted(answer)))
}

impl Dialogue for DropGame {
    const PROMPT: &'static str = PROMPT;

    fn show(&self) -> String {
        let names: Vec<String> = self.upcoming().iter().map(|&tile| Alphabet::Letters.name(tile)).collect();
        let mut text = String::new();
        if let Some(pace) = self.pace() {
            let countdown = counted(pace.countdown, "drop");
            text += &format!("Score: {}. Level {}. A row rises in {countdown}.\n", self.score(), pace.level);
        }
        if let Some((next, later)) = names.split_first() {
            text += &format!("Next Tile: {next}\n");
            if !later.is_empty() {
                text += &format!("Then: {}\n", later.join(" "));
            }
        }
        text + &grid(self.board(), &[])
    }

    fn read(&self, answer: &str) -> Result<Vec<Column>, Invalid> {
        read(self.board(), answer)
    }

    fn narrate(event: &Event, board: &Board, console: &mut Console) -> Result<(), Stop> {
        match event {
            Event::Marked { cells, .. } => {
                console.say(grid(board, cells))?;
                console.pause("You made a set!", "Enter any word to continue. ")
            }
            Event::Rose(_) => console.say("A row rises from below."),
            _ => Ok(()),
        }
    }

    /// In the classic dialogue, only choosing a full column ends the game.
    fn lingers(&self) -> bool {
        (self.ending(), self.mode(), self.full_column()) == (Some(Ending::BoardFull), Mode::Classic, FullColumn::End)
    }

    fn farewell(&self, last_word: Option<Column>) -> String {
        let verdict = last_word.map_or_else(|| self.verdict(), Column::full_verdict);
        format!("{verdict}\nScore: {}\nTurns: {}", self.score(), self.turns())
    }
}
