//! A move on its board: marked while at rest, and played out on request.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use crate::coach::Variation;
use crate::engine::{Events, Points, Rules};
use crate::games::{GameState, Seat};
use crate::tui::board::{Art, Tempo};
use crate::tui::board_view::{BoardView, Showing};
use crate::tui::context::Context;
use crate::tui::ui::Ui;

/// How long the first position and the last are left in view, and those between.
const LOOK: Duration = Duration::from_millis(1600);
const GLANCE: Duration = Duration::from_millis(600);

pub struct PlayOut {
    pub view: BoardView,
    pub start: GameState,
    side: Variation,
    state: GameState,
    made: usize,
    /// While it plays: when the next thing happens.
    due: Option<Instant>,
}

impl PlayOut {
    pub fn new(art: Art, start: GameState, side: Variation) -> Self {
        let mut play_out =
            Self { view: BoardView::new(art, Seat::First), state: start.clone(), start, side, made: 0, due: None };
        play_out.rewind();
        play_out
    }

    pub fn rewind(&mut self) {
        self.state = self.start.clone();
        self.made = 0;
        self.due = None;
        self.view.clear();
        self.view.show_hint(self.side.moves[0], &self.side.cells);
    }

    pub fn play_now(&mut self, now: Instant) {
        self.rewind();
        self.due = Some(now);
    }

    pub fn play_after_a_look(&mut self, now: Instant) {
        self.play_now(now + LOOK);
    }

    pub fn is_playing(&self) -> bool {
        self.due.is_some()
    }

    fn pause(&self) -> Duration {
        if self.made == self.side.moves.len() { LOOK } else { GLANCE }
    }

    pub fn tick(&mut self, context: &Context) {
        self.view.advance(context.now);
        if self.view.is_behind() {
            self.due = Some(context.now + self.pause());
        }
        if self.due.is_none_or(|due| context.now < due) {
            return;
        }
        let (before, mut events) = (self.state.board().clone(), Events::kept());
        if self.side.moves.get(self.made).is_none_or(|&choice| self.state.play(choice, &mut events).is_err()) {
            return self.rewind();
        }
        self.made += 1;
        self.view.clear();
        self.view.hint = self.side.moves.get(self.made).copied();
        self.view.animate(before, events.into_vec(), Tempo::from(context.settings().speed), context.now);
        self.due = Some(context.now + self.pause());
    }

    pub fn next_frame(&self, now: Instant) -> Option<Instant> {
        self.view.next_frame(now).into_iter().chain(self.due).min()
    }

    /// The moves that have been shown, of how many, and what they have earned.
    pub fn standing(&self, now: Instant) -> (usize, usize, Points) {
        (self.made, self.side.moves.len(), self.view.shown_score(&self.state, now).saturating_sub(self.start.score()))
    }

    pub fn draw(&mut self, ui: &mut Ui, area: Rect, showing: Showing, now: Instant) {
        self.view.draw(ui, area, &self.state, showing, now);
    }
}
