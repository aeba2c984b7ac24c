//! A few moves that a review plays for the player to watch.

use std::ops::Range;

use crate::coach::hint::cleared_by;
use crate::engine::{Pos, Round, Rules};
use crate::games::{GameState, Move, Seat, info};

#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    pub title: String,
    /// What to watch for, in a sentence or two.
    pub words: String,
    pub start: GameState,
    /// Whose play it shows, in a match.
    pub seat: Seat,
    pub moves: Vec<NotedMove>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NotedMove {
    pub choice: Move,
    /// What the move is, or is for. Empty for a move that is not the point, such as the other side's.
    pub note: String,
    /// The tiles to watch before it is made. Empty if there are none in particular.
    pub cells: Vec<Pos>,
}

impl Passage {
    /// Takes some moves of a game, which lead up to the one at the index `climax`. It has no title or words yet.
    pub(super) fn of_game(round: &Round<GameState>, indices: Range<usize>, climax: usize) -> Self {
        let seat = round.state_at(climax).seat_to_move();
        let noted = |(index, before, choice): (usize, GameState, Move)| {
            let note = match before.next_tiles(seat).first() {
                _ if before.seat_to_move() != seat || index > climax => String::new(),
                Some(&tile) => format!("{} in {}", info(before.game()).alphabet.name(tile), before.describe(choice)),
                None => before.describe(choice),
            };
            let cells = if index == climax { cleared_by_mover(&before, choice) } else { Vec::new() };
            NotedMove { choice, note, cells }
        };
        let moves = round.positions(indices.start).take(indices.len()).map(noted).collect();
        Self { title: String::new(), words: String::new(), start: round.state_at(indices.start), seat, moves }
    }

    /// Writes the moves out, for line mode.
    pub fn script(&self) -> Vec<String> {
        let own: Vec<&NotedMove> = self.moves.iter().filter(|noted| !noted.note.is_empty()).collect();
        if self.start.as_slide().is_none() {
            return vec![own.iter().map(|noted| &*noted.note).collect::<Vec<_>>().join("; ")];
        }
        let line = |step: &[&NotedMove]| {
            let moves: Vec<String> = step.iter().map(|noted| noted.choice.to_string()).collect();
            format!("{}: {}", step[0].note, moves.join(" "))
        };
        own.chunk_by(|a, b| a.note == b.note).map(line).collect()
    }
}

fn cleared_by_mover(before: &GameState, choice: Move) -> Vec<Pos> {
    let alone = before.as_match().map(|game| GameState::Versus(Box::new(game.solo(&[]))));
    cleared_by(alone.as_ref().unwrap_or(before), &[choice])
}
