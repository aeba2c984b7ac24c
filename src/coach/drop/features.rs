//! The features that describe a position of Drop to its networks.

use super::position::{DropPosition, Trigger, blank, landings, room, triggers_at};
use crate::coach::learnt::{Features, Window, WindowScanner};
use crate::engine::cascade::would_line_up;
use crate::engine::{Board, Pos};

pub fn features(position: &DropPosition) -> Features {
    let mut features = Features::new();
    let rooms: Vec<usize> = (0..position.board.size().cols).map(|col| room(&position.board, col).into()).collect();
    add_windows(&mut features, &position.board, &rooms);
    add_outline(&mut features, position, &rooms);
    add_triggers(&mut features, position);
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
fn add_triggers(features: &mut Features, position: &DropPosition) {
    let size = position.board.size();
    let mut steps_by_letter = [0; 27];
    let mut best: Option<Trigger> = None;
    let each = features.group([8, 3]);
    for trigger in position.triggers() {
        let steps = trigger.chain.steps as usize;
        features.add(each, [steps, trigger.at.row.into()]);
        if let Some(most) = steps_by_letter.get_mut(usize::from(trigger.tile.kind())) {
            *most = steps.max(*most);
        }
        if best.as_ref().is_none_or(|best| trigger.chain.points > best.chain.points) {
            best = Some(trigger);
        }
    }
    let letters = features.group([8]);
    for &steps in steps_by_letter.iter().filter(|&&steps| steps > 0) {
        features.add(letters, [steps]);
    }
    let ready_letters = steps_by_letter.iter().filter(|&&steps| steps > 0).count();
    features.one_of([5, 14], [ready_letters, position.types().into()]);

    let points = best.as_ref().map_or(0, |best| best.chain.points);
    let steps = best.as_ref().map_or(0, |best| best.chain.steps as usize);
    let rest = best.as_ref().map_or(&position.board, |best| &best.rest);
    let rooms = (0..size.cols).map(|col| usize::from(room(rest, col)));
    let countdown = position.countdown().unwrap_or(0) as usize;
    features.one_of([24], [(points / 5).isqrt() as usize]);
    features.one_of([4, 6], [rooms.clone().min().unwrap_or(0), countdown / 2]);
    features.one_of([8], [size.cells() - rooms.clone().sum::<usize>()]);
    features.one_of([24], [rooms.sum::<usize>() / 2]);
    features.one_of([10, 10], [steps, steps_with_two_tiles(position)]);
}

/// Returns the longest chain that two tiles in one column would start: a letter twice, or a letter on any other.
fn steps_with_two_tiles(position: &DropPosition) -> usize {
    let mut board = position.board.clone();
    let mut most = 0;
    for at in landings(&position.board).filter(|at| at.row > 0) {
        let below = Pos::new(at.row + 1, at.col);
        let top = if board.size().contains(below) { board[below] } else { None };
        let again = top.filter(|tile| !would_line_up(&board, at, tile.kind(), None));
        board[at] = again.or(Some(blank(200)));
        for trigger in triggers_at(&board, Pos::new(at.row - 1, at.col), position.mode) {
            most = most.max(trigger.chain.steps as usize);
        }
        board[at] = None;
    }
    most
}
