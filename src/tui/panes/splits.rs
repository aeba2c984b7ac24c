//! The Splits pane: the clock at the end of each stage, against the fastest game.

use std::time::Duration;

use ratatui::layout::Rect;

use super::side::Panes;
use crate::engine::text::{Precision, stopwatch};
use crate::games::split_times;
use crate::tui::ui::{PADDING, Ui, split, split_top};

/// What is left for the medal and the log.
const ROWS_BELOW: u16 = 9;
const LEAD_WIDTH: u16 = 7;

impl Panes<'_> {
    /// A split to come shows the time to beat.
    pub fn draw_splits(&self, ui: &mut Ui, side: Rect, best: &[Duration]) -> Rect {
        let (round, theme) = (&self.played.round, ui.theme);
        let (splits, times) = (round.state().splits(), split_times(round));
        let rows = splits.len().min(side.height.saturating_sub(ROWS_BELOW + 2).min(side.height / 3).into());
        if rows < 2 || self.played.header.setup.is_puzzle() {
            return side;
        }
        let (pane, rest) = split_top(side, rows as u16 + 2);
        let inside = ui.pane(pane, "Splits").inner(PADDING);
        let precision = if inside.width >= 28 { Precision::Millis } else { Precision::Tenths };
        let first = (times.len() + 1).saturating_sub(rows).min(splits.len() - rows);
        for (row, nth) in inside.rows().zip(first..) {
            let (left, right) = split(row, row.width.saturating_sub(if best.is_empty() { 0 } else { LEAD_WIDTH }));
            let style = if nth == times.len() {
                theme.accent
            } else if nth < times.len() {
                theme.text
            } else {
                theme.muted
            };
            ui.text(left, &splits[nth].name, style);
            let to_beat = best.get(nth).copied();
            let (time, style) = match times.get(nth) {
                Some(&time) => (time, theme.text),
                None if let Some(time) = to_beat => (time, theme.muted),
                None => continue,
            };
            ui.right(left, &stopwatch(time, precision), style);
            // The split in play shows its loss as soon as there is one.
            let now = if nth < times.len() {
                Some(time)
            } else {
                Some(self.clock).filter(|&clock| nth == times.len() && clock > time)
            };
            if let Some(lead) = now.zip(to_beat).map(|(now, best)| now.as_secs_f64() - best.as_secs_f64()) {
                ui.right(
                    right,
                    &format!("{lead:+.0$}", if lead.abs() < 100.0 { 2 } else { 0 }),
                    if lead > 0.0 { theme.warning } else { theme.good },
                );
            }
        }
        rest
    }
}
