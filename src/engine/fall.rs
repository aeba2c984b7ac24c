//! Falling on a shaped board. Tiles fall straight down and pass over holes. Whatever is fixed holds up what lies on it,
//! and new tiles come in from under it.

use super::{Board, Event, Events, Floor, Pos, Shift, Tile};

/// Lets the tiles of these columns fall.
pub fn collapse(board: &mut Board, cols: impl Iterator<Item = u8>, events: &mut Events) {
    let mut shifts = Vec::new();
    for col in cols {
        // One bit for each free row that a tile could fall to.
        let mut free = 0_u32;
        for from in (0..board.size().rows).rev().map(|row| Pos::new(row, col)) {
            match board[from] {
                None if board.floor(from) != Floor::Hole => free |= 1 << from.row,
                Some(tile) if tile.is_fixed() => free = 0,
                Some(_) if free != 0 => {
                    let to = Pos::new(free.ilog2() as u8, col);
                    free ^= 1 << to.row | 1 << from.row;
                    board.swap(from, to);
                    if events.are_kept() {
                        shifts.push(Shift { from, to });
                    }
                }
                _ => {}
            }
        }
    }
    events.emit(|| Event::Fell(shifts));
}

/// Fills every gap in reading order, until `refill` returns `None`.
pub fn fill_gaps(board: &mut Board, events: &mut Events, refill: &mut impl FnMut() -> Option<Tile>) {
    let mut added = Vec::new();
    for pos in board.size().positions() {
        if board[pos].is_none() && board.floor(pos) != Floor::Hole {
            let Some(tile) = refill() else { return };
            board[pos] = Some(tile);
            if events.are_kept() {
                added.push((pos, tile));
            }
        }
    }
    events.emit(|| Event::Refilled(added));
}
