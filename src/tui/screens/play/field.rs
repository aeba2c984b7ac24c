//! The pane that shows, during a daily, where the player stands against each friend.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::{Play, Tone};
use crate::session::Standings;
use crate::tui::context::Context;
use crate::tui::panes::LOWEST_LOG;
use crate::tui::ui::{PADDING, Ui, width};

const MOST_ROWS: u16 = 6;
const PLACE_WIDTH: u16 = 3;
const WIDEST_NAME: u16 = 12;

impl Play {
    /// The standings wait while a move is being shown, so that they do not give its outcome away.
    pub(super) fn tick_field(&mut self, context: &Context) {
        let session = self.controller.session();
        let Some(past) = self.past.value.as_mut().filter(|_| !self.boards.is_behind()) else { return };
        self.standings = past.field.standings(session.played(), session.clock(context.now.instant));
        if let Some(words) = self.standings.as_mut().and_then(|standings| standings.overtaking.take()) {
            self.say(words, Tone::Advice);
        }
    }
}

/// Draws the standings at the top of `side`, and returns the rest.
pub fn draw_standings(ui: &mut Ui, side: Rect, standings: &Standings) -> Rect {
    let theme = ui.theme;
    let room = side.height.saturating_sub(LOWEST_LOG + 2).clamp(2, MOST_ROWS);
    let count = room.min(standings.rows.len() as u16);
    let [pane, rest] = Layout::vertical([Length(count + 2), Fill(1)]).areas(side);
    let inside = ui.pane(pane, &standings.title).inner(PADDING);
    ui.caption(pane, &format!("{}, in {}s", standings.own_place(), standings.unit), theme.muted);

    let most = standings.rows[0].1.max(1);
    let name_width =
        standings.rows.iter().map(|(name, _)| width(name)).max().unwrap_or(0).min(WIDEST_NAME) + PLACE_WIDTH;
    let widths = [Length(name_width), Fill(1), Length(width(&most.to_string()))];
    let [names, bars, figures] = Layout::horizontal(widths).spacing(1).areas(inside);
    for (line, (index, (name, figure))) in inside.rows().zip(standings.around_player(count.into())) {
        let style = if index == standings.own_row { theme.accent } else { theme.muted };
        ui.text(names.intersection(line), &format!("{:<2} {name}", standings.place_of(*figure)), style);
        let length = (figure * u64::from(bars.width)).div_ceil(most) as usize;
        ui.text(bars.intersection(line), &"■".repeat(length), style);
        ui.right(figures.intersection(line), &figure.to_string(), style);
    }
    rest
}
