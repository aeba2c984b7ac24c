//! The medal that a game in play is reaching for.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::Panes;
use crate::engine::Rules;
use crate::engine::text::counted;
use crate::games::{Measure, variant_of};
use crate::tui::ui::{PADDING, Ui, split_top};
use crate::tui::widgets::draw_medals;

impl Panes<'_> {
    pub fn draw_next_medal(&self, ui: &mut Ui, side: Rect) -> Rect {
        let (setup, theme) = (&self.played.header.setup, ui.theme);
        let variant = variant_of(setup);
        let Some(medals) = variant.medals(setup).filter(|_| side.height >= 7) else { return side };
        let is_scored = medals.measure == Measure::HighestScore;
        let figure = if is_scored { self.score } else { self.played.round.state().turns().into() };
        let earned = medals.earned(figure).filter(|_| is_scored && !self.played.is_assisted());
        let line = match medals.in_reach(figure) {
            _ if self.played.is_assisted() => Line::styled("None in an assisted game", theme.muted),
            Some(medal) => Line::from_iter([
                Span::styled(format!(" {medal} "), theme.medal(medal).label),
                Span::raw(if is_scored { " at " } else { " within " }),
                Span::raw(counted(medals.mark(medal), variant.unit())),
            ]),
            None if is_scored => Line::styled("Gold is yours!", theme.good),
            None => Line::styled("Out of reach this time", theme.muted),
        };
        let shelf_rows = if side.height >= 16 { 3 } else { 0 };
        let (pane, rest) = split_top(side, shelf_rows + 3);
        let inside = ui.pane(pane, "Medal").inner(PADDING);
        let (shelf, row) = split_top(inside, shelf_rows);
        ui.render(line.centered(), row);
        if shelf_rows > 0 {
            draw_medals(ui, shelf, medals, earned);
        } else if let Some(medal) = earned {
            ui.caption(pane, &format!("✓ {medal}"), theme.good);
        }
        rest
    }
}
