//! Shaped boards that have no line and at least one move.

use crate::engine::{Board, Floor, Pos, Rng, Tile, cascade};
use crate::games::swap::deal::has_move;

const TRIES: usize = 200;

fn is_playable(board: &Board) -> bool {
    cascade::lines(board).is_empty() && has_move(board)
}

/// Returns the cells that are part of the board and hold nothing.
pub fn gaps(board: &Board) -> impl Iterator<Item = Pos> {
    board.size().positions().filter(|&pos| board[pos].is_none() && board.floor(pos) != Floor::Hole)
}

/// Deals the cells that a layout leaves open. Returns `None` if no try has a move and no line.
pub fn fill(layout: &Board, types: u8, rng: &mut Rng) -> Option<Board> {
    let locks = layout.tiles().filter(|&(_, tile)| tile == Tile::locked(0)).map(|(pos, _)| pos);
    let open: Vec<Pos> = locks.chain(gaps(layout)).collect();
    let deal = |_| {
        let mut board = layout.clone();
        for &pos in &open {
            let tile = rng.pick(&cascade::quiet_tiles(&board, pos, types))?;
            board[pos] = Some(if layout[pos].is_some() { Tile::locked(tile.kind()) } else { tile });
        }
        is_playable(&board).then_some(board)
    };
    (0..TRIES).find_map(deal)
}

/// Rearranges the plain tiles so that there is a move, or deals new ones if that fails or the board has gaps.
pub fn reshuffled(board: &Board, types: u8, rng: &mut Rng) -> Option<Board> {
    let (places, mut tiles): (Vec<Pos>, Vec<Tile>) = board.tiles().filter(|(_, tile)| tile.is_plain()).unzip();
    let mut shuffled = board.clone();
    if gaps(board).next().is_none() {
        for _ in 0..TRIES {
            rng.shuffle(&mut tiles);
            for (&pos, &tile) in places.iter().zip(&tiles) {
                shuffled[pos] = Some(tile);
            }
            if is_playable(&shuffled) {
                return Some(shuffled);
            }
        }
    }
    for pos in places {
        shuffled[pos] = None;
    }
    fill(&shuffled, types, rng)
}
