//! The boards of a game on the screen: the player's, and in a match the other side's.

use std::time::{Duration, Instant};

use ratatui::layout::{Margin, Rect};

use super::board::Tempo;
use super::board_view::{BoardView, Showing};
use super::context::FRAME;
use super::games::{Cursor, art, meter};
use super::panes::{Areas, draw_call_out};
use super::ui::{PADDING, Ui};
use super::widgets::Meter;
use crate::engine::text::counted;
use crate::engine::{Event, Opponent, Points, Rules, Setup, Status};
use crate::games::{GameState, Seat};

const FLIGHT_TIME: Duration = Duration::from_millis(380);
const MOST_IN_FLIGHT: u32 = 8;

/// Stones on their way from one board to the other.
struct StonesInFlight {
    from: Seat,
    stones: u32,
    /// When the stones left, which they do once the cascade that sends them is over.
    since: Option<Instant>,
}

pub struct Boards {
    views: [BoardView; 2],
    /// The board that the keys act on.
    active: Seat,
    last_mover: Seat,
    /// In a match: the position before the last move. Its stones stay on show until the picture has caught up.
    before: Option<GameState>,
    flight: Option<StonesInFlight>,
}

/// The seat that the keys act on: the second only when it is a second person's turn.
fn active_seat(state: &GameState) -> Seat {
    match state.as_match() {
        Some(game) if game.opponent() == Opponent::Human => game.seat_to_move(),
        _ => Seat::First,
    }
}

impl Boards {
    pub fn new(setup: &Setup, state: &GameState) -> Self {
        let views = Seat::BOTH.map(|seat| BoardView::new(art(setup), seat));
        let mut boards = Self { views, active: Seat::First, last_mover: Seat::First, before: None, flight: None };
        boards.start_over(state);
        boards
    }

    /// The view that the keys act on.
    pub fn view(&self) -> &BoardView {
        &self.views[self.active.index()]
    }

    pub fn view_mut(&mut self) -> &mut BoardView {
        &mut self.views[self.active.index()]
    }

    /// The first player's view.
    pub fn first(&self) -> &BoardView {
        &self.views[0]
    }

    /// `state` as far as the picture has come: stones are on show until the cascade that cancels them is over.
    fn shown<'a>(&'a self, state: &'a GameState) -> &'a GameState {
        match &self.before {
            Some(before) if self.views[self.last_mover.index()].is_mid_cascade() => before,
            _ => state,
        }
    }

    /// The meter of the active seat, as far as the picture has come.
    pub fn meter(&self, state: &GameState, score: Points) -> Option<Meter> {
        let shown = self.shown(state);
        meter(shown, active_seat(shown), score)
    }

    pub fn start_over(&mut self, state: &GameState) {
        self.jump_to(state);
        for view in &mut self.views {
            view.cursor = Cursor::first(state.board());
        }
    }

    /// Shows a position that did not come about by one move.
    pub fn jump_to(&mut self, state: &GameState) {
        for view in &mut self.views {
            view.clear();
        }
        self.active = active_seat(state);
        self.before = None;
        self.flight = None;
    }

    /// Starts to show the move from `before` to `after`. The other board plays on undisturbed.
    pub fn animate(&mut self, before: GameState, after: &GameState, events: Vec<Event>, tempo: Tempo, now: Instant) {
        let mover = before.seat_to_move();
        self.last_mover = mover;
        self.active = active_seat(after);
        self.views[mover.index()].animate(before.board_of(mover).clone(), events, tempo, now);
        let Some(old) = before.as_match() else { return };
        let Some(new) = after.as_match() else { return };
        let stones = new.mover().well.stones_waiting().saturating_sub(old.waiter().well.stones_waiting());
        if stones > 0 && tempo.stretch > 0.0 && new.seat_to_move() != mover {
            self.flight = Some(StonesInFlight { from: mover, stones, since: None });
        }
        self.before = Some(before);
    }

    pub fn advance(&mut self, now: Instant) {
        for view in &mut self.views {
            view.advance(now);
        }
        if let Some(flight) = &mut self.flight
            && !self.views[flight.from.index()].is_mid_cascade()
        {
            flight.since.get_or_insert(now);
        }
        self.flight.take_if(|flight| flight.since.is_some_and(|since| now >= since + FLIGHT_TIME));
    }

    pub fn is_behind(&self) -> bool {
        self.views.iter().any(BoardView::is_behind)
    }

    /// Whether the last move is still being shown.
    pub fn is_unfolding(&self) -> bool {
        self.views[self.last_mover.index()].is_behind()
    }

    /// Whether the next move would come too soon to be told from the last.
    pub fn is_busy(&self) -> bool {
        self.is_unfolding() || self.flight.is_some()
    }

    pub fn is_waiting_at_set(&self) -> bool {
        self.views.iter().any(BoardView::is_waiting_at_set)
    }

    pub fn pass_set(&mut self, now: Instant) -> bool {
        self.views.iter_mut().any(|view| view.pass_set(now))
    }

    /// Lets the active board catch up at once. The other goes on, unless it would wait for a key.
    pub fn skip(&mut self) {
        for (seat, view) in self.views.iter_mut().enumerate() {
            if seat == self.active.index() || view.is_waiting_at_set() {
                view.skip();
            }
        }
    }

    pub fn next_frame(&self, now: Instant) -> Option<Instant> {
        let is_flying = self.flight.as_ref().is_some_and(|flight| flight.since.is_some());
        self.views.iter().filter_map(|view| view.next_frame(now)).chain(is_flying.then(|| now + FRAME)).min()
    }

    /// Draws the first board into its frame, which is there already, and any second board with a frame of its own.
    pub fn draw(&mut self, ui: &mut Ui, areas: &Areas, state: &GameState, showing: Showing, now: Instant) {
        let inside = |area: Rect| area.inner(Margin::new(1, 1));
        let shown = self.shown(state).clone();
        let Some(game) = shown.as_match() else {
            return self.views[0].draw(ui, inside(areas.board), state, showing, now);
        };
        ui.pane(areas.other, &game.name(Seat::Second));
        if self.views[1].call_out().is_none() {
            ui.caption(areas.other, &counted(game.side(Seat::Second).score, "point"), ui.theme.muted);
        }
        let is_between_friends = game.opponent() == Opponent::Human;
        for (seat, area) in [(Seat::First, areas.board), (Seat::Second, areas.other)] {
            let is_active = seat == self.active;
            if is_between_friends && is_active && state.status() == Status::Playing {
                ui.light_up(area, &format!("▼ {} ▼", game.name(seat).to_uppercase()));
            } else if is_between_friends {
                ui.fill(Rect { height: 1, ..area }.inner(PADDING), '─', ui.theme.border);
                ui.text(area.inner(PADDING), &format!(" {} ", game.name(seat)), ui.theme.muted);
            }
            let showing = if is_active || showing == Showing::Backs { showing } else { Showing::Tiles };
            self.views[seat.index()].draw(ui, inside(area), &shown, showing, now);
            if !is_active {
                ui.shield(area);
            }
        }
    }

    /// Draws what lies over the frames and the panes: call-outs and stones in flight.
    pub fn draw_effects(&self, ui: &mut Ui, areas: &Areas, log: Rect, now: Instant) {
        for (seat, (area, log)) in [(areas.board, log), (areas.other, Rect::ZERO)].into_iter().enumerate() {
            if let Some(call_out) = self.views[seat].call_out() {
                let under_board = Rect { y: areas.status.y, ..area };
                let edge =
                    if self.before.is_none() { under_board } else { area.rows().next_back().unwrap_or_default() };
                draw_call_out(ui, call_out, edge, log);
            }
        }
        let Some(StonesInFlight { from, stones, since: Some(since) }) = self.flight else { return };
        let middles = [areas.board, areas.other].map(|area| f32::from(area.x + area.width / 2));
        let progress = now.saturating_duration_since(since).div_duration_f32(FLIGHT_TIME);
        for nth in 0..stones.min(MOST_IN_FLIGHT) {
            let part = (1.4 * progress - 0.05 * nth as f32).clamp(0.0, 1.0);
            let x = middles[from.index()] + (middles[from.other().index()] - middles[from.index()]) * part;
            let place = Rect::new(x as u16 - 1, areas.board.y + 1 - nth as u16 % 2, 3, 1);
            ui.text(place, " ● ", ui.theme.alert);
        }
    }
}
