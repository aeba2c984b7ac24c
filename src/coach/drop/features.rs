//! The features that describe a position of Drop to its networks.

use super::position::{DropPosition, blank, lining_up, room};
use crate::coach::learnt::{Features, Window, WindowScanner};
use crate::engine::cascade::Chain;
use crate::engine::cascade::would_line_up;
use crate::engine::{Board, Events, Pos, Size, Tile};
use crate::games::drop::land;

pub fn features(position: &DropPosition) -> Features {
    let mut features = Features::new();
    let mut rooms = [0; Size::LONGEST_SIDE as usize];
    let rooms = &mut rooms[..position.board.size().cols.into()];
    for (col, free) in (0..).zip(&mut *rooms) {
        *free = room(&position.board, col).into();
    }
    add_windows(&mut features, &position.board, rooms);
    add_outline(&mut features, position, rooms);
    add_triggers(&mut features, position, rooms);
    features
}

fn add_windows(features: &mut Features, board: &Board, rooms: &[usize]) {
    let scanner = WindowScanner::of(board);
    for (window, middle) in [(Window::WIDE, 1), (Window::TALL, 0), (Window::PARTED, 1)] {
        let patterns = features.pattern_group(2);
        scanner.slide(&window, |corner, pattern| {
            let col = usize::from(corner.col);
            let is_deep = usize::from(corner.row) > rooms[col + middle].max(rooms[col + 1]);
            features.add(patterns, [is_deep.into(), pattern]);
        });
    }
    let patterns = features.pattern_group(1);
    scanner.slide(&Window::COLUMN, |_, pattern| features.add(patterns, [0, pattern]));
}

/// Adds the rules in force, and how high the stacks stand.
fn add_outline(features: &mut Features, position: &DropPosition, rooms: &[usize]) {
    let size = position.board.size();
    let types = usize::from(position.types());
    let (level, countdown) = position.pace().map_or((0, 0), |pace| (pace.level as usize, pace.countdown as usize));
    let free = rooms.iter().sum::<usize>();
    let least_room = rooms.iter().copied().min().unwrap_or(0);
    features.one_of([13, 9], [size.rows.into(), size.cols.into()]);
    features.one_of([9, 14], [size.cols.into(), types]);
    features.one_of([14, 12], [types, level]);
    features.one_of([12, 15], [level, countdown]);
    features.one_of([48], [free]);
    features.one_of([16], [size.cells() - free]);
    features.one_of([4, 15], [least_room, countdown]);

    let columns = features.group([3, 10]);
    let steps = features.group([5, 5]);
    let near_the_top = features.group([3, 15]);
    let letters = features.group([12]);
    for (col, &room) in rooms.iter().enumerate() {
        features.add(columns, [col.min(rooms.len() - 1 - col), room]);
        if room < 3 {
            features.add(near_the_top, [room, countdown]);
        }
        if let (Some(&left), Some(&right)) = (rooms.get(col.wrapping_sub(1)), rooms.get(col + 1)) {
            features.add(steps, [(left + 2).saturating_sub(room), (right + 2).saturating_sub(room)]);
        }
    }
    for &count in &position.board.census()[1..=types] {
        features.add(letters, [count.into()]);
    }
}

/// Adds what one more tile would set off, and what two would.
fn add_triggers(features: &mut Features, position: &DropPosition, rooms: &[usize]) {
    let size = position.board.size();
    let mut trial = Trial { position, board: position.board.clone() };
    let mut steps_by_letter = [0; 27];
    let mut best = Chain::default();
    // The least room in a column, and the room in all, once the best trigger has gone off.
    let mut room_after_best = (rooms.iter().copied().min().unwrap_or(0), rooms.iter().sum());
    let each = features.group([8, 3]);
    for at in landings_of(rooms) {
        for tile in lining_up(&position.board, at) {
            let chain = trial.drop(None, at, tile);
            let steps = chain.steps as usize;
            features.add(each, [steps, at.row.into()]);
            if let Some(most) = steps_by_letter.get_mut(usize::from(tile.kind())) {
                *most = steps.max(*most);
            }
            if chain.points > best.points {
                best = chain;
                room_after_best = trial.least_and_total_room();
            }
        }
    }
    let letters = features.group([8]);
    for &steps in steps_by_letter.iter().filter(|&&steps| steps > 0) {
        features.add(letters, [steps]);
    }
    let ready_letters = steps_by_letter.iter().filter(|&&steps| steps > 0).count();
    features.one_of([5, 14], [ready_letters, position.types().into()]);

    let (least_room, total_room) = room_after_best;
    let countdown = position.countdown().unwrap_or(0) as usize;
    features.one_of([24], [(best.points / 5).isqrt() as usize]);
    features.one_of([4, 6], [least_room, countdown / 2]);
    features.one_of([8], [size.cells() - total_room]);
    features.one_of([24], [total_room / 2]);
    features.one_of([10, 10], [best.steps as usize, steps_with_two_tiles(&mut trial, rooms)]);
}

fn landings_of(rooms: &[usize]) -> impl Iterator<Item = Pos> {
    (0..).zip(rooms).filter(|&(_, &room)| room > 0).map(|(col, &room)| Pos::new(room as u8 - 1, col))
}

/// One spare board, on which each trigger is tried in turn. A copy for each would be most of a review's allocations.
struct Trial<'a> {
    position: &'a DropPosition,
    board: Board,
}

impl Trial<'_> {
    /// Starts from the position again, with a tile put `first` that makes no line.
    fn reset(&mut self, first: Option<(Pos, Tile)>) {
        self.board.cells_mut().copy_from_slice(self.position.board.cells());
        if let Some((at, tile)) = first {
            self.board[at] = Some(tile);
        }
    }

    fn drop(&mut self, first: Option<(Pos, Tile)>, at: Pos, tile: Tile) -> Chain {
        self.reset(first);
        land(&mut self.board, at, tile, self.position.mode, &mut Events::ignored())
    }

    fn least_and_total_room(&self) -> (usize, usize) {
        let rooms = (0..self.board.size().cols).map(|col| usize::from(room(&self.board, col)));
        rooms.fold((usize::MAX, 0), |(least, total), room| (least.min(room), total + room))
    }
}

/// Returns the longest chain that two tiles in one column would start: a letter twice, or a letter on any other.
fn steps_with_two_tiles(trial: &mut Trial, rooms: &[usize]) -> usize {
    let board = &trial.position.board;
    let mut most = 0;
    for at in landings_of(rooms).filter(|at| at.row > 0) {
        let below = Pos::new(at.row + 1, at.col);
        let above = Pos::new(at.row - 1, at.col);
        let top = if board.size().contains(below) { board[below] } else { None };
        let again = top.filter(|tile| !would_line_up(board, at, tile.kind(), None));
        let first = Some((at, again.unwrap_or(blank(200))));
        trial.reset(first);
        for tile in lining_up(&trial.board, above) {
            most = most.max(trial.drop(first, above, tile).steps as usize);
        }
    }
    most
}
