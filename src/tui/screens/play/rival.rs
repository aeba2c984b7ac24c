//! The other side on the game screen: its thinking, and in a race its board and who is ahead.

use std::cmp::Ordering;
use std::time::Instant;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;

use crate::coach::{Coach, JobHandle};
use crate::engine::Setup;
use crate::games::{GameState, Move, Seat};
use crate::session::{Lead, MoveSource, Race, Session};
use crate::tui::board::Tempo;
use crate::tui::board_view::{BoardView, Showing};
use crate::tui::context::Context;
use crate::tui::context::Task;
use crate::tui::games::art;
use crate::tui::theme::Theme;
use crate::tui::ui::Ui;

pub struct RivalView {
    /// The rival's own board, in a race.
    view: BoardView,
    /// Plays for the rival, so that its plan in Slide is not the one of the hints.
    coach: Coach,
    /// The position that the rival is thinking about, and its answer.
    thinking: Option<(GameState, Task<Option<Move>>)>,
}

impl RivalView {
    pub fn new(setup: &Setup, context: &Context) -> Self {
        Self { view: BoardView::new(art(setup), Seat::First), coach: context.coach.colleague(), thinking: None }
    }

    /// Lets the rival think in the background about any move that is due, and returns its answer once that has come.
    pub fn poll(&mut self, session: &Session, context: &Context) -> Option<Option<Move>> {
        let Some((source, position)) = session.rival_to_move(context.now) else {
            self.thinking = None;
            return None;
        };
        self.thinking.take_if(|(about, _)| about != position);
        let (_, task) = self.thinking.get_or_insert_with(|| {
            let coach = self.coach.clone();
            let copy = position.clone();
            (position.clone(), context.spawn(move |job| source.choose(&copy, &coach, job)))
        });
        task.collect();
        task.value
    }

    /// Returns the rival's move at once, for a player who is ready for their next.
    pub fn answer_now(&mut self, session: &Session, context: &Context) -> Option<Move> {
        let (source, position) = session.rival_to_move(context.now)?;
        self.poll(session, context).unwrap_or_else(|| source.choose(position, &self.coach, &JobHandle::default()))
    }

    /// Plays a race on. The rival waits while the player's own move is being shown, so that the lead does not give
    /// that move's outcome away.
    pub fn tick_race(&mut self, session: &mut Session, is_own_move_unfolding: bool, context: &Context) {
        self.view.advance(context.now.instant);
        while session.race().is_some()
            && let Some(choice) = self.poll(session, context)
        {
            session.play_for_rival(choice, context.now);
        }
        let Some(race) = session.race() else { return };
        let shown = race.moves_shown();
        if is_own_move_unfolding && race.next_move_at().is_none() && session.round().steps().len() == shown + 1 {
            return;
        }
        if let Some((before, events)) = session.update_race(context.now) {
            self.view.animate(before, events, Tempo::from(context.settings().speed), context.now.instant);
        } else if session.race().is_some_and(|race| race.moves_shown() != shown) {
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
    let is_friend = matches!(race.source, MoveSource::Friend(_));
    let [pane, rest] = Layout::vertical([Length(3 + u16::from(is_friend)), Fill(1)]).areas(side);
    let inside = ui.pane(pane, &format!("Racing {}", race.source.name()));
    let (words, style) = styled_lead(race, ui.theme);
    ui.centred(inside, &words, style);
    match inside.rows().nth(1) {
        Some(row) => _ = ui.centred(row, &race.rival_in_words(), ui.theme.muted),
        None => ui.caption(pane, &format!("{}: {}", race.source.label(), race.rival_in_words()), ui.theme.muted),
    }
    rest
}
