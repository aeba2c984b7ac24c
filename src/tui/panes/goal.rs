//! The goal of a level, a puzzle or an exercise as the headline of the screen, in words and in large figures.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Text;
use ratatui::widgets::LineGauge;

use super::draw_goals_pane;
use crate::engine::text::counted;
use crate::engine::{GoalProgress, Level};
use crate::games::swap::journey::goals;
use crate::session::Aim;
use crate::tui::board::{Art, Scale, font};
use crate::tui::ui::{PADDING, Ui, width, wrap};
use crate::tui::widgets::{draw_goal_picture, draw_large};

/// The rows of one goal: its name, and its count in large type.
const GOAL_ROWS: u16 = 4;
/// The rows that large goals leave for the figures, the moves and a few lines of the log.
const ROWS_BELOW: u16 = 12;

/// Writes what a level asks across the top of its board's frame, as fully as fits.
pub fn draw_mission(ui: &mut Ui, board: Rect, level: &Level) {
    let bar = Rect { height: 1, ..board };
    let mission = goals::mission(level);
    let in_brief = format!("{} in {}", counted(level.goals.len() as u32, "goal"), counted(level.moves, "move"));
    let titled = |words: &str| format!("{}: {words}", level.title());
    let wordings = [titled(&mission), mission, titled(&in_brief)];
    let words = wordings.iter().find(|words| width(words) + 2 <= bar.width).unwrap_or(&in_brief);
    ui.fill(bar, ' ', ui.theme.selected);
    ui.centred(bar, words, ui.theme.selected);
}

/// Draws each goal's picture and count at the left of one row, and returns the rest of the row.
pub fn draw_goals_in_brief(ui: &mut Ui, mut row: Rect, art: Art, standings: &[GoalProgress]) -> Rect {
    let scale = Scale::square(1, ui.theme.ascii);
    for &standing in standings {
        let count = if standing.left == 0 { "✓".into() } else { standing.left.to_string() };
        let words = if standings.len() == 1 && standing.left > 0 { count + " to go" } else { count };
        let [_, picture, _, figure, rest] =
            Layout::horizontal([Length(1), Length(scale.cols), Length(1), Length(width(&words)), Fill(1)]).areas(row);
        draw_goal_picture(ui, picture, art, standing, scale);
        ui.text(figure, &words, ui.theme.text.bold());
        row = rest;
    }
    row
}

/// Draws the goals at the top of `side`, large if there is room, and returns the rest.
pub fn draw_headline(ui: &mut Ui, side: Rect, art: Art, standings: &[GoalProgress], caption: &str) -> Rect {
    let rows = GOAL_ROWS * standings.len() as u16 + 2;
    if rows + ROWS_BELOW > side.height {
        return draw_goals_pane(ui, side, art, standings, caption);
    }
    let [pane, rest] = Layout::vertical([Length(rows), Fill(1)]).areas(side);
    let inside = ui.pane(pane, "Goals").inner(PADDING);
    let places = Layout::vertical(standings.iter().map(|_| Length(GOAL_ROWS))).split(inside);
    for (&standing, &place) in standings.iter().zip(places.iter()) {
        draw_large_goal(ui, place, art, standing);
    }
    ui.caption(pane, caption, ui.theme.muted);
    rest
}

/// Draws a task and the moves that are left for it at the top of `side`, and returns the rest. The count is large if
/// that leaves `rows_below`.
pub fn draw_aim(ui: &mut Ui, side: Rect, aim: &Aim, turn: &str, caption: &str, rows_below: u16) -> Rect {
    let theme = ui.theme;
    let task = Text::from(wrap(&aim.task, side.width.saturating_sub(4), theme.text.bold())).centered();
    let is_large = !theme.ascii && side.height >= GOAL_ROWS + 2 + rows_below;
    let count_rows = aim.moves_left.map_or(0, |_| if is_large { GOAL_ROWS - 1 } else { 1 });
    let [pane, rest] = Layout::vertical([Length(task.height() as u16 + count_rows + 2), Fill(1)]).areas(side);
    let inside = ui.pane(pane, "Goal").inner(PADDING);
    let [words, count] = Layout::vertical([Fill(1), Length(count_rows)]).areas(inside);
    ui.render(task, words);
    ui.caption(pane, caption, theme.muted);
    if let Some(left) = aim.moves_left {
        let style = if left < 0 { theme.warning } else { theme.accent };
        let digits = left.abs().to_string();
        let unit =
            format!("{turn}{} {}", if left.abs() == 1 { "" } else { "s" }, if left < 0 { "over par" } else { "left" });
        let cols = if is_large { font::width(&digits) as u16 } else { width(&digits) };
        let row = count.centered_horizontally(Length(cols + 1 + width(&unit)));
        let [figure, beside] = Layout::horizontal([Length(cols), Fill(1)]).spacing(1).areas(row);
        draw_large(ui, figure, &digits, style);
        ui.text(beside.centered_vertically(Length(1)), &unit, style);
    }
    rest
}

fn draw_large_goal(ui: &mut Ui, area: Rect, art: Art, standing: GoalProgress) {
    let theme = ui.theme;
    let GoalProgress { goal, left, total, .. } = standing;
    let [heading, body] = Layout::vertical([Length(1), Fill(1)]).areas(area);
    let progress = LineGauge::default()
        .ratio(f64::from(total.saturating_sub(left)) / f64::from(total.max(1)))
        .label(goals::name(goal))
        .style(theme.text.bold())
        .filled_symbol("■")
        .filled_style(theme.good)
        .unfilled_symbol("·")
        .unfilled_style(theme.border);
    ui.render(progress, heading);

    let scale = Scale::square(2, theme.ascii);
    // The count keeps the width that it began with, so that the words beside it stay where they are.
    let digits = total.max(left).to_string();
    let count_cols = if theme.ascii { width(&digits) } else { font::width(&digits) as u16 };
    let [picture, count, words] =
        Layout::horizontal([Length(scale.cols), Length(count_cols), Fill(1)]).spacing(1).areas(body);
    let scale = Scale { rows: if theme.ascii { 1 } else { 2 }, ..scale };
    draw_goal_picture(ui, picture.centered_vertically(Length(scale.height(1))), art, standing, scale);
    if left == 0 {
        ui.text(count.union(words).centered_vertically(Length(1)), "✓ done", theme.good);
        return;
    }
    draw_large(ui, count, &left.to_string(), theme.text.bold());
    let unit = format!("{}{}", goals::unit(goal), if left == 1 { "" } else { "s" });
    let [_, unit_row, last_row] = Layout::vertical([Length(1); 3]).areas(words);
    ui.text(unit_row, &unit, theme.muted);
    ui.text(last_row, "to go", theme.muted);
}
