//! What the game screen looks like.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;

use super::rival::{draw_lead, lead_style, styled_lead};
use super::state::{Coaching, Phase, Play, Tone};
use crate::engine::{Rules, Status};
use crate::games::{split_times, variant_of};
use crate::settings::Action;
use crate::tui::board::Look;
use crate::tui::board_view::Showing;
use crate::tui::context::Context;
use crate::tui::games::{art, key_tips, mode_button};
use crate::tui::panes::{Areas, FigureSize, Panes, draw_status};
use crate::tui::ui::Ui;
use crate::tui::widgets::{Button, Footer, Tip, draw_tips};

const SHARED_TIPS: [Tip; 9] = [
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

impl Play {
    pub(super) fn shared_tips(&self) -> Vec<Tip> {
        let is_on_offer = |tip: &Tip| {
            variant_of(self.session.setup()).has_hints() || !matches!(tip.action(), Some(Action::Hint | Action::Watch))
        };
        SHARED_TIPS.into_iter().filter(is_on_offer).collect()
    }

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
        let race = self.session.race();
        let arrange = match race {
            Some(_) => Areas::for_race,
            None if state.as_match().is_some() => Areas::for_match,
            None => Areas::new,
        };
        let areas = arrange(area, art(self.session.setup()), self.session.setup().size, ui.theme.ascii);
        // The end card speaks of the best by itself.
        let bests = self.past.value.as_ref().filter(|_| !self.has_ended()).map(|past| &past.bests);
        let panes = Panes {
            bests,
            ..Panes::new(self.session.played(), &self.boards, self.session.clock(context.now), context.now)
        };
        panes.draw_frame(ui, areas.board, self.remark());
        self.boards.draw(ui, &areas, state, showing, context.now);
        if let Some(race) = race {
            self.rival.draw_race(ui, areas.other, race, showing, context.now);
        }
        panes.draw_strip(ui, areas.strip);
        if let Phase::Ended { confetti: Some(confetti) } = &self.phase {
            let winner =
                if state.as_match().is_some() && state.status() != Status::Won { areas.other } else { areas.board };
            confetti.draw(ui, winner.inner(Margin::new(1, 1)), context.now);
        }

        let best_splits = self.past.value.as_ref().map_or(&[][..], |past| &past.best_splits);
        let (mut end_panel, mut log) = (None, Rect::ZERO);
        if !areas.side.is_empty() {
            log = if self.has_ended() {
                // The figures and a line of the log stay in sight.
                let room = Rect { height: areas.side.height.saturating_sub(6).max(12), ..areas.side };
                let [card, rest] =
                    Layout::vertical([Length(self.end_card_height(room, ui.theme)), Fill(1)]).areas(areas.side);
                end_panel = Some(card);
                if rest.height < 3 {
                    Rect::ZERO
                } else {
                    let rest = panes.draw_figures(ui, rest, FigureSize::Small);
                    panes.draw_splits(ui, rest, best_splits)
                }
            } else {
                let rest =
                    panes.draw_next(ui, areas.side, if showing == Showing::Backs { Look::Hidden } else { Look::Plain });
                let rest = panes.draw_goals(ui, rest);
                let rest = panes.draw_figures(ui, rest, FigureSize::AsRoomAllows);
                let rest = panes.draw_meter(ui, rest, panes.meter(&self.boards));
                let rest = if race.is_none() { panes.draw_splits(ui, rest, best_splits) } else { rest };
                match race {
                    Some(race) => draw_lead(ui, rest, race),
                    None => panes.draw_next_medal(ui, rest),
                }
            };
            self.log_scrolled = panes.draw_log(ui, log, self.log_scrolled);
        }
        self.boards.draw_effects(ui, &areas, log, context.now);
        self.draw_guide(ui, areas.left, context);
        let middle = if areas.other.is_empty() { areas.board } else { areas.other };
        match self.phase {
            Phase::Ended { .. } => {
                let room = areas.board.union(middle).centered_horizontally(Length(42));
                let over_board = || room.centered_vertically(Length(self.end_card_height(room, ui.theme)));
                let place = end_panel.unwrap_or_else(over_board);
                self.draw_end_card(ui, place);
            }
            Phase::Asking(_) => self.draw_question(ui, areas.board.centered(Length(38), Length(7))),
            Phase::Paused => self.draw_pause(
                ui,
                areas.board.union(middle).centered(Length(28), Length(self.choices().len() as u16 + 2)),
            ),
            _ => {}
        }
        let lead = self.session.race().filter(|_| areas.side.is_empty()).map(|race| styled_lead(race, ui.theme));
        match self.status(context).or(lead) {
            Some((text, style)) => draw_status(ui, areas.status, &text, style),
            None => draw_tips(ui, areas.status, &self.shared_tips()),
        }
        self.draw_footer(ui, areas.footer, context);
    }

    fn draw_footer(&self, ui: &mut Ui, row: Rect, context: &Context) {
        let tips = match self.phase {
            Phase::Paused | Phase::Asking(_) => vec![Tip::new(&[Action::Select], "choose")],
            Phase::Ended { .. } => vec![Tip::new(&[Action::Select], "choose"), Tip::new(&[Action::Share], "share")],
            _ => key_tips(self.session.setup(), self.boards.view().cursor, context.settings()),
        };
        let (undo, reset, menu) =
            (Button::new("Undo", Action::Undo), Button::new("Reset", Action::Reset), Button::new("Menu", Action::Back));
        let mut buttons =
            vec![undo, mode_button(self.session.setup().mode), reset, Button::new("Pause", Action::Pause), menu];
        if self.has_ended() {
            buttons = vec![Button::new("Share", Action::Share), Button::new("Retry", Action::Retry), undo, reset, menu];
            if self.session.played().transcript().is_some() {
                buttons.insert(0, Button::new("Copy", Action::Copy));
            }
        }
        Footer { tips: &tips, buttons: &buttons }.draw(ui, row);
    }

    /// The end card can take the room of their pane.
    fn splits_in_brief(&self) -> String {
        let times = split_times(self.session.round());
        if !(2..=6).contains(&times.len()) || self.session.setup().is_puzzle() {
            return String::new();
        }
        format!(" Splits: {}", Vec::from_iter(times.iter().map(|time| format!("{:.2}", time.as_secs_f32()))).join(", "))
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
        Some(match (&self.message, self.boards.view().marks(state, self.showing()).warning) {
            _ if self.boards.is_waiting_at_set() => (SET_MESSAGE.into(), theme.accent),
            (Some((text, Tone::Remark)), _) => (text.clone(), theme.text),
            (Some((text, Tone::Warning)), _) => (text.clone(), theme.warning),
            _ if self.has_ended() && self.session.race().is_some() => match self.race_result() {
                Some(race) => (format!("{} {}", state.verdict(), race.words), lead_style(race.order, theme)),
                None => (format!("{} The coach plays on…", state.verdict()), theme.text.bold()),
            },
            _ if self.has_ended() => (
                state.verdict() + &self.splits_in_brief(),
                if state.status() == Status::Won { theme.good } else { theme.text.bold() },
            ),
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
