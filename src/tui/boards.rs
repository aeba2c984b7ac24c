//! The boards of a game on the screen: the player's, and in a match the other side's.

use std::time::{Duration, Instant};

use ratatui::layout::{Margin, Rect};

use super::board::Tempo;
use super::board_view::{BoardView, Showing};
use super::context::FRAME;
use super::games::Playable;
use super::panes::{Areas, draw_call_out};
use super::ui::{PADDING, Ui};
use crate::engine::text::counted;
use crate::engine::{Event, Mover, Setup, Status};

const FLIGHT_TIME: Duration = Duration::from_millis(380);
const MOST_IN_FLIGHT: u32 = 8;

/// Stones on their way from one board to the other.
struct StonesInFlight {
    from: usize,
    stones: u32,
    /// They leave when the cascade that sends them is over.
    since: Option<Instant>,
}

pub struct Boards<G: Playable> {
    views: [BoardView<G>; 2],
    is_between_friends: bool,
    /// The board that the keys act on, and the one of the last move.
    active: usize,
    last_mover: usize,
    /// In a match: the position before the last move. Its stones stay on show until the picture has caught up.
    before: Option<G>,
    stones_in_flight: Option<StonesInFlight>,
}

fn seat_of(mover: Mover) -> usize {
    usize::from(mover != Mover::Player)
}

impl<G: Playable> Boards<G> {
    pub fn new(setup: &Setup, state: &G) -> Self {
        let (views, is_between_friends) = ([BoardView::new(), BoardView::new()], setup.has_two_players());
        let mut boards =
            Self { views, is_between_friends, active: 0, last_mover: 0, before: None, stones_in_flight: None };
        boards.start_over(state);
        boards
    }

    pub fn view(&self) -> &BoardView<G> {
        &self.views[self.active]
    }

    pub fn view_mut(&mut self) -> &mut BoardView<G> {
        &mut self.views[self.active]
    }

    /// The first player's.
    pub fn first(&self) -> &BoardView<G> {
        &self.views[0]
    }

    /// `state` as it is seen from the board that the keys act on.
    pub fn active(&self, state: &G) -> G {
        if self.active == 0 { state.clone() } else { state.for_mover() }
    }

    /// `state` as far as the picture has come: stones are on show until the cascade that cancels them is over.
    fn shown<'a>(&'a self, state: &'a G) -> &'a G {
        self.before.as_ref().filter(|_| self.views[self.last_mover].is_mid_cascade()).unwrap_or(state)
    }

    /// The same from the chair of whoever is at the keys.
    pub fn shown_active(&self, state: &G) -> G {
        let shown = self.shown(state);
        if shown.mover() == Mover::Friend { shown.for_mover() } else { shown.clone() }
    }

    pub fn start_over(&mut self, state: &G) {
        self.jump_to(state);
        for view in &mut self.views {
            view.cursor = state.first_cursor();
        }
    }

    /// Shows a position that did not come about by one move.
    pub fn jump_to(&mut self, state: &G) {
        for view in &mut self.views {
            view.clear();
        }
        self.active = usize::from(state.mover() == Mover::Friend);
        self.before = None;
        self.stones_in_flight = None;
    }

    /// Starts to show the move from `before` to `after`. The other board plays on undisturbed.
    pub fn animate(&mut self, before: G, after: &G, events: Vec<Event>, tempo: Tempo, now: Instant) {
        self.last_mover = seat_of(before.mover());
        self.active = usize::from(after.mover() == Mover::Friend);
        let mover = before.for_mover();
        self.views[self.last_mover].animate(mover.board().clone(), events, tempo, now);
        let Some(target) = mover.opposite() else { return };
        let stones = after.for_mover().incoming().saturating_sub(target.incoming());
        if stones > 0 && tempo.stretch > 0.0 && after.mover() != before.mover() {
            self.stones_in_flight = Some(StonesInFlight { from: self.last_mover, stones, since: None });
        }
        self.before = Some(before);
    }

    pub fn advance(&mut self, now: Instant) {
        for view in &mut self.views {
            view.advance(now);
        }
        if let Some(stones_in_flight) = &mut self.stones_in_flight
            && !self.views[stones_in_flight.from].is_mid_cascade()
        {
            stones_in_flight.since.get_or_insert(now);
        }
        self.stones_in_flight
            .take_if(|stones_in_flight| stones_in_flight.since.is_some_and(|since| now >= since + FLIGHT_TIME));
    }

    pub fn is_behind(&self) -> bool {
        self.views.iter().any(BoardView::is_behind)
    }

    /// Whether the last move is still being shown.
    pub fn is_unfolding(&self) -> bool {
        self.views[self.last_mover].is_behind()
    }

    /// Whether the next move would come too soon to be told from the last.
    pub fn is_busy(&self) -> bool {
        self.is_unfolding() || self.stones_in_flight.is_some()
    }

    pub fn is_waiting_at_set(&self) -> bool {
        self.views.iter().any(BoardView::is_waiting_at_set)
    }

    pub fn pass_set(&mut self, now: Instant) -> bool {
        self.views.iter_mut().any(|view| view.pass_set(now))
    }

    /// Lets the board at hand catch up at once. The other goes on, unless it would wait for a key.
    pub fn skip(&mut self) {
        for (seat, view) in self.views.iter_mut().enumerate() {
            if seat == self.active || view.is_waiting_at_set() {
                view.skip();
            }
        }
    }

    pub fn next_frame(&self, now: Instant) -> Option<Instant> {
        let flying = self
            .stones_in_flight
            .as_ref()
            .filter(|stones_in_flight| stones_in_flight.since.is_some())
            .map(|_| now + FRAME);
        self.views.iter().filter_map(|view| view.next_frame(now)).chain(flying).min()
    }

    /// Draws the first board into its frame, which is there already, and any other board with its own.
    pub fn draw(&mut self, ui: &mut Ui, areas: &Areas, state: &G, showing: Showing, now: Instant) {
        let inside = |area: Rect| area.inner(Margin::new(1, 1));
        let first = &self.shown(state).clone();
        let Some(second) = first.opposite() else {
            return self.views[0].draw(ui, inside(areas.board), state, showing, now);
        };
        ui.pane(areas.other, &second.name());
        if self.views[1].call_out().is_none() {
            ui.caption(areas.other, &counted(second.score(), "point"), ui.theme.muted);
        }
        for (seat, (side, area)) in [(first, areas.board), (&second, areas.other)].into_iter().enumerate() {
            let is_active = seat == self.active;
            if self.is_between_friends && is_active && state.status() == Status::Playing {
                ui.light_up(area, &format!("▼ {} ▼", side.name().to_uppercase()));
            } else if self.is_between_friends {
                ui.fill(Rect { height: 1, ..area }.inner(PADDING), '─', ui.theme.border);
                ui.text(area.inner(PADDING), &format!(" {} ", side.name()), ui.theme.muted);
            }
            let showing = if is_active || showing == Showing::Backs { showing } else { Showing::Tiles };
            self.views[seat].draw(ui, inside(area), side, showing, now);
            if !is_active {
                ui.shield(area);
            }
        }
    }

    /// What lies over the frames and the panes.
    pub fn draw_effects(&self, ui: &mut Ui, areas: &Areas, log: Rect, now: Instant) {
        for (seat, (area, log)) in [(areas.board, log), (areas.other, Rect::ZERO)].into_iter().enumerate() {
            if let Some(call_out) = self.views[seat].call_out() {
                // The top of a frame says whose turn it is.
                let edge = if areas.other.is_empty() { area } else { area.rows().next_back().unwrap_or_default() };
                draw_call_out(ui, call_out, edge, log);
            }
        }
        let Some(StonesInFlight { from, stones, since: Some(since) }) = self.stones_in_flight else { return };
        let middles = [areas.board, areas.other].map(|area| f32::from(area.x + area.width / 2));
        let progress = now.saturating_duration_since(since).div_duration_f32(FLIGHT_TIME);
        for nth in 0..stones.min(MOST_IN_FLIGHT) {
            let part = (1.4 * progress - 0.05 * nth as f32).clamp(0.0, 1.0);
            let x = middles[from] + (middles[1 - from] - middles[from]) * part;
            let place = Rect::new(x as u16 - 1, areas.board.y + 1 - nth as u16 % 2, 3, 1);
            ui.text(place, " ● ", ui.theme.alert);
        }
    }
}
