//! What the game screen looks like.

use super::state::{Coaching, Phase, Play, Tone};
use crate::engine::Status;
use crate::settings::Action;
use crate::tui::board::Look;
use crate::tui::board_view::Showing;
use crate::tui::context::Context;
use crate::tui::games::Playable;
use crate::tui::panes::{Areas, FigureSize, Panes, draw_call_out, draw_status};
use crate::tui::ui::Ui;
use crate::tui::widgets::{Button, Footer, Tip, draw_tips};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;

const BUTTONS: [Button; 5] = [
    Button::new("Undo", Action::Undo),
    Button::new("Hint", Action::Hint),
    Button::new("Reset", Action::Reset),
    Button::new("Pause", Action::Pause),
    Button::new("Menu", Action::Back),
];
pub(super) const SHARED_TIPS: [Tip; 9] = [
    Tip::new(&[Action::Help], "help"),
    Tip::new(&[Action::Undo], "undo"),
    Tip::new(&[Action::Redo], "redo"),
    Tip::new(&[Action::Hint], "hint"),
    Tip::new(&[Action::Reset], "reset"),
    Tip::new(&[Action::Retry], "retry"),
    Tip::new(&[Action::Pause], "pause"),
    Tip::new(&[Action::Watch], "coach"),
    Tip::new(&[Action::Quit], "quit"),
];
const SET_MESSAGE: &str = "You made a line! Press any key to continue.";

impl<G: Playable> Play<G> {
    fn showing(&self) -> Showing {
        match self.phase {
            Phase::Paused => Showing::Backs,
            _ if self.session.is_over() => Showing::Tiles,
            Phase::Watching { .. } => Showing::Hint,
            _ => Showing::CursorAndHint,
        }
    }

    fn remark(&self) -> &'static str {
        let played = self.session.played();
        if played.header.daily.is_some() && played.header.retry {
            "practice"
        } else if played.is_assisted() {
            "assisted"
        } else {
            ""
        }
    }

    pub(super) fn draw_all(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        let (state, showing) = (self.session.state(), self.showing());
        let areas = Areas::new(area, G::ART, state.board().size(), ui.theme.ascii);
        // The end card speaks of the best by itself.
        let bests = self.past.value.as_ref().filter(|_| !self.has_ended()).map(|past| &past.bests);
        let panes = Panes {
            bests,
            ..Panes::new(self.session.played(), &self.view, self.session.clock(context.now), context.now)
        };
        let inside = panes.draw_frame(ui, areas.board, self.remark());
        self.view.draw(ui, inside, state, showing, context.now);
        panes.draw_strip(ui, areas.strip);
        if let Phase::Ended { confetti: Some(confetti) } = &self.phase {
            confetti.draw(ui, inside, context.now);
        }

        let (mut end_panel, mut log) = (None, Rect::ZERO);
        if !areas.side.is_empty() {
            log = if self.has_ended() {
                // The figures and a line of the log stay in sight.
                let room = Rect { height: areas.side.height.saturating_sub(6).max(12), ..areas.side };
                let [card, rest] =
                    Layout::vertical([Length(self.end_card_height(room, ui.theme)), Fill(1)]).areas(areas.side);
                end_panel = Some(card);
                if rest.height < 3 { Rect::ZERO } else { panes.draw_figures(ui, rest, FigureSize::Small) }
            } else {
                let rest =
                    panes.draw_next(ui, areas.side, if showing == Showing::Backs { Look::Hidden } else { Look::Plain });
                let rest = panes.draw_goals(ui, rest);
                let rest = panes.draw_figures(ui, rest, FigureSize::AsRoomAllows);
                let rest = panes.draw_meter(ui, rest, panes.meter());
                panes.draw_next_medal(ui, rest)
            };
            self.log_scrolled = panes.draw_log(ui, log, self.log_scrolled);
        }
        if let Some(call_out) = self.view.call_out() {
            draw_call_out(ui, call_out, areas.board, log);
        }
        self.draw_guide(ui, areas.left, context);
        match self.phase {
            Phase::Ended { .. } => {
                let room = areas.board.centered_horizontally(Length(42));
                let over_board = || room.centered_vertically(Length(self.end_card_height(room, ui.theme)));
                let place = end_panel.unwrap_or_else(over_board);
                self.draw_end_card(ui, place);
            }
            Phase::Asking(_) => self.draw_question(ui, areas.board.centered(Length(38), Length(7))),
            Phase::Paused => self.draw_pause(ui, areas.board.centered(Length(28), Length(8))),
            _ => {}
        }
        match self.status(context) {
            Some((text, style)) => draw_status(ui, areas.status, &text, style),
            None => draw_tips(ui, areas.status, &SHARED_TIPS),
        }
        self.draw_footer(ui, areas.footer, context);
    }

    fn draw_footer(&self, ui: &mut Ui, row: Rect, context: &Context) {
        let tips = match self.phase {
            Phase::Paused | Phase::Asking(_) | Phase::Ended { .. } => vec![Tip::new(&[Action::Select], "choose")],
            _ => G::key_tips(&self.view.cursor, context.settings()),
        };
        let mut buttons = BUTTONS.to_vec();
        if self.has_ended() {
            buttons.retain(|button| !matches!(button.action, Action::Hint | Action::Pause));
        }
        Footer { tips: &tips, buttons: &buttons }.draw(ui, row);
    }

    fn advice(&self) -> Option<String> {
        match (&self.phase, &self.coaching) {
            (Phase::Watching { .. }, Coaching::Shown { text, .. }) | (Phase::Watching { last_advice: text }, _) => {
                Some(format!("Coach (any key stops): {text}"))
            }
            (_, Coaching::Shown { text, .. }) => Some(format!("Hint: {text}")),
            _ => None,
        }
    }

    fn status(&self, context: &Context) -> Option<(String, Style)> {
        let (theme, state) = (&context.theme, self.session.state());
        let (advice, building) = (self.advice(), context.coach.tables.percent_built());
        Some(match (&self.message, self.view.marks(state, self.showing()).warning) {
            _ if self.view.is_waiting_at_set() => (SET_MESSAGE.into(), theme.accent),
            (Some((text, Tone::Remark)), _) => (text.clone(), theme.text),
            (Some((text, Tone::Warning)), _) => (text.clone(), theme.warning),
            _ if self.has_ended() => {
                (state.verdict(), if state.status() == Status::Won { theme.good } else { theme.text.bold() })
            }
            (Some((text, Tone::Advice)), _) => (text.clone(), theme.accent),
            _ if matches!(self.phase, Phase::Paused) => return None,
            (None, Some(warning)) => {
                (advice.map_or(warning.clone(), |advice| format!("{warning} {advice}")), theme.warning)
            }
            (None, None) => match (advice, building) {
                (Some(advice), Some(percent)) => (format!("{advice} (building tables: {percent}%)"), theme.good),
                (Some(advice), None) => (advice, theme.good),
                (None, percent) => (format!("Building the tables for exact hints: {}%", percent?), theme.muted),
            },
        })
    }
}
