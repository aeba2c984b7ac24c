//! Slide in line mode.

use super::dialogue::bracketed;
use crate::engine::text::quoted;
use crate::engine::{Direction, Invalid, Rules, Tile, invalid};
use crate::games::slide::{Push, SlideGame, read_pushes};
use crate::games::{GameState, Move};

pub fn position(state: &GameState) -> String {
    let board = state.board();
    let label = |tile: Tile| tile.piece().map_or(tile.kind().to_string(), |piece| piece.sign().into());
    format!("{}\nMoves: {}", bracketed(board, |pos| board[pos].map_or(String::new(), label)), state.turns())
}

/// Reads a tile's number, a direction or a whole solution.
pub fn read(game: &SlideGame, answer: &str) -> Result<Vec<Move>, Invalid> {
    if let Ok(number) = answer.parse() {
        return Ok(vec![push_of_tile(game, number)?.into()]);
    }
    game.check_not_reversed(&read_pushes(answer).unwrap_or_default())?;
    read_directions(answer)
        .ok_or_else(|| invalid!("{} is not a move: enter u, d, l, r or a tile's number", quoted(answer)))
}

/// Reads an answer in Blind. A tile's number is not accepted: whether that tile can move would tell where it is.
pub fn read_blind(state: &GameState, answer: &str) -> Result<Vec<Move>, Invalid> {
    if state.read_move(answer) == Ok(Move::Done) {
        return Ok(vec![Move::Done]);
    }
    read_directions(answer).ok_or_else(|| invalid!("{} is not a move: enter u, d, l, r or done", quoted(answer)))
}

fn read_directions(answer: &str) -> Option<Vec<Move>> {
    let pushes = match Direction::from_word(answer) {
        Some(direction) => vec![direction.into()],
        None => read_pushes(answer)?,
    };
    Some(pushes.into_iter().map(Move::Slide).collect())
}

fn push_of_tile(game: &SlideGame, number: u16) -> Result<Push, Invalid> {
    let highest = game.board().size().cells() - 1;
    let found = game.board().tiles().find(|(_, tile)| tile.kind() == number);
    let (pos, _) = found.ok_or_else(|| invalid!("there is no tile {number}: the tiles run from 1 to {highest}"))?;
    game.push_from(pos).ok_or_else(|| invalid!("tile {number} is not in the same row or column as the gap"))
}
