//! The lines of the Log pane.

use super::drop::Column;
use super::slide::Push;
use super::{Alphabet, GameState, Move};
use crate::engine::Report;

/// The log lines of a move. `number` counts the moves of both sides from 1.
pub fn log_lines(state: &GameState, number: usize, choice: Move, report: Report) -> Vec<String> {
    match choice {
        Move::Drop(column) if state.as_match().is_some() => vec![match_line(number, column, report)],
        Move::Drop(column) => vec![drop_line(number, column, report)],
        Move::Swap(pair) => vec![pair.log_line(number, report)],
        Move::Slide(push) => slide_lines(push, report),
        Move::Done => vec!["Declared solved".into()],
    }
}

fn drop_line(number: usize, column: Column, report: Report) -> String {
    let Some(tile) = report.tile else { return format!("     column {column} is full") };
    format!("{number:>3}. {} → {:<2} {}", Alphabet::Letters.name(tile), column.to_string(), earnings(report))
}

/// The arrow points to the board of the side that dropped.
fn match_line(number: usize, column: Column, report: Report) -> String {
    let arrow = if number % 2 == 1 { '◀' } else { '▶' };
    let letter = report.tile.map(|tile| Alphabet::Letters.name(tile)).unwrap_or_default();
    format!("{arrow} {letter} → {column} {}", earnings(report))
}

/// A line for each tile pushed, with the cell where it lands.
fn slide_lines(push: Push, report: Report) -> Vec<String> {
    let (down, right) = push.direction.offset();
    let direction = push.direction.name().to_ascii_uppercase();
    let line = |nth: u8| {
        let row = i16::from(report.at.row) + 1 - i16::from(down) * i16::from(nth);
        let col = i16::from(report.at.col) + 1 - i16::from(right) * i16::from(nth);
        format!("[{row}][{col}] - {direction}")
    };
    (0..push.tiles).map(line).collect()
}

/// What a move earned, as the log puts it.
pub fn earnings(report: Report) -> String {
    match report.chain {
        0 => String::new(),
        1 => format!("line +{}", report.points),
        // The log is narrow.
        steps if report.points >= 1000 => format!("×{steps} +{}", report.points),
        steps => format!("chain ×{steps} +{}", report.points),
    }
}
