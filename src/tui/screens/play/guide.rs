//! The left column of a wide screen: the player's results, the rules and all the keys.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::state::Play;
use crate::games::variant_of;
use crate::settings::Action;
use crate::store::Summary;
use crate::tui::context::Context;
use crate::tui::games::{Cursor, art, key_tips};
use crate::tui::ui::{PADDING, Ui, wrap};
use crate::tui::widgets::{Bars, HelpRow, draw_help_rows, draw_tips, draw_trophies, help_rows};

const KEYS_ACROSS: usize = 3;
/// The least that each pane needs.
const TROPHY_ROWS: u16 = 9;
const CHART_ROWS: u16 = 8;

impl Play {
    pub(super) fn draw_guide(&self, ui: &mut Ui, area: Rect, context: &Context) {
        if area.is_empty() {
            return;
        }
        let own_tips = key_tips(self.session.setup(), Cursor::default(), context.settings());
        let shared_tips = self.shared_tips();
        let tip_rows: Vec<_> = own_tips.chunks(1).chain(shared_tips.chunks(KEYS_ACROSS)).collect();
        let [above, keys] = Layout::vertical([Fill(1), Length(tip_rows.len() as u16 + 2)]).areas(area);
        let inside = ui.pane(keys, "Keys");
        for (row, tips) in inside.rows().zip(tip_rows) {
            draw_tips(ui, row, tips);
        }
        let below = self.draw_rules(ui, above);
        let Some(past) = &self.past.value else { return };
        let mut trend = past.score_group.trend(area.width.saturating_sub(11).into());
        let this_game = self.has_ended().then(|| Summary::of(self.session.played()));
        trend.extend(this_game.filter(Summary::has_result).map(|game| game.figure()));
        let chart_rows = below.height.saturating_sub(TROPHY_ROWS + 6);
        let has_chart = trend.len() > 1 && chart_rows >= CHART_ROWS;
        let [chart, trophies] =
            Layout::vertical([Length(if has_chart { chart_rows } else { 0 }), Fill(1)]).areas(below);
        if has_chart {
            let inside = ui.pane(chart, "Your games").inner(PADDING);
            Bars::draw_trend(ui, inside, &trend, 1.0);
        }
        if !trophies.is_empty() {
            let inside = ui.pane(trophies, "Your bests");
            draw_trophies(ui, inside, &past.overview);
        }
    }

    /// Draws as much of the help page as fits, up to the end of a paragraph, and gives the room that is left.
    fn draw_rules(&self, ui: &mut Ui, area: Rect) -> Rect {
        let (variant, cols) = (variant_of(self.session.setup()), area.width.saturating_sub(4));
        let room = usize::from(area.height.saturating_sub(TROPHY_ROWS + 2));
        let mut rows = help_rows(variant.help, cols, ui.theme);
        let is_cut = rows.len() > room;
        if is_cut {
            let is_blank = |row: &HelpRow| matches!(row, HelpRow::Text(line) if line.width() == 0);
            match rows[..=room].iter().rposition(is_blank) {
                Some(end) => rows.truncate(end),
                None => rows = wrap(variant.pitch, cols, ui.theme.text).into_iter().map(HelpRow::Text).collect(),
            }
        }
        let wanted = rows.len() as u16 + 2;
        let height = if area.height >= wanted + TROPHY_ROWS { wanted } else { area.height };
        let [pane, rest] = Layout::vertical([Length(height), Fill(1)]).areas(area);
        let inside = ui.pane(pane, "How to play").inner(PADDING);
        draw_help_rows(ui, inside, art(self.session.setup()), &rows);
        if is_cut {
            ui.caption(pane, &format!("{} help", ui.keys.label(Action::Help)), ui.theme.muted);
        }
        rest
    }
}
