//! A speed-solver's session, beside the board of Slide: the pace against the best, the last times and the averages.

use std::time::Duration;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::past::Past;
use crate::engine::text::{Precision, stopwatch};
use crate::games::split_times;
use crate::progress::{Average, Mean};
use crate::tui::panes::{LOWEST_LOG, Panes};
use crate::tui::ui::{PADDING, Ui, width};

const FRAME_ROWS: u16 = 2;
/// The splits on show, at least and at most.
const FEWEST_SPLITS: u16 = 2;
const MOST_SPLITS: u16 = 6;
const MOST_TIMES_ACROSS: u16 = 4;
/// The width of the column that compares a split with the best.
const LEAD_WIDTH: u16 = 7;

/// Such as `41.234` or `1:05.390`.
pub fn brief(time: Duration) -> String {
    let text = stopwatch(time, Precision::Millis);
    text.strip_prefix("0:0").or(text.strip_prefix("0:")).unwrap_or(&text).into()
}

fn brief_or_dnf(time: Option<Duration>) -> String {
    time.map_or("DNF".into(), brief)
}

pub struct Solves<'a> {
    past: &'a Past,
    /// Only those that there have been enough solves for.
    averages: Vec<Average>,
}

impl<'a> Solves<'a> {
    /// Returns `None` before the first timed solve on this board.
    pub fn of(past: &'a Past) -> Option<Self> {
        let averages = past.averages.into_iter().filter(|average| average.latest.is_some()).collect();
        (!past.recent_times.is_empty()).then_some(Self { past, averages })
    }

    /// The rows for the averages and one row of times.
    pub fn least_rows(&self) -> u16 {
        FRAME_ROWS + self.averages.len() as u16 + 1
    }

    /// Draws as much as fits above a log, and returns the rest of `side`. The pace is that of the game `in_play`.
    pub fn draw(&self, ui: &mut Ui, side: Rect, in_play: Option<&Panes>) -> Rect {
        let room = side.height.saturating_sub(LOWEST_LOG);
        let splits = in_play.map_or(0, |panes| panes.round.state().splits().len().min(self.past.best_splits.len()));
        let pace_rows = |most: u16| if splits > 1 { FRAME_ROWS + most.min(splits as u16) } else { 0 };
        let times: Vec<String> = self.past.recent_times.iter().copied().map(brief_or_dnf).collect();
        let widest = times.iter().map(|time| width(time)).max().unwrap_or(0);
        let across = (side.width.saturating_sub(2) / (widest + 1)).clamp(1, MOST_TIMES_ACROSS);
        let all_rows = self.least_rows() - 1 + (times.len() as u16).div_ceil(across);
        let session_rows = all_rows.min(room.saturating_sub(pace_rows(FEWEST_SPLITS)));
        let [pace, session, rest] =
            Layout::vertical([Length(pace_rows(MOST_SPLITS).min(room - session_rows)), Length(session_rows), Fill(1)])
                .areas(side);
        if let Some(panes) = in_play
            && pace.height > FRAME_ROWS
        {
            self.draw_pace(ui, pace, panes);
        }
        if session.height > FRAME_ROWS {
            self.draw_session(ui, session, &times, across);
        }
        rest
    }

    fn draw_session(&self, ui: &mut Ui, pane: Rect, times: &[String], across: u16) {
        let theme = ui.theme;
        let inside = ui.pane(pane, "Session");

        let [table, averages] = Layout::vertical([Fill(1), Length(self.averages.len() as u16)]).areas(inside);
        ui.caption(pane, if table.is_empty() { "seconds" } else { "seconds, newest first" }, theme.muted);
        let pitch = table.width / across;
        let cells = table
            .rows()
            .flat_map(|row| (0..across).map(move |nth| Rect { x: row.x + nth * pitch, width: pitch, ..row }));
        for (nth, (cell, time)) in cells.zip(times).enumerate() {
            ui.text(
                Rect { x: cell.x + 1, ..cell }.intersection(cell),
                time,
                if nth == 0 { theme.text } else { theme.muted },
            );
        }
        for (row, average) in averages.inner(PADDING).rows().zip(&self.averages) {
            let time = if let Some(Mean::Finished { time, .. }) = average.latest { Some(time) } else { None };
            let is_best = time.is_some() && time == average.best;
            let words = format!("ao{:<3} {}", average.count, brief_or_dnf(time));
            let used = ui.text(row, &words, if is_best { theme.good } else { theme.text.bold() });
            let best = if is_best {
                Some("your best".into())
            } else {
                average.best.map(|best| format!("best {}", brief(best)))
            };
            if let Some(best) = best.filter(|best| used.width + width(best) < row.width) {
                ui.right(row, &best, theme.muted);
            }
        }
    }

    /// Draws the splits up to the one in play, each against that of the fastest solve. One to come shows the time to
    /// beat.
    fn draw_pace(&self, ui: &mut Ui, pane: Rect, panes: &Panes) {
        let theme = ui.theme;
        let inside = ui.pane(pane, "Pace").inner(PADDING);
        ui.caption(pane, "against your best", theme.muted);
        let splits = panes.round.state().splits();
        let times = split_times(panes.round);
        let first = splits.len().min(times.len() + 1).saturating_sub(inside.height.into());
        for (row, (nth, (split, &to_beat))) in
            inside.rows().zip(splits.iter().zip(&self.past.best_splits).enumerate().skip(first))
        {
            let [left, right] = Layout::horizontal([Fill(1), Length(LEAD_WIDTH)]).areas(row);
            let done = times.get(nth).copied();
            let is_in_play = nth == times.len();
            let style = if done.is_some() { theme.text } else { theme.muted };
            ui.text(left, &split.name, if is_in_play { theme.accent } else { style });
            ui.right(left, &stopwatch(done.unwrap_or(to_beat), Precision::Tenths), style);
            // The split in play shows its loss as soon as there is one.
            let overdue = (is_in_play && panes.clock > to_beat).then_some(panes.clock);
            if let Some(elapsed) = done.or(overdue) {
                let lead = elapsed.as_secs_f64() - to_beat.as_secs_f64();
                let decimals = usize::from(lead.abs() < 100.0);
                ui.right(right, &format!("{lead:+.decimals$}s"), if lead > 0.0 { theme.warning } else { theme.good });
            }
        }
    }
}
