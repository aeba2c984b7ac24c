//! What line mode says and asks in each mode. This file only chooses: the words are in each game's own file.

use super::{Console, drop, slide, swap};
use crate::engine::{Board, Event, FullColumn, Game, Invalid, Mode, Pos, Rules};
use crate::games::drop::EndCause;
use crate::games::swap::read_position;
use crate::games::{GameState, Move};
use crate::stop::Stop;

pub const BOARD_HELP: &str = "Answer 'board' for the position again.";

/// The question that asks for a move.
pub fn prompt(state: &GameState) -> &'static str {
    match state {
        GameState::Drop(_) | GameState::Versus(_) => "Enter the column: ",
        GameState::Swap(_) | GameState::Journey(_) => "Enter a swap (x,y then u, d, l or r): ",
        GameState::Slide(_) | GameState::SlideRun(_) => "Enter a move (u, d, l, r, a tile's number, or reset): ",
        GameState::Blind(_) => "Enter a move (u, d, l, r, done, or reset): ",
    }
}

/// The position, as it is printed before each question.
pub fn position(state: &GameState) -> String {
    match state {
        GameState::Drop(game) => drop::position(game),
        GameState::Versus(game) => drop::match_position(game),
        GameState::Swap(game) => swap::position(game),
        GameState::Journey(game) => swap::level_position(game),
        GameState::Slide(_) | GameState::SlideRun(_) | GameState::Blind(_) => slide::position(state),
    }
}

/// Reads the moves that an answer stands for.
pub fn read_moves(state: &GameState, answer: &str) -> Result<Vec<Move>, Invalid> {
    match state {
        GameState::Drop(_) | GameState::Versus(_) => Ok(vec![drop::read(state.board(), answer)?.into()]),
        GameState::Swap(_) | GameState::Journey(_) => Ok(vec![swap::read(state.board(), answer)?.into()]),
        GameState::Slide(game) => slide::read(game, answer),
        GameState::SlideRun(run) => slide::read(run.game(), answer),
        GameState::Blind(_) => slide::read_blind(state, answer),
    }
}

/// The question that completes an answer, if that is only the position of a swap.
pub fn follow_up(state: &GameState, answer: &str) -> Option<&'static str> {
    let is_position =
        state.game() == Game::Swap && read_position(answer).is_some_and(|from| state.board().size().contains(from));
    is_position.then_some("Enter a direction (u, d, l or r): ")
}

/// Asks the question of [`follow_up`]. The answer `board` prints the position, and keeps the first half of the move.
pub fn ask_second_half(state: &GameState, prompt: &str, console: &mut Console) -> Result<String, Stop> {
    loop {
        let answer = console.ask(prompt)?;
        if !answer.eq_ignore_ascii_case("board") {
            return Ok(answer);
        }
        console.say(position(state))?;
    }
}

/// Describes one event of a move. `board` is the board just after that event.
pub fn narrate(state: &GameState, event: &Event, board: &Board, console: &mut Console) -> Result<(), Stop> {
    match state {
        GameState::Drop(_) => drop::narrate(event, board, console),
        GameState::Versus(_) => drop::narrate_match(event, board, console),
        GameState::Swap(_) | GameState::Journey(_) => swap::narrate(event, board, console),
        GameState::Slide(_) | GameState::SlideRun(_) | GameState::Blind(_) => Ok(()),
    }
}

/// Whether one more move is asked for although the game is over. In Drop's classic dialogue, only choosing a full
/// column ends the game.
pub fn asks_after_the_end(state: &GameState) -> bool {
    let GameState::Drop(game) = state else { return false };
    game.ending() == Some(EndCause::BoardFull) && game.mode() == Mode::Classic && game.full_column() == FullColumn::End
}

/// The last words of a game, given any move that was asked for after its end.
pub fn farewell(state: &GameState, after_the_end: Option<Move>) -> String {
    if let GameState::Drop(game) = state {
        let verdict = if let Some(Move::Drop(column)) = after_the_end { column.full_verdict() } else { game.verdict() };
        format!("{verdict}\nScore: {}\nTurns: {}", game.score(), game.turns())
    } else if state.game() == Game::Slide {
        format!("{}\n{}", position(state), state.verdict())
    } else {
        state.verdict()
    }
}

/// A board with each cell in brackets, right-aligned to one width.
pub fn bracketed(board: &Board, label: impl Fn(Pos) -> String) -> String {
    let labels: Vec<String> = board.size().positions().map(label).collect();
    let width = labels.iter().map(String::len).max().unwrap_or(0).max(1);
    let row = |labels: &[String]| labels.iter().map(|label| format!("[{label:>width$}]")).collect::<Vec<_>>().join(" ");
    labels.chunks(board.size().cols.into()).map(row).collect::<Vec<_>>().join("\n")
}
