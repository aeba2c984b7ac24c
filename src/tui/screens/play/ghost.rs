//! The other side of a race on the game screen.

use std::cmp::Ordering;
use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::coach::Coach;
use crate::engine::Setup;
use crate::games::{Move, Seat};
use crate::session::{Race, Session};
use crate::tui::board::Tempo;
use crate::tui::board_view::{BoardView, Showing};
use crate::tui::context::Context;
use crate::tui::games::art;
use crate::tui::task::Task;
use crate::tui::theme::Theme;
use crate::tui::ui::{Ui, split_top};

pub struct GhostView {
    view: BoardView,
    /// It plays the ghost in a race against the coach.
    racer: Arc<Coach>,
    thinking: Option<Task<Option<Move>>>,
}

pub fn lead_style(order: Ordering, theme: &Theme) -> Style {
    match order {
        Ordering::Greater => theme.good,
        Ordering::Equal => theme.text.bold(),
        Ordering::Less => theme.warning,
    }
}

/// Takes the top of `side`, and gives the rest.
pub fn draw_lead(ui: &mut Ui, side: Rect, race: &Race) -> Rect {
    let ((pane, rest), lead) = (split_top(side, 3), race.lead());
    let inside = ui.pane(pane, &format!("Racing {}", race.name().to_lowercase()));
    ui.centred(inside, &lead.words, lead_style(lead.order, ui.theme));
    ui.caption(pane, &format!("{}: {}", race.name().trim_start_matches("The "), race.ghost_in_words()), ui.theme.muted);
    rest
}

impl GhostView {
    pub fn new(setup: &Setup, context: &Context) -> Self {
        Self {
            view: BoardView::new(art(setup), Seat::First),
            racer: Arc::new(context.coach.colleague()),
            thinking: None,
        }
    }

    /// The ghost waits while the player's own move is being shown, so that the lead does not give that move away.
    pub fn tick(&mut self, session: &mut Session, is_unfolding: bool, context: &Context) {
        self.view.advance(context.now);
        let clock = session.clock(context.now);
        let Some((race, own)) = session.race_mut() else { return };
        if let Some(task) = &mut self.thinking {
            task.collect();
            if let Some(choice) = task.value.take() {
                race.add_coach_move(choice);
                self.thinking = None;
            }
        }
        if self.thinking.is_none()
            && let Some(position) = race.coach_to_move(own, clock)
        {
            let (position, racer) = (position.clone(), Arc::clone(&self.racer));
            self.thinking = Some(context.spawn(move |job| racer.own_move(&position, job)));
        }
        let shown = race.moves_shown();
        if is_unfolding && race.next_move_at().is_none() && own.round.steps().len() == shown + 1 {
            return;
        }
        if let Some((before, events)) = race.keep_up(own, clock) {
            self.view.animate(before, events, Tempo::from(context.settings().speed), context.now);
        } else if race.moves_shown() != shown {
            self.view.clear();
        }
    }

    pub fn next_frame(&self, session: &Session, now: Instant) -> Option<Instant> {
        let next_move = session.race()?.next_move_at().filter(|_| session.is_clock_running());
        let due = next_move.map(|time| now + time.saturating_sub(session.clock(now)));
        self.view.next_frame(now).into_iter().chain(due).min()
    }

    pub fn draw(&mut self, ui: &mut Ui, area: Rect, race: &Race, showing: Showing, now: Instant) {
        if area.is_empty() {
            return;
        }
        let inside = ui.pane(area, race.name());
        ui.caption(area, &race.ghost_in_words(), ui.theme.muted);
        self.view.draw_board(ui, inside, &race.board(), showing, now);
        ui.shield(area);
    }
}
