//! The shortest way to move a few tiles, whatever becomes of the others.

use std::collections::VecDeque;

use crate::engine::{Board, Direction, Pos, Tile};
use crate::games::slide::{Region, gap, home};

/// Where the gap and the tiles are.
#[derive(Clone, Copy)]
pub struct Places<const TILES: usize> {
    pub gap: Pos,
    pub tiles: [Pos; TILES],
}

/// Where the tile that belongs on a cell is now.
pub fn place_of(board: &Board, cell: Pos) -> Pos {
    let is_it = |&(_, tile): &(Pos, Tile)| home(board.size(), tile) == cell;
    board.tiles().find(is_it).map_or(cell, |(pos, _)| pos)
}

/// Breadth-first search, in which the gap keeps to `open` and the tiles to `room`. Neither is left at the start.
pub fn shortest<const TILES: usize>(
    board: &Board,
    tiles: [Pos; TILES],
    open: &[Pos],
    room: &[Pos],
    is_done: impl Fn(Places<TILES>) -> bool,
) -> Option<Vec<Direction>> {
    let size = board.size();
    let numbers =
        |cells: &[Pos]| Vec::from_iter(size.positions().map(|pos| cells.iter().position(|&cell| cell == pos)));
    let (in_open, in_room) = (numbers(open), numbers(room));
    let key = |places: Places<TILES>| {
        places.tiles.iter().try_fold(in_open[size.index(places.gap)]?, |key, &tile| {
            Some(key * room.len() + in_room[size.index(tile)]?)
        })
    };
    let after = |Places { gap, tiles }: Places<TILES>, direction: Direction| {
        let source = size.step(gap, direction.opposite())?;
        Some(Places { gap: source, tiles: tiles.map(|tile| if tile == source { gap } else { tile }) })
    };
    let start = Places { gap: gap(board), tiles };
    let mut came_by: Vec<Option<Direction>> = vec![None; open.len() * room.len().pow(TILES as u32)];
    let (start_key, mut queue) = (key(start)?, VecDeque::from([start]));
    let mut end = loop {
        let places = queue.pop_front()?;
        if is_done(places) {
            break places;
        }
        for direction in Direction::ALL {
            if let Some(next) = after(places, direction)
                && let Some(key) = key(next)
                && key != start_key
                && came_by[key].is_none()
            {
                came_by[key] = Some(direction);
                queue.push_back(next);
            }
        }
    };
    let mut moves = Vec::new();
    while let Some(direction) = came_by[key(end)?] {
        moves.push(direction);
        end = after(end, direction.opposite())?;
    }
    moves.reverse();
    Some(moves)
}

/// The shortest solution of a region that has just this many tiles.
pub fn finish<const TILES: usize>(board: &Board, region: Region) -> Option<Vec<Direction>> {
    let cells: Vec<Pos> = region.cells().collect();
    let homes: [Pos; TILES] = *cells.first_chunk()?;
    shortest(board, homes.map(|cell| place_of(board, cell)), &cells, &cells, |places| places.tiles == homes)
}
