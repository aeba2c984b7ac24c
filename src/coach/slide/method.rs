//! The method that the lessons teach: a line at a time, a tile at a time, and the last two of a line together.
//!
//! It has no memory. Each step is a shortest way to its aim, and an aim once in reach stays so: following the
//! steps cannot lead in a circle.

use std::collections::VecDeque;

use crate::coach::TileTarget;
use crate::engine::{Board, Direction, Pos, Tile};
use crate::games::slide::{OuterLine, Region, gap, home, is_home};

/// What to do next, and the moves that do it.
pub struct MethodStep {
    pub aim: String,
    pub tile_target: TileTarget,
    pub moves: Vec<Direction>,
}

/// Returns the number of the tile that belongs on `home`.
fn tile_number(board: &Board, home: Pos) -> usize {
    board.size().index(home) + 1
}

/// Makes a step that takes the tile whose home is `tile` to the cell `to`.
fn step(board: &Board, aim: String, tile: Pos, to: Pos, moves: Vec<Direction>) -> MethodStep {
    let from = place_of(board, tile);
    MethodStep { aim, tile_target: TileTarget { tile: board[from], from, to }, moves }
}

/// Returns the shortest way to bring the tile whose home is `tile` to the cell `to`, within `open`.
fn route_to(board: &Board, tile: Pos, to: Pos, open: &[Pos]) -> Option<Vec<Direction>> {
    shortest(board, [place_of(board, tile)], open, open, |places| places.tiles == [to])
}

fn without(cells: &[Pos], taken: &[Pos]) -> Vec<Pos> {
    cells.iter().copied().filter(|cell| !taken.contains(cell)).collect()
}

/// Returns the method's next step, or `None` if the board is solved.
pub fn next_step(board: &Board) -> Option<MethodStep> {
    let region = Region::unsolved(board);
    let Some(line) = region.next_line() else {
        let moves = finish::<3>(board, region).filter(|moves| !moves.is_empty())?;
        let tile = region.cells().find(|&cell| !is_home(board, cell))?;
        return Some(step(board, "turn the last three tiles round until they are home".into(), tile, tile, moves));
    };
    let singles = line.cells().take(usize::from(line.length()) - 2);
    let placed: Vec<Pos> = singles.clone().take_while(|&cell| is_home(board, cell)).collect();
    let cells: Vec<Pos> = region.cells().collect();
    let open = without(&cells, &placed);
    let Some(tile) = singles.clone().nth(placed.len()) else { return last_two(board, line, &open) };
    let aim = format!("bring {} home, in {}", tile_number(board, tile), line.name().to_lowercase());
    Some(step(board, aim, tile, tile, route_to(board, tile, tile, &open)?))
}

/// Returns the next step for the last two tiles of a line. The cases nearest the finish are tried first.
fn last_two(board: &Board, line: OuterLine, open: &[Pos]) -> Option<MethodStep> {
    let last = line.length() - 1;
    let first = line.at(last - 1, 0);
    let corner = line.at(last, 0);
    let ready = line.at(last, 1);
    let a = tile_number(board, first);
    let b = tile_number(board, corner);
    let under = if line.is_row { "under" } else { "beside" };
    let places = [first, corner].map(|tile| place_of(board, tile));
    let (backwards, outwards) = line.backwards_and_outwards();
    if places == [first, ready] && gap(board) == corner {
        return Some(step(board, format!("{b} follows {a} in"), corner, corner, vec![outwards]));
    }
    if places == [corner, ready] {
        if gap(board) == first {
            return Some(step(board, format!("slide {a} home, and {b} follows"), first, first, vec![backwards]));
        }
        let moves = shortest(board, [], &without(open, &places), &[], |places| places.gap == first)?;
        let aim = format!("take the gap round to {a}'s home; then {a} and {b} go in together");
        return Some(MethodStep { aim, tile_target: TileTarget { tile: None, from: gap(board), to: first }, moves });
    }
    if places[0] == corner
        && let Some(moves) = route_to(board, corner, ready, &without(open, &[corner]))
    {
        let aim = format!("bring {b} {under} its corner; then {a} and {b} go in together");
        return Some(step(board, aim, corner, ready, moves));
    }
    let window: Vec<Pos> = (0..3).flat_map(|inward| [line.at(last - 1, inward), line.at(last, inward)]).collect();
    if let Some(moves) = shortest(board, places, open, &window, |places| places.tiles == [corner, ready]) {
        if places[0] == corner {
            let aim = format!("{b} is trapped: lead {a} out of the corner, take {b} clear of it, and park both again");
            return Some(step(board, aim, corner, ready, moves));
        }
        let aim = format!("bring {a} to {b}'s corner, and keep {b} out of {a}'s home");
        return Some(step(board, aim, first, corner, moves));
    }
    let aim = format!("bring {a} to {b}'s corner; {b} will go {under} it");
    Some(step(board, aim, first, corner, route_to(board, first, corner, open)?))
}

/// Where the gap and the tiles are.
#[derive(Clone, Copy)]
pub struct Places<const TILES: usize> {
    pub gap: Pos,
    pub tiles: [Pos; TILES],
}

/// Returns where the tile whose home is `cell` is now.
pub fn place_of(board: &Board, cell: Pos) -> Pos {
    let is_it = |&(_, tile): &(Pos, Tile)| home(board.size(), tile) == cell;
    board.tiles().find(is_it).map_or(cell, |(pos, _)| pos)
}

/// Finds the shortest way to move a few tiles until `is_done`, whatever becomes of the others. The search is
/// breadth-first. The gap keeps to `open` and the tiles to `room`, and they must start there.
pub fn shortest<const TILES: usize>(
    board: &Board,
    tiles: [Pos; TILES],
    open: &[Pos],
    room: &[Pos],
    is_done: impl Fn(Places<TILES>) -> bool,
) -> Option<Vec<Direction>> {
    let size = board.size();
    let numbers = |cells: &[Pos]| -> Vec<Option<usize>> {
        size.positions().map(|pos| cells.iter().position(|&cell| cell == pos)).collect()
    };
    let in_open = numbers(open);
    let in_room = numbers(room);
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
    let start_key = key(start)?;
    let mut queue = VecDeque::from([start]);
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

/// Returns the shortest solution of a region that has exactly `TILES` tiles.
pub fn finish<const TILES: usize>(board: &Board, region: Region) -> Option<Vec<Direction>> {
    let cells: Vec<Pos> = region.cells().collect();
    let homes: [Pos; TILES] = *cells.first_chunk()?;
    shortest(board, homes.map(|cell| place_of(board, cell)), &cells, &cells, |places| places.tiles == homes)
}
