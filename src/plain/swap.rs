//! Swap and Journey in line mode.

use strum::VariantArray;

use super::Console;
use super::dialogue::bracketed;
use crate::engine::{Board, Direction, Event, Invalid, Piece, Pos, Power, Rules};
use crate::games::swap::journey::layout::write_cell;
use crate::games::swap::journey::{JourneyGame, goals};
use crate::games::swap::{Pair, SwapGame, read_position};
use crate::stop::Stop;

/// A board with asterisks on the `marked` cells.
fn grid(board: &Board, marked: &[Pos]) -> String {
    bracketed(board, |pos| {
        if marked.contains(&pos) {
            "*".into()
        } else if board[pos].is_none() {
            board.floor(pos).sign().into_iter().collect()
        } else {
            write_cell((board[pos], board.floor(pos)))
        }
    })
}

/// A line for each sort of special tile on a board.
fn legend(board: &Board) -> String {
    let is_on_board = |power: &&Power| board.tiles().any(|(_, tile)| tile.power() == Some(**power));
    let powers = Power::VARIANTS.iter().filter(is_on_board);
    powers.map(|power| format!("\n{} is a {}: {}.", power.sign(), power.name(), power.effect())).collect()
}

pub fn read(board: &Board, answer: &str) -> Result<Pair, Invalid> {
    match read_position(answer) {
        // No direction could mend a position off the board, and the rules say why.
        Some(from) if !board.size().contains(from) => Ok(Pair { from, direction: Direction::Up }),
        _ => answer.parse(),
    }
}

fn turn_and_score(game: &impl Rules) -> String {
    format!("Turn {}:\n{}\nScore: {}", game.turns() + 1, grid(game.board(), &[]), game.score())
}

pub fn position(game: &SwapGame) -> String {
    let mut text = turn_and_score(game);
    if let Some(target) = game.target() {
        text += &format!(" / {target}");
    }
    if let Some(left) = game.moves_left() {
        text += &format!("\nMoves left: {left}");
    }
    text + &legend(game.board())
}

pub fn level_position(game: &JourneyGame) -> String {
    let mut text = format!("{}\nMoves left: {}", turn_and_score(game), game.moves_left());
    for progress in game.standings() {
        let left = if progress.left == 0 { "done".into() } else { format!("{} to go", progress.left) };
        text += &format!("\n{}: {left}", goals::name(progress.goal));
    }
    for line in goals::legend(game.board()) {
        text += &format!("\n{line}");
    }
    text + &legend(game.board())
}

pub fn narrate(event: &Event, board: &Board, console: &mut Console) -> Result<(), Stop> {
    match event {
        Event::Marked { cells, points, .. } => console.say(format!("Matched, +{points}:\n{}", grid(board, cells))),
        Event::Fell(_) => console.say(format!("Numbers drop down:\n{}", grid(board, &[]))),
        Event::Refilled(_) => console.say(format!("New numbers:\n{}", grid(board, &[]))),
        Event::Turned(tiles) => match tiles[..] {
            [(pos, tile)] if tile.piece() == Some(Piece::Moss) => {
                console.say(format!("The moss spreads to {},{}.", pos.col + 1, pos.row + 1))
            }
            _ => console.say(format!("They turn into special tiles:\n{}", grid(board, &[]))),
        },
        _ => Ok(()),
    }
}
