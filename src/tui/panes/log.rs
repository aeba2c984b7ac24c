//! The Log pane.

use ratatui::layout::Rect;

use super::Panes;
use crate::engine::{Report, Rules};
use crate::games::swap::journey::goals;
use crate::games::{log_lines, variant_of};
use crate::tui::ui::{PADDING, Ui};

impl Panes<'_> {
    /// What may be told of the move at `index`. One that is still being shown must not give its outcome away.
    fn report(&self, index: usize) -> Report {
        let steps = self.played.round.steps();
        let is_secret = self.is_unfolding && index + 1 == steps.len();
        if is_secret { Report { points: 0, chain: 0, ..steps[index].report } } else { steps[index].report }
    }

    fn log_lines(&self, index: usize) -> Vec<String> {
        log_lines(self.played.state(), index + 1, self.played.round.steps()[index].choice, self.report(index))
    }

    /// How many moves the pane shows when it is scrolled to the very top.
    fn moves_on_first_page(&self, rows: usize) -> usize {
        let mut used = 0;
        let fits = |&index: &usize| {
            used += self.log_lines(index).len();
            used <= rows
        };
        (0..self.played.round.steps().len()).take_while(fits).count().max(1)
    }

    /// The latest moves, or those `scrolled` moves earlier. It returns how far it really is scrolled.
    pub fn draw_log(&self, ui: &mut Ui, area: Rect, scrolled: usize) -> usize {
        if area.height < 3 {
            return scrolled;
        }
        let (theme, inside) = (ui.theme, ui.pane(area, "Log").inner(PADDING));
        let (moves, rows) = (self.played.round.steps().len(), usize::from(inside.height));
        if moves == 0 {
            // In a level, the obstacle that the chapters brought last needs more explaining than the mode.
            let pitch = variant_of(&self.played.header.setup).pitch;
            ui.paragraph(inside, goals::legend(self.played.state().board()).last().unwrap_or(pitch), theme.muted);
        }
        let scrolled = scrolled.min(moves.saturating_sub(self.moves_on_first_page(rows)));
        let mut newest_first = Vec::new();
        for index in (0..moves - scrolled).rev().take(rows) {
            for text in self.log_lines(index).into_iter().rev() {
                let is_latest = scrolled == 0 && newest_first.is_empty();
                let style = match self.report(index).points {
                    1.. => theme.good,
                    0 if is_latest => theme.text,
                    0 => theme.muted,
                };
                newest_first.push((text, style));
            }
        }
        newest_first.truncate(rows);
        for (row, (text, style)) in inside.rows().zip(newest_first.iter().rev()) {
            ui.text(row, text.trim_end(), *style);
        }
        if scrolled > 0 {
            ui.caption(area, &format!("▼ {scrolled} more"), theme.accent);
        }
        scrolled
    }
}
