//! The boards of a game on the screen: the player's, and in a match the other side's.

use std::time::Instant;

use ratatui::layout::{Margin, Rect};

use super::board::Tempo;
use super::board_view::{BoardView, Showing};
use super::context::FRAME;
use super::duel::Duel;
use super::games::{Cursor, art};
use super::panes::{Areas, draw_call_out};
use super::ui::Ui;
use crate::engine::{Event, Opponent, Rules, Setup};
use crate::games::{GameState, Seat};

pub struct Boards {
    views: [BoardView; 2],
    /// The board that the keys act on.
    active: Seat,
    last_mover: Seat,
    /// A position from a match can also be practised alone.
    is_match: bool,
    duel: Option<Duel>,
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
        let mut boards =
            Self { views, active: Seat::First, last_mover: Seat::First, is_match: setup.is_match(), duel: None };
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

    pub fn view_of(&mut self, seat: Seat) -> &mut BoardView {
        &mut self.views[seat.index()]
    }

    /// The first player's view.
    pub fn first(&self) -> &BoardView {
        &self.views[0]
    }

    /// What a match adds to the screen.
    pub fn duel(&self) -> Option<&Duel> {
        self.duel.as_ref()
    }

    pub fn start_over(&mut self, state: &GameState) {
        self.jump_to(state);
        self.duel = state.as_match().filter(|_| self.is_match).map(Duel::new);
        for view in &mut self.views {
            view.cursor = Cursor::first(state.board());
        }
    }

    /// Shows a position that did not come about by one move.
    pub fn jump_to(&mut self, state: &GameState) {
        for view in &mut self.views {
            view.clear();
        }
        self.active = if self.is_match { active_seat(state) } else { Seat::First };
        if let (Some(duel), Some(game)) = (&mut self.duel, state.as_match()) {
            duel.jump_to(game);
        }
    }

    /// Starts to show the move from `before` to `after`. The other board plays on undisturbed.
    pub fn animate(&mut self, before: GameState, after: &GameState, events: Vec<Event>, tempo: Tempo, now: Instant) {
        let mover = before.seat_to_move();
        self.last_mover = mover;
        self.active = if self.is_match { active_seat(after) } else { Seat::First };
        self.views[mover.index()].animate(before.board_of(mover).clone(), events, tempo, now);
        if let (Some(duel), Some(game)) = (&mut self.duel, after.as_match()) {
            duel.expect(game, tempo, now);
            duel.advance(self.views[mover.index()].is_mid_cascade(), now);
        }
    }

    pub fn advance(&mut self, now: Instant) {
        for view in &mut self.views {
            view.advance(now);
        }
        if let Some(duel) = &mut self.duel {
            duel.advance(self.views[self.last_mover.index()].is_mid_cascade(), now);
        }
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
        self.is_unfolding() || self.duel.as_ref().is_some_and(Duel::is_moving)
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
        let is_flying = self.duel.as_ref().is_some_and(Duel::is_moving);
        self.views.iter().filter_map(|view| view.next_frame(now)).chain(is_flying.then(|| now + FRAME)).min()
    }

    /// Draws the one board into its frame, which is there already, or both boards of a match with their frames.
    pub fn draw(&mut self, ui: &mut Ui, areas: &Areas, state: &GameState, showing: Showing, now: Instant) {
        let Some(duel) = &self.duel else {
            return self.views[0].draw(ui, areas.board.inner(Margin::new(1, 1)), state, showing, now);
        };
        let shown = GameState::Versus(Box::new(duel.shown().clone()));
        for (seat, area) in [(Seat::First, areas.board), (Seat::Second, areas.other)] {
            let is_active = seat == self.active;
            let view = &mut self.views[seat.index()];
            // A screen too small for the panes needs every cell for the tiles.
            let inside =
                if areas.side.is_empty() { area } else { duel.draw_frame(ui, area, seat, view.call_out(), now) };
            let showing = if is_active || showing == Showing::Backs { showing } else { Showing::Tiles };
            view.draw(ui, inside, &shown, showing, now);
            if !is_active {
                ui.shield(area);
            }
        }
    }

    /// Draws what lies over the frames and the panes: a call-out, or the blows of a match.
    pub fn draw_effects(&self, ui: &mut Ui, areas: &Areas, log: Rect, now: Instant) {
        if let Some(duel) = &self.duel {
            duel.draw_volley(ui, [areas.board, areas.other], log, now);
        } else if let Some(call_out) = self.views[0].call_out() {
            draw_call_out(ui, call_out, Rect { y: areas.status.y, ..areas.board }, log);
        }
    }
}
