//! Slide boards as text.

use super::position::is_solvable;
use crate::engine::text::quoted;
use crate::engine::{Board, Invalid, Size, invalid};
use crate::games::notation::{assemble, split_rows};

/// Reads rows of numbers, a flat list of a square's numbers, or a Fifteen game ID such as `3x3:1,2,3,4,5,6,7,0,8`.
pub fn read_board(text: &str) -> Result<Board, Invalid> {
    let (id, numbers) = text.split_once(':').map_or((None, text), |(id, numbers)| (Some(id), numbers));
    let mut rows = split_rows(numbers)?.map(read_numbers).collect::<Result<Vec<_>, _>>()?;
    if id.is_some() || rows.len() == 1 {
        let flat = rows.concat();
        let cols = flat_width(id, flat.len())?;
        rows = flat.chunks(cols).map(<[u16]>::to_vec).collect();
    }
    let count = rows.iter().map(Vec::len).sum::<usize>();
    let board = assemble(rows.clone())?;
    let size = board.size();
    if size.rows.min(size.cols) < 3 {
        return Err(invalid!("the board is {size}: Slide needs at least 3 rows and 3 columns"));
    }
    let mut seen = vec![false; count];
    for number in rows.into_iter().flatten() {
        match seen.get_mut(usize::from(number)) {
            None => {
                return Err(invalid!("{number} is out of range: a {size} board has the numbers 0 to {}", count - 1));
            }
            Some(true) => return Err(invalid!("the number {number} is repeated: use each of 0 to {} once", count - 1)),
            Some(seen) => *seen = true,
        }
    }
    if !is_solvable(&board) {
        return Err(invalid!("the board is unsolvable: swap any two tiles to make it solvable"));
    }
    Ok(board)
}

fn read_numbers(row: &str) -> Result<Vec<u16>, Invalid> {
    let words = row.split(|c: char| c.is_whitespace() || ",;[]\"".contains(c)).filter(|word| !word.is_empty());
    words
        .map(|word| {
            word.parse().map_err(|_| invalid!("{} is not a tile: use numbers, with 0 for the gap", quoted(word)))
        })
        .collect()
}

/// The width of a board that came as one list. A game ID gives it first, then the height.
fn flat_width(id: Option<&str>, count: usize) -> Result<usize, Invalid> {
    let Some(id) = id else {
        let side = count.isqrt();
        let not_square = || invalid!("{count} numbers do not make a square: put '/' between the rows");
        return (count > 0 && side * side == count).then_some(side).ok_or_else(not_square);
    };
    let side = |text: &str| text.trim().parse::<u8>().ok().filter(|&side| side > 0);
    let (cols, rows) = id.split_once(['x', 'X', '×']).unwrap_or((id, id));
    match (side(rows), side(cols)) {
        (Some(rows), Some(cols)) if Size::new(rows, cols).cells() == count => Ok(cols.into()),
        (Some(rows), Some(cols)) => {
            Err(invalid!("a {cols}x{rows} board needs {} numbers, not {count}", Size::new(rows, cols).cells()))
        }
        _ => Err(invalid!("{} is not a size: a game ID starts like 4x4:", quoted(id))),
    }
}
