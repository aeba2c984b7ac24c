//! The method that the lessons teach: a line at a time, a tile at a time, and the last two of a line together.
//!
//! It has no memory. Each step is a shortest way to its aim, and an aim once in reach stays so: following the
//! steps cannot lead in a circle.

use super::route::{finish, place_of, shortest};
use crate::coach::hint::TileTarget;
use crate::engine::{Board, Direction, Pos};
use crate::games::slide::{OuterLine, Region, gap, is_home};

/// What to do next, and the moves that do it.
pub struct MethodStep {
    pub aim: String,
    pub tile_target: TileTarget,
    pub moves: Vec<Direction>,
}

/// A tile by the cell where it belongs.
fn name(board: &Board, home: Pos) -> usize {
    board.size().index(home) + 1
}

fn step(board: &Board, aim: String, tile: Pos, to: Pos, moves: Vec<Direction>) -> MethodStep {
    let from = place_of(board, tile);
    MethodStep { aim, tile_target: TileTarget { tile: board[from], from, to }, moves }
}

fn haul(board: &Board, tile: Pos, to: Pos, open: &[Pos]) -> Option<Vec<Direction>> {
    shortest(board, [place_of(board, tile)], open, open, |places| places.tiles == [to])
}

fn without(cells: &[Pos], taken: &[Pos]) -> Vec<Pos> {
    cells.iter().copied().filter(|cell| !taken.contains(cell)).collect()
}

/// There is none on a board that is solved.
pub fn next_step(board: &Board) -> Option<MethodStep> {
    let region = Region::unsolved(board);
    let Some(line) = region.next_line() else {
        let moves = finish::<3>(board, region).filter(|moves| !moves.is_empty())?;
        let tile = region.cells().find(|&cell| !is_home(board, cell))?;
        return Some(step(board, "turn the last three tiles round until they are home".into(), tile, tile, moves));
    };
    let singles = line.cells().take(usize::from(line.length()) - 2);
    let placed: Vec<Pos> = singles.clone().take_while(|&cell| is_home(board, cell)).collect();
    let open = without(&Vec::from_iter(region.cells()), &placed);
    let Some(tile) = singles.clone().nth(placed.len()) else { return last_two(board, line, &open) };
    let aim = format!("bring {} home, in {}", name(board, tile), line.name().to_lowercase());
    Some(step(board, aim, tile, tile, haul(board, tile, tile, &open)?))
}

/// The cases, from the last to the first.
fn last_two(board: &Board, line: OuterLine, open: &[Pos]) -> Option<MethodStep> {
    let last = line.length() - 1;
    let (first, corner, ready) = (line.at(last - 1, 0), line.at(last, 0), line.at(last, 1));
    let (a, b, under) = (name(board, first), name(board, corner), if line.is_row { "under" } else { "beside" });
    let (places, (backwards, outwards)) =
        ([first, corner].map(|tile| place_of(board, tile)), line.backwards_and_outwards());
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
        && let Some(moves) = haul(board, corner, ready, &without(open, &[corner]))
    {
        return Some(step(
            board,
            format!("bring {b} {under} its corner; then {a} and {b} go in together"),
            corner,
            ready,
            moves,
        ));
    }
    let window: Vec<Pos> = (0..3).flat_map(|inward| [line.at(last - 1, inward), line.at(last, inward)]).collect();
    if let Some(moves) = shortest(board, places, open, &window, |places| places.tiles == [corner, ready]) {
        return Some(if places[0] == corner {
            step(
                board,
                format!("{b} is trapped: lead {a} out of the corner, take {b} clear of it, and park both again"),
                corner,
                ready,
                moves,
            )
        } else {
            step(board, format!("bring {a} to {b}'s corner, and keep {b} out of {a}'s home"), first, corner, moves)
        });
    }
    let aim = format!("bring {a} to {b}'s corner; {b} will go {under} it");
    Some(step(board, aim, first, corner, haul(board, first, corner, open)?))
}
