//! Which of the tiles on a board some moves would clear.

use crate::engine::{Board, Event, Events, Pos, Rules};

/// Where the tiles that `moves` clear stand now. One that is yet to land counts if its cell is free now.
pub fn cleared_by<G: Rules>(start: &G, moves: &[G::Move]) -> Vec<Pos> {
    let (mut game, mut events) = (start.clone(), Events::kept());
    for &choice in moves {
        if game.play(choice, &mut events).is_err() {
            break;
        }
    }
    origins_of_cleared(start.board(), &events.into_vec())
}

fn origins_of_cleared(board: &Board, events: &[Event]) -> Vec<Pos> {
    let size = board.size();
    let mut origins: Vec<Option<Pos>> = size.positions().map(|pos| board[pos].map(|_| pos)).collect();
    let (mut cleared, mut is_unmoved) = (Vec::new(), true);
    for event in events {
        match event {
            Event::Landed { at, .. } => origins[size.index(*at)] = is_unmoved.then_some(*at),
            Event::Swapped(a, b) => origins.swap(size.index(*a), size.index(*b)),
            Event::Fell(shifts) => {
                for shift in shifts {
                    origins.swap(size.index(shift.from), size.index(shift.to));
                }
            }
            Event::Cleared { cells, .. } => {
                cleared.extend(cells.iter().filter_map(|&pos| origins[size.index(pos)].take()));
                is_unmoved = false;
            }
            Event::Rose(row) => {
                origins.drain(..row.len());
                origins.resize(size.cells(), None);
                is_unmoved = false;
            }
            _ => {}
        }
    }
    cleared.sort_unstable();
    cleared
}
