//! Where the parts of the game screen go, and the status row, the footer and the guide.

use std::time::Instant;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;

use super::rival::{draw_lead, lead_style, styled_lead};
use super::{Phase, Play, Tone};
use crate::engine::{Rules, Status};
use crate::games::split_times;
use crate::session::Race;
use crate::settings::Action;
use crate::store::Summary;
use crate::tui::board::Look;
use crate::tui::board_view::Showing;
use crate::tui::context::Context;
use crate::tui::games::{Cursor, art, key_tips, mode_button};
use crate::tui::panes::{Areas, FigureSize, Panes, draw_meter, draw_status};
use crate::tui::theme::Theme;
use crate::tui::ui::{PADDING, Ui, wrap};
use crate::tui::widgets::{Bars, Button, Footer, HelpRow, Tip, draw_help_rows, draw_tips, draw_trophies, help_rows};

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
const KEYS_ACROSS: usize = 3;
/// The least that each pane of the guide needs.
const TROPHY_ROWS: u16 = 9;
const CHART_ROWS: u16 = 8;

impl Play {
    pub(super) fn draw_all(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        let setup = self.session.setup();
        let arrange = if self.session.race().is_some_and(Race::is_board_on_show) {
            Areas::for_race
        } else if setup.is_match() {
            Areas::for_match
        } else {
            Areas::new
        };
        let areas = arrange(area, art(setup), setup.size, ui.theme.ascii);
        let entries = self.menu_entries();
        let menu_rows = entries.len() as u16;

        self.draw_boards(ui, &areas, context);
        let mut side = areas.side;
        let mut card = None;
        if self.has_ended() && !side.is_empty() {
            // The figures and a line of the log stay in sight.
            let room = Rect { height: side.height.saturating_sub(6).max(12), ..side };
            let [top, rest] =
                Layout::vertical([Length(self.finished().height(room, menu_rows, ui.theme)), Fill(1)]).areas(side);
            card = Some(top);
            side = rest;
        }
        let log = self.draw_side(ui, side, context);
        self.boards.draw_effects(ui, &areas, log, context.now);
        self.draw_guide(ui, areas.left, context);
        if let Some(place) = self.draw_overlay(ui, &areas, card, menu_rows) {
            self.menu.draw(ui, place, &entries);
        }

        let lead = self.session.race().filter(|_| areas.side.is_empty()).map(|race| styled_lead(race, ui.theme));
        match self.status(context).or(lead) {
            Some((text, style)) => draw_status(ui, areas.status, &text, style),
            None => draw_tips(ui, areas.status, &self.shared_tips()),
        }
        self.draw_footer(ui, areas.footer, context);
    }

    fn showing(&self) -> Showing {
        if matches!(self.phase, Phase::Paused) {
            Showing::Backs
        } else if self.session.is_over() {
            Showing::Tiles
        } else if self.is_watching() {
            Showing::Hint
        } else {
            Showing::CursorAndHint
        }
    }

    fn panes(&self, now: Instant) -> Panes<'_> {
        // The end card speaks of the best by itself.
        let bests = self.past.value.as_ref().filter(|_| !self.has_ended()).map(|past| &past.bests);
        let played = self.session.played();
        Panes {
            bests,
            is_assisted: played.is_assisted(),
            ..Panes::new(&played.header, &played.round, &self.boards, self.session.clock(now), now)
        }
    }

    fn draw_boards(&mut self, ui: &mut Ui, areas: &Areas, context: &Context) {
        let played = self.session.played();
        let remark = if played.header.daily.is_some() && played.header.retry {
            "practice"
        } else if played.is_assisted() {
            "assisted"
        } else {
            ""
        };
        let panes = self.panes(context.now);
        panes.draw_frame(ui, areas.board, remark);
        panes.draw_strip(ui, areas.strip);
        let showing = self.showing();
        self.boards.draw(ui, areas, played.state(), showing, context.now);
        if let Some(race) = self.session.race() {
            self.rival.draw_race(ui, areas.other, race, showing, context.now);
        }
        if let Phase::Ended(card) = &self.phase {
            let is_lost_match = played.setup().is_match() && played.state().status() != Status::Won;
            card.draw_confetti(ui, if is_lost_match { areas.other } else { areas.board }, context.now);
        }
    }

    /// Draws the panes beside the board, from the top down, and returns the area of the log.
    fn draw_side(&mut self, ui: &mut Ui, side: Rect, context: &Context) -> Rect {
        if side.height < 3 {
            return Rect::ZERO;
        }
        let panes = self.panes(context.now);
        let best_splits = self.past.value.as_ref().map_or(&[][..], |past| &past.best_splits);
        let mut rest = side;
        if self.has_ended() {
            rest = panes.draw_figures(ui, rest, FigureSize::Small);
            rest = panes.draw_splits(ui, rest, best_splits);
        } else {
            rest = panes.draw_next(ui, rest, if self.showing() == Showing::Backs { Look::Hidden } else { Look::Plain });
            rest = panes.draw_goals(ui, rest);
            rest = panes.draw_figures(ui, rest, FigureSize::AsRoomAllows);
            rest = draw_meter(ui, rest, panes.meter(&self.boards));
            if let Some(race) = self.session.race() {
                rest = draw_lead(ui, rest, race);
            } else {
                rest = panes.draw_splits(ui, rest, best_splits);
                rest = panes.draw_next_medal(ui, rest);
            }
        }
        self.log_scrolled = panes.draw_log(ui, rest, self.log_scrolled);
        rest
    }

    /// Draws the end card, the question or the pause, and returns the place for its menu. `card` is the end card's
    /// place in the side, if there is a side.
    fn draw_overlay(&self, ui: &mut Ui, areas: &Areas, card: Option<Rect>, menu_rows: u16) -> Option<Rect> {
        let boards = if areas.other.is_empty() { areas.board } else { areas.board.union(areas.other) };
        match self.phase {
            Phase::Playing | Phase::Watching => None,
            Phase::Ended(_) => {
                let finished = self.finished();
                let room = boards.centered_horizontally(Length(42));
                let place = card
                    .unwrap_or_else(|| room.centered_vertically(Length(finished.height(room, menu_rows, ui.theme))));
                Some(finished.draw(ui, place, menu_rows))
            }
            Phase::Asking(_) => {
                let inside = ui.overlay(areas.board.centered(Length(38), Length(7)), "Take help?");
                let [words, menu] = Layout::vertical([Fill(1), Length(menu_rows)]).areas(inside);
                ui.paragraph(
                    words.inner(PADDING),
                    "This attempt is the one that counts. Help marks it as assisted.",
                    ui.theme.text,
                );
                Some(menu)
            }
            Phase::Paused => Some(ui.overlay(boards.centered(Length(28), Length(menu_rows + 2)), "Paused")),
        }
    }

    /// The one message that matters most now, if there is any.
    fn status(&self, context: &Context) -> Option<(String, Style)> {
        let theme = &context.theme;
        if self.boards.is_waiting_at_set() {
            return Some((SET_MESSAGE.into(), theme.accent));
        }
        match &self.message {
            Some((text, Tone::Remark)) => return Some((text.clone(), theme.text)),
            Some((text, Tone::Warning)) => return Some((text.clone(), theme.warning)),
            Some((text, Tone::Advice)) if !self.has_ended() => return Some((text.clone(), theme.accent)),
            _ => {}
        }
        if self.has_ended() {
            return Some(self.verdict(theme));
        }
        if matches!(self.phase, Phase::Paused) {
            return None;
        }
        let hint = self.hint.words(self.is_watching());
        if let Some(warning) = self.boards.view().marks(self.session.state(), self.showing()).warning {
            return Some((hint.map_or(warning.clone(), |hint| format!("{warning} {hint}")), theme.warning));
        }
        match (hint, context.coach.tables.percent_built()) {
            (Some(hint), Some(percent)) => Some((format!("{hint} (building tables: {percent}%)"), theme.good)),
            (Some(hint), None) => Some((hint, theme.good)),
            (None, percent) => Some((format!("Building the tables for exact hints: {}%", percent?), theme.muted)),
        }
    }

    fn verdict(&self, theme: &Theme) -> (String, Style) {
        let state = self.session.state();
        let mut verdict = state.verdict();
        if let Some(race) = self.session.race() {
            return match race.result(self.session.played()) {
                Some(lead) => (format!("{verdict} {}", lead.words), lead_style(lead.order, theme)),
                None => (format!("{verdict} {} plays on…", race.title()), theme.text.bold()),
            };
        }
        // The end card can take the room of the Splits pane.
        let times = split_times(self.session.round());
        if (2..=6).contains(&times.len()) && !self.session.setup().is_puzzle() {
            let times: Vec<String> = times.iter().map(|time| format!("{:.2}", time.as_secs_f32())).collect();
            verdict += &format!(" Splits: {}", times.join(", "));
        }
        (verdict, if state.status() == Status::Won { theme.good } else { theme.text.bold() })
    }

    fn shared_tips(&self) -> Vec<Tip> {
        let has_hints = self.session.variant().has_hints();
        SHARED_TIPS
            .into_iter()
            .filter(|tip| has_hints || !matches!(tip.action(), Some(Action::Hint | Action::Watch)))
            .collect()
    }

    fn draw_footer(&self, ui: &mut Ui, row: Rect, context: &Context) {
        let choose = Tip::new(&[Action::Select], "choose");
        let tips = match self.phase {
            Phase::Paused | Phase::Asking(_) => vec![choose],
            Phase::Ended(_) => vec![choose, Tip::new(&[Action::Share], "share")],
            Phase::Playing | Phase::Watching => {
                key_tips(self.session.setup(), self.boards.view().cursor, context.settings())
            }
        };
        let undo = Button::new("Undo", Action::Undo);
        let reset = Button::new("Reset", Action::Reset);
        let menu = Button::new("Menu", Action::Back);
        let mut buttons = Vec::new();
        if self.has_ended() {
            if self.session.played().transcript().is_some() {
                buttons.push(Button::new("Copy", Action::Copy));
            }
            buttons.extend([
                Button::new("Share", Action::Share),
                Button::new("Retry", Action::Retry),
                undo,
                reset,
                menu,
            ]);
        } else {
            buttons.extend([
                undo,
                mode_button(self.session.setup().mode),
                reset,
                Button::new("Pause", Action::Pause),
                menu,
            ]);
        }
        Footer { tips: &tips, buttons: &buttons }.draw(ui, row);
    }

    /// Draws the left column of a wide screen: the rules, the player's results and all the keys.
    fn draw_guide(&self, ui: &mut Ui, area: Rect, context: &Context) {
        if area.is_empty() {
            return;
        }
        let own_tips = key_tips(self.session.setup(), Cursor::default(), context.settings());
        let shared_tips = self.shared_tips();
        let tip_rows: Vec<_> = own_tips.chunks(1).chain(shared_tips.chunks(KEYS_ACROSS)).collect();
        let [above, keys] = Layout::vertical([Fill(1), Length(tip_rows.len() as u16 + 2)]).areas(area);
        let inside = ui.pane(keys, "Keys");
        for (row, tips) in inside.rows().zip(tip_rows) {
            draw_tips(ui, row, tips);
        }
        let below = self.draw_rules(ui, above);
        let Some(past) = &self.past.value else { return };
        let mut trend = past.score_group.trend(area.width.saturating_sub(11).into());
        let this_game = Summary::of(self.session.played());
        if self.has_ended() && this_game.has_result() {
            trend.push(this_game.figure());
        }
        let chart_rows = below.height.saturating_sub(TROPHY_ROWS + 6);
        let has_chart = trend.len() > 1 && chart_rows >= CHART_ROWS;
        let [chart, trophies] =
            Layout::vertical([Length(if has_chart { chart_rows } else { 0 }), Fill(1)]).areas(below);
        if has_chart {
            let inside = ui.pane(chart, "Your games").inner(PADDING);
            Bars::draw_trend(ui, inside, &trend, 1.0);
        }
        if !trophies.is_empty() {
            let inside = ui.pane(trophies, "Your bests");
            draw_trophies(ui, inside, &past.overview);
        }
    }

    /// Draws as much of the help page as fits, up to the end of a paragraph, and returns the room that is left.
    fn draw_rules(&self, ui: &mut Ui, area: Rect) -> Rect {
        let variant = self.session.variant();
        let cols = area.width.saturating_sub(4);
        let room = usize::from(area.height.saturating_sub(TROPHY_ROWS + 2));
        let mut rows = help_rows(variant.help, cols, ui.theme);
        let is_cut = rows.len() > room;
        if is_cut {
            let is_blank = |row: &HelpRow| matches!(row, HelpRow::Text(line) if line.width() == 0);
            match rows[..=room].iter().rposition(is_blank) {
                Some(end) => rows.truncate(end),
                None => rows = wrap(variant.pitch, cols, ui.theme.text).into_iter().map(HelpRow::Text).collect(),
            }
        }
        let wanted = rows.len() as u16 + 2;
        let height = if area.height >= wanted + TROPHY_ROWS { wanted } else { area.height };
        let [pane, rest] = Layout::vertical([Length(height), Fill(1)]).areas(area);
        let inside = ui.pane(pane, "How to play").inner(PADDING);
        draw_help_rows(ui, inside, art(self.session.setup()), &rows);
        if is_cut {
            ui.caption(pane, &format!("{} help", ui.keys.label(Action::Help)), ui.theme.muted);
        }
        rest
    }
}
