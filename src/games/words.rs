//! What the player reads about a game: the lines of the log, its titles, and its page of help.

use super::drop::Column;
use super::slide::Push;
use super::{Alphabet, GameState, Move};
use crate::engine::{Report, Rules, Status};

/// Returns the log lines of a move. `number` counts the moves of both sides from 1.
pub fn log_lines(state: &GameState, number: usize, choice: Move, report: Report) -> Vec<String> {
    match choice {
        Move::Drop(column) if let Some(game) = state.as_match() => {
            vec![match_line(game.opponent().turn_order().is_own(number - 1), column, report)]
        }
        Move::Drop(column) => vec![drop_line(number, column, report)],
        Move::Swap(pair) if ends_in_finale(state, number) && report.points > 0 => {
            vec![format!("{}finale +{}", pair.log_line(number, Report::default()), report.points)]
        }
        Move::Swap(pair) => vec![pair.log_line(number, report)],
        Move::Slide(push) => slide_lines(push, report),
        Move::Done => vec!["Declared solved".into()],
    }
}

/// Whether this move passed a level, so that its points are mostly those of the finale.
fn ends_in_finale(state: &GameState, number: usize) -> bool {
    matches!(state, GameState::Journey(_)) && state.status() == Status::Won && number == state.turns() as usize
}

fn drop_line(number: usize, column: Column, report: Report) -> String {
    let Some(tile) = report.tile else { return format!("     column {column} is full") };
    format!("{number:>3}. {} → {:<2} {}", Alphabet::Letters.name(tile), column.to_string(), earnings(report))
}

/// Returns the line for a drop in a match. Its arrow points to the board of the side that dropped.
fn match_line(is_own: bool, column: Column, report: Report) -> String {
    let arrow = if is_own { '◀' } else { '▶' };
    let letter = report.tile.map(|tile| Alphabet::Letters.name(tile)).unwrap_or_default();
    format!("{arrow} {letter} → {column} {}", earnings(report))
}

/// Returns a line for each tile pushed, with the cell where it lands.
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

/// Describes what a move earned, as in `chain ×2 +3`.
pub fn earnings(report: Report) -> String {
    match report.chain {
        0 => String::new(),
        1 => format!("line +{}", report.points),
        // The log is narrow.
        steps if report.points >= 1000 => format!("×{steps} +{}", report.points),
        steps => format!("chain ×{steps} +{}", report.points),
    }
}

/// Boards and games as the full screen names them: in words.
pub mod titles {
    use crate::engine::text::counted;
    use crate::engine::{Setup, SetupKind};
    use crate::games::record::Header;
    use crate::games::variant_of;

    /// Describes a board, as in `7 rows, 5 columns, 7 letters`.
    pub fn board(setup: &Setup) -> String {
        let mut parts = vec![counted(setup.size.rows, "row"), counted(setup.size.cols, "column")];
        parts.extend(variant_of(setup).info.types.as_ref().map(|types| counted(setup.types, types.noun)));
        if let Some(target) = setup.target {
            parts.push(format!("target {target}"));
        }
        if let SetupKind::Series { boards } = setup.kind {
            parts.push(counted(boards, "board"));
        }
        parts.join(", ")
    }

    /// Returns what sets a game apart within its mode: the name of a preset or of the opponent, or `Custom`.
    pub fn difficulty(setup: &Setup) -> String {
        let variant = variant_of(setup);
        if let Some(opponent) = setup.opponent() {
            opponent.to_string()
        } else if let Some(boards) = setup.series_length() {
            format!("{boards} of {}", setup.size)
        } else if variant.has_difficulties() {
            variant.difficulty_of(setup).map_or("Custom".into(), |preset| preset.to_string())
        } else {
            setup.size.to_string()
        }
    }

    /// Returns a title such as `Drop · Classic · Normal`.
    pub fn by_difficulty(setup: &Setup) -> String {
        format!("{} · {}", variant_of(setup).title(), difficulty(setup))
    }

    /// Returns the title of a setup. A board that is no preset is spelt out.
    pub fn setup(setup: &Setup) -> String {
        let variant = variant_of(setup);
        let is_named_by_size = variant.info.square && !variant.has_difficulties();
        if matches!(setup.kind, SetupKind::Puzzle(_) | SetupKind::Level(_)) {
            setup.title()
        } else if variant.difficulty_of(setup).is_some() || is_named_by_size {
            by_difficulty(setup)
        } else {
            format!("{} · {}", variant.title(), board(setup))
        }
    }

    pub fn game(header: &Header) -> String {
        let title = if header.daily.is_some() { header.title() } else { setup(&header.setup) };
        header.played_by.as_ref().map_or(String::new(), |friend| format!("{friend}'s ")) + &title
    }
}

/// The rules of each mode, by example.
///
/// In a page, `# ` starts a heading and `| ` a row of tiles, in which `_` is a space and `.` an empty cell.
/// Every other line is a paragraph.
pub mod help {
    pub const DAILY: &str = include_str!("../../assets/help/daily.txt");

    /// A page without its last paragraph, if that is about the help that a live game lacks.
    pub fn for_live_game(page: &str) -> &str {
        page.split_once("\n\nUndo, hints").map_or(page, |(rules, _)| rules)
    }

    pub enum HelpPart<'a> {
        Heading(&'a str),
        Tiles(&'a str),
        Paragraph(&'a str),
    }

    pub fn parts(page: &str) -> impl Iterator<Item = HelpPart<'_>> {
        page.lines().map(|line| match line.split_at_checked(2) {
            Some(("# ", heading)) => HelpPart::Heading(heading),
            Some(("| ", tiles)) => HelpPart::Tiles(tiles),
            _ => HelpPart::Paragraph(line),
        })
    }
}
