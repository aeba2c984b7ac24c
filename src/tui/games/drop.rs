//! Drop and Versus on the full screen.

use crate::engine::text::counted;
use crate::engine::{Board, Direction, FullColumn, Pos, Rules, Tile};
use crate::games::drop::versus::{Side, StonesOverhead};
use crate::games::drop::{Column, DropGame};
use crate::settings::Action;
use crate::tui::board::{Look, Marks};
use crate::tui::input::{Input, Target};
use crate::tui::widgets::{COLUMNS, LEFT_RIGHT, Meter, Tip};

/// Moves the `chosen` column, and returns the column that this input drops into.
pub fn control(board: &Board, chosen: &mut u8, input: Input) -> Option<Column> {
    let last = board.size().cols - 1;
    match input {
        Input::Act(Action::Move(Direction::Left)) => *chosen = chosen.saturating_sub(1),
        Input::Act(Action::Move(Direction::Right)) => *chosen = last.min(*chosen + 1),
        Input::Act(Action::Push(Direction::Left)) => *chosen = 0,
        Input::Act(Action::Push(Direction::Right)) => *chosen = last,
        Input::Act(Action::Move(Direction::Down) | Action::Push(Direction::Down) | Action::Select) => {
            return Some(Column(*chosen));
        }
        Input::Act(Action::Column(col)) | Input::Click(Target::Cell(Pos { col, .. })) => {
            if col <= last {
                *chosen = col;
            }
            return Some(Column(col));
        }
        _ => {}
    }
    None
}

pub fn key_tips() -> Vec<Tip> {
    vec![
        Tip::new(LEFT_RIGHT, "column"),
        Tip::new(&[Action::Move(Direction::Down)], "drop"),
        Tip::new(COLUMNS, "drop there"),
    ]
}

/// The tile in hand over its column, and where it would land.
fn lane_marks(board: &Board, upcoming: &[Tile], rule: FullColumn, chosen: Option<u8>, hint: Option<Column>) -> Marks {
    let hinted_lane = hint.map(|column| column.0);
    let (Some(col), Some(&tile)) = (chosen.or(hinted_lane), upcoming.first()) else { return Marks::default() };
    let landing = board.landing(col);
    let col_in_view = hinted_lane.unwrap_or(col);
    let consequence = if rule == FullColumn::End { ": dropping here ends the game!" } else { "." };
    Marks {
        ghost: landing.map(|pos| (pos, tile)),
        lane: Some((col, tile)),
        hinted_lane,
        focus: Some(board.landing(col_in_view).unwrap_or(Pos::new(0, col_in_view))),
        warning: landing.is_none().then(|| format!("Column {} is full{consequence}", Column(col))),
        ..Marks::default()
    }
}

pub fn marks(game: &DropGame, chosen: Option<u8>, hint: Option<Column>) -> Marks {
    let mut marks = lane_marks(game.board(), game.upcoming(), game.full_column(), chosen, hint);
    marks.rises = game.pace().is_some();
    if marks.lane.is_some() && marks.warning.is_none() {
        marks.warning = overflow_warning(game);
    }
    marks
}

fn overflow_warning(game: &DropGame) -> Option<String> {
    let countdown = counted(game.pace()?.countdown, "drop");
    let full = (0..game.board().size().cols).find(|&col| game.board().landing(col).is_none())?;
    Some(format!("Column {} goes over the top in {countdown}!", Column(full)))
}

pub fn match_marks(side: &Side, chosen: Option<u8>, hint: Option<Column>) -> Marks {
    let well = &side.well;
    let mut marks = lane_marks(&well.board, &side.upcoming, FullColumn::Refuse, chosen, hint);
    marks.tray = (0..well.board.size().cols).map(|col| well.overhead(col)).collect();
    if well.has_overflowed {
        // The stones that ended the match stand out, and those that found no room stay over their columns.
        let spilled = |col| StonesOverhead { next: well.spilled_over(col), later: 0 };
        marks.tray = (0..well.board.size().cols).map(spilled).collect();
        let fallen = well.fallen_with(side.recent_blows[0]);
        marks.dims_the_rest = !fallen.is_empty();
        marks.looks = fallen.into_iter().map(|pos| (pos, Look::Fallen)).collect();
    }
    if marks.lane.is_none() {
        marks.last_lane = side.last_drop.map(|column| column.0);
    }
    if chosen.is_some()
        && let Some(danger) = well.danger()
    {
        marks.warning = Some(danger);
    }
    marks
}

/// The countdown to the next rise in Marathon.
pub fn meter(game: &DropGame) -> Option<Meter> {
    let pace = game.pace()?;
    let title = format!("Level {}", pace.level);
    let caption = format!("a row rises in {}", counted(pace.countdown, "drop"));
    let meter = Meter::new(title, (pace.period() + 1 - pace.countdown).into(), pace.period().into(), caption);
    Some(Meter { is_urgent: pace.countdown <= 2, brief: format!("rise in {}", pace.countdown), ..meter })
}
