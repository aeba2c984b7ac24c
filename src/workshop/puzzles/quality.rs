//! What a position must have to be a puzzle, and when two puzzles are the same one.

use crate::coach::puzzle::shortest;
use crate::coach::solver::solve_by_manhattan;
use crate::coach::{JobHandle, Limit};
use crate::engine::{Board, Game, Pos, Report, Rules, Status};
use crate::games::{GameState, Move, Seat, slide};

/// From this par up, a puzzle must defeat greed and have few first moves.
pub const STRICT_PAR: u32 = 3;
pub const MOST_FIRST_MOVES: usize = 2;

/// Whether taking the most points, or the most tiles, at each move clears the board, however ties are broken.
pub fn yields_to_greed(start: &GameState) -> bool {
    let points = |_: &GameState, report: Report| report.points as i64;
    let tiles = |next: &GameState, _: Report| -(next.board().tiles().count() as i64);
    start.game() != Game::Slide && (greed_wins(start, points) || greed_wins(start, tiles))
}

fn greed_wins(state: &GameState, gain: fn(&GameState, Report) -> i64) -> bool {
    if state.status() != Status::Playing {
        return state.status() == Status::Won;
    }
    let options: Vec<_> = state.moves().into_iter().filter_map(|choice| state.after(choice)).collect();
    let most = options.iter().map(|(next, report)| gain(next, *report)).max();
    options.iter().any(|(next, report)| Some(gain(next, *report)) == most && greed_wins(next, gain))
}

/// Asks the solvers that give the hints for the fewest moves.
pub fn proven_par(start: &GameState) -> Option<u32> {
    if start.game() == Game::Slide {
        let found = solve_by_manhattan(start.board(), Limit::new(Limit::LONGEST, &JobHandle::default()));
        return Some(found.moves?.len() as u32);
    }
    Some(shortest(start).ok()?.len() as u32)
}

/// Returns the solutions within `moves`, but stops once it has more than `most`.
pub fn solutions(state: &GameState, moves: u32, most: usize) -> Vec<Vec<Move>> {
    if state.status() == Status::Won {
        return vec![Vec::new()];
    }
    let is_too_far = state.game() == Game::Slide && distance_from_places(state.board()) > moves;
    if state.status() == Status::Over || moves == 0 || is_too_far {
        return Vec::new();
    }
    let mut found = Vec::new();
    for choice in state.moves() {
        let Some((next, _)) = state.after(choice) else { continue };
        found.extend(solutions(&next, moves - 1, most).into_iter().map(|rest| [vec![choice], rest].concat()));
        if found.len() > most {
            break;
        }
    }
    found
}

/// The steps from each tile of Slide to its place, added up.
pub fn distance_from_places(board: &Board) -> u32 {
    board.tiles().map(|(pos, tile)| u32::from(pos.distance(slide::home(board.size(), tile)))).sum()
}

/// Returns what a puzzle has in common with its mirror image, its relabellings, and itself on a larger board.
pub fn essence(start: &GameState) -> Vec<u16> {
    let form = if start.game() == Game::Slide { displacements } else { stacks };
    form(start, false).min(form(start, true))
}

/// Lists the tiles to come and then each column from the floor, with the kinds numbered as they first appear.
fn stacks(start: &GameState, is_mirrored: bool) -> Vec<u16> {
    let board = start.board();
    let size = board.size();
    let stack = |col| (0..size.rows).rev().filter_map(|row| board[Pos::new(row, col)]).collect::<Vec<_>>();
    let mut stacks: Vec<_> = (0..size.cols).map(stack).skip_while(Vec::is_empty).collect();
    while stacks.pop_if(|stack| stack.is_empty()).is_some() {}
    if is_mirrored {
        stacks.reverse();
    }
    stacks.insert(0, start.next_tiles(Seat::First).to_vec());
    let mut kinds = Vec::new();
    let mut form = Vec::new();
    for stack in stacks {
        for tile in stack {
            if !kinds.contains(&tile) {
                kinds.push(tile);
            }
            form.extend(kinds.iter().position(|&kind| kind == tile).map(|index| index as u16 + 1));
        }
        form.push(0);
    }
    form
}

/// Lists where each misplaced tile is and belongs, counted from the gap's corner. Slide's mirror is the diagonal.
fn displacements(start: &GameState, is_mirrored: bool) -> Vec<u16> {
    let size = start.board().size();
    let from_corner = |pos: Pos| {
        let up = u16::from(size.rows - pos.row);
        let left = u16::from(size.cols - pos.col);
        if is_mirrored { [left, up] } else { [up, left] }
    };
    let journeys = start.board().tiles().map(|(pos, tile)| [from_corner(pos), from_corner(slide::home(size, tile))]);
    let mut journeys: Vec<_> = journeys.filter(|[at, home]| at != home).collect();
    journeys.sort_unstable();
    journeys.concat().concat()
}
