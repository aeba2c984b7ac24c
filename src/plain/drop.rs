//! Drop and Versus in line mode.

use super::Console;
use crate::engine::text::{counted, listed, quoted};
use crate::engine::{Board, Event, Invalid, Opponent, Pos, Rules, Tile, invalid};
use crate::games::drop::versus::{Match, ReadyChain, StonesOverhead, Well};
use crate::games::drop::{Column, DropGame};
use crate::games::{Alphabet, Seat};
use crate::stop::Stop;

/// A board with its columns numbered, and asterisks on the `marked` cells.
fn grid(board: &Board, marked: &[Pos]) -> String {
    let size = board.size();
    let width = if size.cols >= 10 { 2 } else { 1 };
    let mut text: String = (1..=size.cols).map(|label| format!(" {label:>width$}")).collect();
    for pos in size.positions() {
        if pos.col == 0 {
            text += "\n|";
        }
        let name = match board[pos] {
            None => String::new(),
            Some(_) if marked.contains(&pos) => "*".into(),
            Some(tile) => tile.piece().map_or_else(|| Alphabet::Letters.name(tile), |piece| piece.sign().into()),
        };
        text += &format!("{name:>width$}|");
    }
    text
}

fn letters(tiles: &[Tile]) -> String {
    tiles.iter().map(|&tile| Alphabet::Letters.name(tile)).collect::<Vec<_>>().join(" ")
}

pub fn read(board: &Board, answer: &str) -> Result<Column, Invalid> {
    let cols = board.size().cols;
    match answer.parse::<Column>() {
        Ok(column) if column.0 < cols => Ok(column),
        _ => Err(invalid!("{} is not a column: enter a number from 1 to {cols}", quoted(answer))),
    }
}

pub fn position(game: &DropGame) -> String {
    let mut text = String::new();
    if let Some(pace) = game.pace() {
        let countdown = counted(pace.countdown, "drop");
        text += &format!("Score: {}. Level {}. A row rises in {countdown}.\n", game.score(), pace.level);
    }
    if let Some((&next, later)) = game.upcoming().split_first() {
        text += &format!("Next Tile: {}\n", Alphabet::Letters.name(next));
        if !later.is_empty() {
            text += &format!("Then: {}\n", letters(later));
        }
    }
    text + &grid(game.board(), &[])
}

pub fn narrate(event: &Event, board: &Board, console: &mut Console) -> Result<(), Stop> {
    match event {
        Event::Marked { cells, .. } => {
            console.say(grid(board, cells))?;
            console.pause("You made a set!", "Enter any word to continue. ")
        }
        Event::Rose(_) => console.say("A row rises from below."),
        _ => Ok(()),
    }
}

/// Both boards of a match. The one to drop into comes last.
pub fn match_position(game: &Match) -> String {
    let seat = game.seat_to_move();
    let mut text = format!("{}\n{}\n", side_of_match(game, seat.other()), side_of_match(game, seat));
    if let Some(danger) = game.mover().well.danger() {
        text += &format!("{danger}\n");
    }
    if seat == Seat::First && game.opponent() != Opponent::Human {
        text + "Your drop."
    } else {
        format!("{text}{} to drop.", game.name(seat))
    }
}

fn side_of_match(game: &Match, seat: Seat) -> String {
    let side = game.side(seat);
    let mut text =
        format!("{}: {}. Next: {}\n", game.name(seat), counted(side.score, "point"), letters(&side.upcoming));
    if let Some(ReadyChain { tile, stones }) = side.ready_chain() {
        text += &format!("Chain ready: {}, for {}.\n", Alphabet::Letters.name(tile), counted(stones, "stone"));
    }
    text += &waiting_stones(&side.well, "after this drop", |overhead| overhead.next);
    text += &waiting_stones(&side.well, "a drop later", |overhead| overhead.later);
    text + &grid(&side.well.board, &[])
}

/// A line such as `Stones a drop later: 2 in column 1 and 1 in column 2.`, or nothing if there are none.
fn waiting_stones(well: &Well, when: &str, count: fn(StonesOverhead) -> u32) -> String {
    let mut places = Vec::new();
    for col in 0..well.board.size().cols {
        let stones = count(well.overhead(col));
        if stones > 0 {
            places.push(format!("{stones} in column {}", Column(col)));
        }
    }
    if places.is_empty() { String::new() } else { format!("Stones {when}: {}.\n", listed(places)) }
}

pub fn narrate_match(event: &Event, board: &Board, console: &mut Console) -> Result<(), Stop> {
    match event {
        Event::Marked { cells, points, .. } => console.say(format!("Matched, +{points}:\n{}", grid(board, cells))),
        Event::Refilled(stones) => console.say(format!("{} fell.", counted(stones.len(), "stone"))),
        _ => Ok(()),
    }
}
