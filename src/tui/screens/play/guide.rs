//! The left column of a wide screen: the player's results, the rules and all the keys.

use super::draw::SHARED_TIPS;
use super::state::Play;
use crate::games::variant_of;
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::games::Playable;
use crate::tui::ui::{PADDING, Ui, wrap};
use crate::tui::widgets::{Bars, HelpRow, draw_help_rows, draw_tips, help_rows};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

const KEYS_ACROSS: usize = 3;

impl<G: Playable> Play<G> {
    pub(super) fn draw_guide(&self, ui: &mut Ui, area: Rect, context: &Context) {
        if area.is_empty() {
            return;
        }
        let own_tips = G::key_tips(&G::Cursor::default(), context.settings());
        let tip_rows: Vec<_> = own_tips.chunks(1).chain(SHARED_TIPS.chunks(KEYS_ACROSS)).collect();
        let trend = self.past.value.as_ref().map_or(Vec::new(), |past| past.contest.trend(area.width.into()));
        let chart_rows = if trend.len() > 1 { area.height / 4 } else { 0 };
        let [rules, chart, keys] =
            Layout::vertical([Fill(1), Length(chart_rows), Length(tip_rows.len() as u16 + 2)]).areas(area);
        self.draw_rules(ui, rules);
        if !chart.is_empty() {
            let inside = ui.pane(chart, "Your games").inner(PADDING);
            let latest = &trend[trend.len().saturating_sub(inside.width.into())..];
            Bars { values: latest, marked: &[], current: None }.draw(ui, inside);
        }
        let inside = ui.pane(keys, "Keys");
        for (row, tips) in inside.rows().zip(tip_rows) {
            draw_tips(ui, row, tips);
        }
    }

    /// As much of the help page as fits, up to the end of a paragraph.
    fn draw_rules(&self, ui: &mut Ui, area: Rect) {
        let (variant, inside) = (variant_of(self.session.setup()), ui.pane(area, "How to play").inner(PADDING));
        let mut rows = help_rows(variant.help, inside.width, ui.theme);
        if rows.len() > inside.height.into() {
            let is_blank = |row: &HelpRow| matches!(row, HelpRow::Text(line) if line.width() == 0);
            match rows[..=inside.height.into()].iter().rposition(is_blank) {
                Some(end) => rows.truncate(end),
                None => {
                    rows = wrap(variant.pitch, inside.width, ui.theme.text).into_iter().map(HelpRow::Text).collect()
                }
            }
            ui.caption(area, &format!("{} for more", ui.keys.label(Action::Help)), ui.theme.muted);
        }
        draw_help_rows(ui, inside, G::ART, &rows);
    }
}
