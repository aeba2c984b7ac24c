//! The rival of a race on the game screen: their board, and who is ahead.

use std::cmp::Ordering;
use std::time::Instant;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;

use crate::engine::Setup;
use crate::games::Seat;
use crate::session::{Controller, Lead, Race, Session};
use crate::tui::board::Tempo;
use crate::tui::board_view::{BoardView, Showing};
use crate::tui::context::Context;
use crate::tui::games::art;
use crate::tui::theme::Theme;
use crate::tui::ui::Ui;

pub struct RivalView {
    view: BoardView,
}

impl RivalView {
    pub fn new(setup: &Setup) -> Self {
        Self { view: BoardView::new(art(setup), Seat::First) }
    }

    /// Plays a race on. The rival waits while the player's own move is being shown, so that the lead does not give
    /// that move's outcome away.
    pub fn tick(&mut self, controller: &mut Controller, is_own_move_unfolding: bool, context: &Context) {
        self.view.advance(context.now.instant);
        let session = controller.session();
        let Some(race) = session.race() else { return };
        let shown = race.moves_shown();
        if is_own_move_unfolding && race.next_move_at().is_none() && session.round().steps().len() == shown + 1 {
            return;
        }
        if let Some((before, events)) = controller.update_race(context.now) {
            self.view.animate(before, events, Tempo::from(context.settings().speed), context.now.instant);
        } else if controller.session().race().is_some_and(|race| race.moves_shown() != shown) {
            self.view.clear();
        }
    }

    pub fn next_frame(&self, session: &Session, now: Instant) -> Option<Instant> {
        let next_move = session.race()?.next_move_at().filter(|_| session.is_clock_running());
        let due = next_move.map(|time| now + time.saturating_sub(session.clock(now)));
        self.view.next_frame(now).into_iter().chain(due).min()
    }

    pub fn draw_race(&mut self, ui: &mut Ui, area: Rect, race: &Race, showing: Showing, now: Instant) {
        if area.is_empty() {
            return;
        }
        let inside = ui.pane(area, &race.title());
        self.view.draw_board(ui, inside, &race.board(), showing, now);
        ui.shield(area);
    }
}

/// Who is ahead, with an arrow, and the style for that.
pub fn styled_lead(race: &Race, theme: &Theme) -> (String, Style) {
    let Lead { order, words } = race.lead();
    let arrow = match order {
        Ordering::Greater => "▲ ",
        Ordering::Equal => "",
        Ordering::Less => "▼ ",
    };
    (format!("{arrow}{words}"), theme.of_lead(order))
}

/// Draws who is ahead at the top of `side`, and returns the rest.
pub fn draw_lead(ui: &mut Ui, side: Rect, race: &Race) -> Rect {
    let is_friend = race.racer.friend().is_some();
    let [pane, rest] = Layout::vertical([Length(3 + u16::from(is_friend)), Fill(1)]).areas(side);
    let inside = ui.pane(pane, &format!("Racing {}", race.racer.name()));
    let (words, style) = styled_lead(race, ui.theme);
    ui.centred(inside, &words, style);
    match inside.rows().nth(1) {
        Some(row) => _ = ui.centred(row, &race.rival_in_words(), ui.theme.muted),
        None => ui.caption(pane, &format!("{}: {}", race.racer.label(), race.rival_in_words()), ui.theme.muted),
    }
    rest
}
